#include "base/options.h"

#include "base/arena.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/pairs.h"
#include "base/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define PREFIX "TICKTREE_"
#define PREFIX_LENGTH (sizeof PREFIX - 1)
#define BLANKS " \t\r\n"
#define LARGEST_AMOUNT 1e12 /* so many seconds still fit as microseconds */
#define LONGEST_PERIOD 1e9  /* seconds */

static const tt_option_info table[TT_OPTION_COUNT] = {
    [TT_OPTION_DIR] =
        {"DIR",
         TT_TEXT,
         false,
         "timing",
         {0},
         "The folder for results. A relative one starts from where the program was at its first call. "
         "Later it can change only after ticktree_finalize."},
    [TT_OPTION_ENABLE] = {"ENABLE",
                          TT_SWITCH,
                          true,
                          "on",
                          {0},
                          "When off, nothing is recorded or written, and no handler is set."},
    [TT_OPTION_COMM] =
        {"COMM",
         TT_CHOICE,
         false,
         "none",
         {"none", "world"},
         "With world, the summary is reduced over MPI_COMM_WORLD if the program gave no communicator."},
    [TT_OPTION_RANK_FILES] =
        {"RANK_FILES",
         TT_CHOICE,
         false,
         "auto",
         {"auto", "all", "few", "none", "joined"},
         "Which ranks write files when the summary is reduced. few is the first, slowest and fastest; "
         "joined is few, and every rank in ranks.json; auto is all up to 1024 ranks, and joined above."},
    [TT_OPTION_CLOCK] =
        {"CLOCK",
         TT_CHOICE,
         true,
         "auto",
         {"auto", "tsc", "monotonic"},
         "tsc is the processor's cycle counter, and monotonic is clock_gettime. auto takes the counter where "
         "the kernel trusts it."},
    [TT_OPTION_CPU] =
        {"CPU",
         TT_SWITCH,
         false,
         "off",
         {0},
         "Record each thread's user and system time. TIMER_START does so unless this is set to off."},
    [TT_OPTION_MEMORY] = {"MEMORY",
                          TT_SWITCH,
                          false,
                          "off",
                          {0},
                          "Record each region's change in resident size, virtual size and high-water mark."},
    [TT_OPTION_COUNTERS] =
        {"COUNTERS",
         TT_TEXT,
         false,
         "",
         {0},
         "PAPI events, or the groups flops, cache and ipc, separated by commas or blanks."},
    [TT_OPTION_MULTIPLEX] = {"MULTIPLEX",
                             TT_SWITCH,
                             true,
                             "off",
                             {0},
                             "Let events share the hardware counters. The counts become estimates."},
    [TT_OPTION_STEP] =
        {"STEP",
         TT_TEXT,
         true,
         "",
         {0},
         "The region whose stop ends a time step. Letter case, blanks and a trailing [CALLER] do not count."},
    [TT_OPTION_STEP_LENGTH] =
        {"STEP_LENGTH",
         TT_MODEL_TIME,
         false,
         "",
         {0},
         "The model time of one step, from which the summary works out simulated years per day."},
    [TT_OPTION_LABELS] = {"LABELS",
                          TT_PAIRS,
                          false,
                          "",
                          {0},
                          "Your own description of the run, such as case=hires, compiler=gcc 13."},
    [TT_OPTION_SNAPSHOT] = {"SNAPSHOT",
                            TT_SECONDS,
                            true,
                            "auto",
                            {0},
                            "Write the rank's files every so many seconds, even while the program hangs. 0 "
                            "is never. auto starts "
                            "within a minute and grows rarer, on at most 256 ranks."},
    [TT_OPTION_SIGNALS] = {"SIGNALS",
                           TT_SWITCH,
                           true,
                           "on",
                           {0},
                           "Write the rank's files when a signal or a fatal MPI error ends the process."},
    [TT_OPTION_STRICT] = {"STRICT",
                          TT_SWITCH,
                          false,
                          "off",
                          {0},
                          "Abort at the first unbalanced call or bad name, for debugging."},
    [TT_OPTION_EXCLUDE] = {"EXCLUDE",
                           TT_TEXT,
                           true,
                           "",
                           {0},
                           "Regions to leave out: shell patterns, separated by commas or blanks."},
    [TT_OPTION_DEPTH] = {"DEPTH",
                         TT_COUNT,
                         true,
                         "0",
                         {0},
                         "Leave out the regions that lie deeper than so many levels. 0 is no limit."},
    [TT_OPTION_SITES] = {"SITES",
                         TT_SWITCH,
                         true,
                         "off",
                         {0},
                         "With ticktree-pmpi, tell MPI calls apart by where they are made, and record "
                         "message sizes and traffic."},
    [TT_OPTION_SAMPLE] =
        {"SAMPLE",
         TT_SWITCH,
         true,
         "off",
         {0},
         "Sample each thread, to name the functions and lines that take a region's own time."},
    [TT_OPTION_REPORT] =
        {"REPORT",
         TT_SWITCH,
         false,
         "off",
         {0},
         "End with a few lines of the summary on standard error, and leave the page as summary.html."},
    [TT_OPTION_COMPONENT] = {"COMPONENT",
                             TT_TEXT,
                             false,
                             "",
                             {0},
                             "The name of this rank's component in a coupled job or an ensemble. Set it "
                             "before ticktree_init_mpi."},
    [TT_OPTION_COMPONENTS] = {"COMPONENTS",
                              TT_TEXT,
                              false,
                              "",
                              {0},
                              "The regions that are the components of one executable, separated by commas."},
    [TT_OPTION_TRACE] =
        {"TRACE",
         TT_SWITCH,
         true,
         "off",
         {0},
         "Keep single calls for a timeline: of the start, the slowest steps, a typical one and the end."},
};

static struct {
    _Atomic(const char *) text; /* null until given */
    _Atomic int64_t number;
} values[TT_OPTION_COUNT];

static tt_lock lock;
static tt_arena texts; /* never freed: another thread may still read an old value */

const tt_option_info *tt_option_describe(tt_option option)
{
    return &table[option];
}

static char *copy_trimmed(const char *text, size_t length)
{
    for (; length > 0 && strchr(BLANKS, *text); length--) {
        text++;
    }
    while (length > 0 && strchr(BLANKS, text[length - 1])) {
        length--;
    }
    tt_lock_take(&lock);
    char *copy = tt_try_alloc(&texts, length + 1, 1);
    tt_lock_release(&lock);
    return copy ? memcpy(copy, text, length) : NULL;
}

static int64_t index_of(const char *word, const char *const *words)
{
    for (int64_t i = 0; words[i]; i++) {
        if (strcasecmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static const char *nearest(const char *word, const char *const *words)
{
    const char *best = words[0];
    for (; *words; words++) {
        if (tt_edit_distance(word, *words) < tt_edit_distance(word, best)) {
            best = *words;
        }
    }
    return best;
}

/* Off and on alternate. */
static const char *const switch_words[] = {"off", "on", "false", "true", "no",      "yes",    "0", "1",
                                           "f",   "t",  "n",     "y",    ".false.", ".true.", NULL};

static const struct {
    double seconds;
    const char *words[7];
} time_units[] = {
    {1e-3, {"ms"}},
    {1, {"", "s", "sec", "secs", "second", "seconds"}},
    {60, {"m", "min", "mins", "minute", "minutes"}},
    {3600, {"h", "hr", "hrs", "hour", "hours"}},
    {86400, {"d", "day", "days"}},
    {365 * 86400, {"y", "yr", "yrs", "year", "years"}},
};

/* Fortran writes 1.8D3. With a unit behind it, as in 1d6h, the letter is no exponent. */
static void respell_exponent(char *text)
{
    char *letter = text + strspn(text, "+0123456789.");
    if (tt_upper_case(*letter) == 'D' && letter[1] && !letter[1 + strspn(letter + 1, "+-0123456789")]) {
        *letter = 'e';
    }
}

/* Negative for anything but a number and perhaps a unit. */
static double parse_seconds(const char *given)
{
    char text[64];
    if (snprintf(text, sizeof text, "%s", given) >= (int)sizeof text) {
        return -1;
    }
    respell_exponent(text);
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    char *end = NULL;
    double amount = strtod_l(text, &end, c_locale);
    freelocale(c_locale);
    for (int64_t i = 0; end != text && __builtin_isfinite(amount) && i < TT_COUNT_OF(time_units); i++) {
        if (index_of(end + strspn(end, BLANKS), time_units[i].words) >= 0) {
            return amount <= LARGEST_AMOUNT ? amount * time_units[i].seconds : -1;
        }
    }
    return -1;
}

static int64_t parse_count(const char *text)
{
    if (index_of(text, switch_words) % 2 == 0) {
        return 0;
    }
    char *end = NULL;
    int64_t count = strtoll(text, &end, 10);
    return *end ? -1 : count;
}

static int64_t parse_milliseconds(const char *text)
{
    if (index_of(text, switch_words) % 2 == 0) {
        return 0;
    }
    if (strcasecmp(text, "auto") == 0) {
        return TT_SECONDS_AUTO;
    }
    double seconds = parse_seconds(text);
    return seconds < 0 || seconds > LONGEST_PERIOD ? -1 : tt_max(tt_round(seconds * 1e3), seconds > 0);
}

static int64_t parse_microseconds(const char *text)
{
    double seconds = parse_seconds(text);
    return seconds < 1e-6 || seconds > LARGEST_AMOUNT ? -1 : tt_round(seconds * 1e6);
}

/* Returns -1 for a bad value. */
static int64_t parse(const tt_option_info *info, const char *text)
{
    switch (info->type) {
    case TT_SWITCH:
        return index_of(text, switch_words) % 2;
    case TT_CHOICE:
        return index_of(text, info->choices);
    case TT_COUNT:
        return parse_count(text);
    case TT_SECONDS:
        return parse_milliseconds(text);
    case TT_MODEL_TIME:
        return *text ? parse_microseconds(text) : 0;
    case TT_PAIRS:
        return tt_count_pairs(text);
    case TT_TEXT:
        break;
    }
    return text[0] != '\0';
}

static void complain_of_value(tt_option option, const char *text)
{
    static const char *const plain_switch_words[] = {"on", "off", "true", "false", "yes", "no", NULL};
    const tt_option_info *info = &table[option];
    if (info->type == TT_COUNT) {
        tt_say(PREFIX "%s=\"%.60s\" is not a count, such as 3; keeping %s", info->name, text,
               tt_option_text(option));
    } else if (info->type == TT_SECONDS) {
        tt_say(PREFIX "%s=\"%.60s\" is not a number of seconds, such as 30 or 0.5; keeping %s", info->name,
               text, tt_option_text(option));
    } else if (info->type == TT_MODEL_TIME) {
        tt_say(PREFIX
               "%s=\"%.60s\" is not a length of time, such as 1800, 30min, 6h or 0.5day, and is ignored",
               info->name, text);
    } else if (info->type == TT_PAIRS) {
        tt_say(PREFIX
               "%s=\"%.60s\" is not a list of at most %d pairs, such as case=hires,opt=O2, and is ignored",
               info->name, text, TT_MOST_PAIRS);
    } else {
        tt_say(PREFIX "%s=\"%.60s\" is not one of its values; did you mean %s? Keeping %s", info->name, text,
               nearest(text, info->type == TT_SWITCH ? plain_switch_words : info->choices),
               tt_option_text(option));
    }
}

bool tt_option_set(tt_option option, const char *value, bool speak)
{
    const char *text = copy_trimmed(value, strlen(value));
    if (!text) {
        return false;
    }
    int64_t number = parse(&table[option], *text ? text : table[option].initial);
    if (number < 0) {
        if (speak) {
            complain_of_value(option, text);
        }
        return false;
    }
    atomic_store(&values[option].number, number);
    atomic_store(&values[option].text, *text ? text : NULL);
    return true;
}

tt_option tt_option_find(const char *name, bool speak)
{
    const char *bare = copy_trimmed(name, strlen(name));
    if (!bare) {
        return TT_OPTION_COUNT;
    }
    if (strncasecmp(bare, PREFIX, PREFIX_LENGTH) == 0) {
        bare += PREFIX_LENGTH;
    }
    const char *names[TT_OPTION_COUNT + 1] = {0};
    for (int i = 0; i < TT_OPTION_COUNT; i++) {
        names[i] = table[i].name;
    }
    int64_t index = index_of(bare, names);
    if (index < 0 && speak) {
        tt_say(PREFIX "%.60s is not an option, and is ignored; did you mean " PREFIX "%s?", bare,
               nearest(bare, names));
    }
    return index < 0 ? TT_OPTION_COUNT : (tt_option)index;
}

static void load_variable(const char *variable, bool speak)
{
    /* Module systems set these for every package. */
    static const char *const not_ours[] = {"ROOT", "HOME", "PREFIX", "VERSION", "INC", "LIB", "BIN", NULL};
    const char *equals = strchr(variable, '=');
    const char *name = equals ? copy_trimmed(variable, (size_t)(equals - variable)) : NULL;
    if (!name || index_of(name + PREFIX_LENGTH, not_ours) >= 0) {
        return;
    }
    tt_option option = tt_option_find(name, speak);
    if (option != TT_OPTION_COUNT) {
        tt_option_set(option, equals + 1, speak);
    }
}

void tt_options_load(bool speak)
{
    static tt_lock loading;
    static bool loaded;
    tt_lock_take(&loading);
    if (!loaded) {
        loaded = true;
        for (int i = 0; i < TT_OPTION_COUNT; i++) {
            atomic_store(&values[i].number, parse(&table[i], table[i].initial));
        }
        for (char **variable = environ; variable && *variable; variable++) {
            if (strncasecmp(*variable, PREFIX, PREFIX_LENGTH) == 0) {
                load_variable(*variable, speak);
            }
        }
    }
    tt_lock_release(&loading);
}

int64_t tt_option_number(tt_option option)
{
    return atomic_load(&values[option].number);
}

const char *tt_option_text(tt_option option)
{
    const char *text = atomic_load(&values[option].text);
    return text ? text : table[option].initial;
}

bool tt_option_was_given(tt_option option)
{
    return atomic_load(&values[option].text) != NULL;
}
