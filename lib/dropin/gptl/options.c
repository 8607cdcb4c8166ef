/* GPTLsetoption and GPTLsetutr. */
#include "dropin/gptl/events.h"
#include "dropin/gptl/state.h"

#include <stdio.h>
#include <strings.h>

enum {
    MOST_THREADS = 65536 /* each gets a table in the report */
};

typedef struct {
    const char *name; /* null for a number that is no option */
    int initial;
    int least;
    int most;
    bool outlasts_finalize;
} option_info;

#define ANY_VALUE INT_MIN, INT_MAX

static const option_info table[] = {
    [GPTLsync_mpi] = {"GPTLsync_mpi", 0, ANY_VALUE, true},
    [GPTLwall] = {"GPTLwall", 1, ANY_VALUE, true},
    [GPTLcpu] = {"GPTLcpu", 0, ANY_VALUE, true},
    [GPTLabort_on_error] = {"GPTLabort_on_error", 0, ANY_VALUE, true},
    [GPTLoverhead] = {"GPTLoverhead", 1, ANY_VALUE, true},
    [GPTLdepthlimit] = {"GPTLdepthlimit", 99999, ANY_VALUE, false},
    [GPTLverbose] = {"GPTLverbose", 0, ANY_VALUE, false},
    [GPTLpercent] = {"GPTLpercent", 0, ANY_VALUE, false},
    [GPTLpersec] = {"GPTLpersec", 1, ANY_VALUE, false},
    [GPTLmultiplex] = {"GPTLmultiplex", 0, ANY_VALUE, false},
    [GPTLdopr_preamble] = {"GPTLdopr_preamble", 1, ANY_VALUE, false},
    [GPTLdopr_threadsort] = {"GPTLdopr_threadsort", 1, ANY_VALUE, false},
    [GPTLdopr_multparent] = {"GPTLdopr_multparent", 1, ANY_VALUE, false},
    [GPTLdopr_collision] = {"GPTLdopr_collision", 0, ANY_VALUE, false},
    [GPTLprint_method] = {"GPTLprint_method", GPTLmost_frequent, GPTLfirst_parent, GPTLfull_tree, true},
    [GPTLdopr_memusage] = {"GPTLdopr_memusage", 0, ANY_VALUE, true},
    [GPTLtablesize] = {"GPTLtablesize", 1023, 2, INT_MAX, false},
    [GPTLmaxthreads] = {"GPTLmaxthreads", 0, 1, MOST_THREADS, false}, /* 0 is OpenMP's own number */
    [GPTLonlyprint_rank0] = {"GPTLonlyprint_rank0", 0, ANY_VALUE, true},
    [GPTLmem_growth] = {"GPTLmem_growth", 0, 0, 100, true},
};

static struct {
    bool is_set;
    int value;
} settings[TT_COUNT_OF(table)];

static const char *const method_words[] = {
    [GPTLfirst_parent] = "first_parent",
    [GPTLlast_parent] = "last_parent",
    [GPTLmost_frequent] = "most_frequent",
    [GPTLfull_tree] = "full_tree",
};

static const char *const clock_words[] = {
    [GPTLgettimeofday] = "gettimeofday",     [GPTLnanotime] = "nanotime",
    [GPTLread_real_time] = "read_real_time", [GPTLmpiwtime] = "mpiwtime",
    [GPTLclockgettime] = "clockgettime",     [GPTLplacebo] = "placebo",
};

int tt_gptl_option(int option)
{
    return settings[option].is_set ? settings[option].value : table[option].initial;
}

const char *tt_gptl_method_word(void)
{
    return method_words[tt_gptl_option(GPTLprint_method)];
}

void tt_gptl_reset_options(void)
{
    for (int option = 0; option < TT_COUNT_OF(table); option++) {
        settings[option].is_set &= table[option].outlasts_finalize;
    }
    tt_gptl_reset_events();
}

static bool require_uninitialised(const char *caller)
{
    if (!tt_gptl_is(TT_GPTL_UNINITIALISED)) {
        tt_gptl_fail("%s: it must come before GPTLinitialize", caller);
    }
    return tt_gptl_is(TT_GPTL_UNINITIALISED);
}

static bool set_multiplexing(bool on)
{
    tt_ensure_options();
    return on == (tt_option_number(TT_OPTION_MULTIPLEX) != 0) ||
           ticktree_set_option("multiplex", on ? "on" : "off") == TICKTREE_OK;
}

int GPTLsetoption(int option, int val)
{
    if (!require_uninitialised(__func__)) {
        return -1;
    }
    if (option < 0 || option >= TT_COUNT_OF(table) || !table[option].name) {
        return tt_gptl_set_event(option, val != 0);
    }
    const option_info *info = &table[option];
    if (val < info->least || val > info->most) {
        tt_gptl_fail("GPTLsetoption: %s must be from %d to %d, not %d", info->name, info->least, info->most,
                     val);
        return option == GPTLprint_method ? 0 : -1; /* GPTL objects to a bad method only when it prints */
    }
    if ((option == GPTLpersec || option == GPTLmultiplex) && !tt_counters_built_in()) {
        return tt_gptl_fail("GPTLsetoption: %s needs a ticktree that was built with PAPI", info->name);
    }
    if (option == GPTLmultiplex && !set_multiplexing(val != 0)) {
        return tt_gptl_fail("GPTLsetoption: recording has begun; set TICKTREE_MULTIPLEX instead");
    }
    settings[option].is_set = true;
    settings[option].value = val;
    if (tt_gptl_option(GPTLverbose)) {
        printf("GPTLsetoption: %s = %d\n", info->name, val);
    }
    return 0;
}

int GPTLsetutr(int option)
{
    if (!require_uninitialised(__func__)) {
        return -1;
    }
    bool is_clock = option >= 0 && option < TT_COUNT_OF(clock_words) && clock_words[option];
    if (!is_clock || option == GPTLread_real_time || (option == GPTLmpiwtime && !tt_gptl_has_mpi())) {
        return tt_gptl_fail("GPTLsetutr: there is no clock %d here", option);
    }
    return 0;
}

static int find_word(const char *word, const char *const *words, int count)
{
    for (int i = 0; i < count; i++) {
        if (words[i] && strcasecmp(word, words[i]) == 0) {
            return i;
        }
    }
    return TT_NONE;
}

int tt_gptl_set_by_word(const char *key, const char *word)
{
    int code = TT_NONE;
    if (strcmp(key, "eventlist") == 0) {
        return GPTLevent_name_to_code(word, &code) == 0 ? GPTLsetoption(code, 1) : -1;
    }
    bool is_clock = strcmp(key, "utr") == 0;
    code = is_clock ? find_word(word, clock_words, TT_COUNT_OF(clock_words))
                    : find_word(word, method_words, TT_COUNT_OF(method_words));
    if (code == TT_NONE) {
        return tt_gptl_fail("gptlprocess_namelist: \"%.200s\" is no value of %s", word, key);
    }
    return is_clock ? GPTLsetutr(code) : GPTLsetoption(GPTLprint_method, code);
}

void tt_gptl_say_unreadable(const char *path, const char *cause)
{
    if (!tt_gptl_is_silenced()) {
        tt_say("gptlprocess_namelist cannot read %s: %s", path, cause);
    }
}
