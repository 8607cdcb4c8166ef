/* MITgcm's rules for names, actions and threads. */
#include "dropin/mitgcm/mitgcm.h"

#include <errno.h>
#include <sys/resource.h>

enum {
    NO_THID = INT_MIN,
    LONGEST_NAME = TICKTREE_MAX_NAME + 1, /* one byte more is enough for the core to refuse a name */
    LONGEST_QUOTE = 200
};

static TT_THREAD_LOCAL int latest_thid = NO_THID;
static _Atomic unsigned counter_probe;

/* Sixteen characters at a time. Bytes past ASCII are negative, and so never letters. */
typedef signed char letters __attribute__((vector_size(16)));
typedef uint64_t words __attribute__((vector_size(16)));

TT_INLINE letters load_letters(const char *bytes)
{
    letters loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

TT_INLINE letters lower_case_bits(letters some)
{
    return (some >= 'a') & (some <= 'z') & ('a' - 'A');
}

/* Short names are not worth the test. */
TT_INLINE bool is_surely_upper_case(tt_mitgcm_text text)
{
    if (text.length < sizeof(letters)) {
        return false;
    }
    size_t last = text.length - sizeof(letters);
    letters bits = lower_case_bits(load_letters(text.bytes + last));
    for (size_t at = 0; at < last; at += sizeof(letters)) {
        bits |= lower_case_bits(load_letters(text.bytes + at));
    }
    return !(((words)bits)[0] | ((words)bits)[1]);
}

TT_INLINE void copy_letters_in_upper_case(char *to, const char *from)
{
    letters some = load_letters(from);
    some ^= lower_case_bits(some);
    memcpy(to, &some, sizeof some);
}

TT_INLINE tt_mitgcm_text in_upper_case(tt_mitgcm_text text, char buffer[LONGEST_NAME])
{
    size_t length = text.length < LONGEST_NAME ? text.length : LONGEST_NAME;
    if (length >= sizeof(letters)) {
        size_t last = length - sizeof(letters);
        for (size_t at = 0; at < last; at += sizeof(letters)) {
            copy_letters_in_upper_case(buffer + at, text.bytes + at);
        }
        copy_letters_in_upper_case(buffer + last, text.bytes + last);
        return (tt_mitgcm_text){buffer, length};
    }
    for (size_t at = 0; at < length; at++) {
        buffer[at] = tt_upper_case(text.bytes[at]);
    }
    return (tt_mitgcm_text){buffer, length};
}

TT_INLINE tt_mitgcm_text without_outer_blanks(const char *bytes, size_t length)
{
    length = tt_trimmed_length(bytes, length);
    while (length > 0 && *bytes == ' ') {
        bytes++;
        length--;
    }
    return (tt_mitgcm_text){bytes, length};
}

/* For "%.*s". */
static int quoted_length(tt_mitgcm_text text)
{
    return text.length < LONGEST_QUOTE ? (int)text.length : LONGEST_QUOTE;
}

static TT_NOINLINE void warn_of(const char *problem, tt_mitgcm_text subject, const tt_mitgcm_text *caller,
                                int thid)
{
    tt_mitgcm_warn(thid, "%s \"%.*s\" in a call from \"%.*s\"; the call is ignored", problem,
                   quoted_length(subject), subject.bytes, quoted_length(*caller), caller->bytes);
}

/* Only the model's first thread may call MPI. Every rank's comes here, with its outermost timer. */
static TT_NOINLINE void meet_thread(int thid)
{
    static atomic_flag communicator_was_sought = ATOMIC_FLAG_INIT;
    int saved_errno = errno;
    latest_thid = thid;
    tt_ensure_options();
    int comm = 0;
    if (thid == 1 && ticktree_mitgcm_communicator && !atomic_flag_test_and_set(&communicator_was_sought) &&
        ticktree_mitgcm_communicator(&comm)) {
        tt_init_mpi_fortran(comm); /* should it fail, the summary is made from the ranks' files */
    }
    errno = saved_errno;
}

TT_INLINE bool starts_like_step(tt_mitgcm_text name)
{
    return name.length >= strlen(TT_MITGCM_STEP) &&
           memcmp(name.bytes, TT_MITGCM_STEP, strlen(TT_MITGCM_STEP)) == 0;
}

/* Only a model that has MITgcm's timer of the step gets its settings. */
static TT_NOINLINE void meet_step(tt_mitgcm_text name, int thid)
{
    static atomic_flag was_met = ATOMIC_FLAG_INIT;
    tt_mitgcm_text rest =
        without_outer_blanks(name.bytes + strlen(TT_MITGCM_STEP), name.length - strlen(TT_MITGCM_STEP));
    if (thid == 1 && (rest.length == 0 || *rest.bytes == '[') && !atomic_flag_test_and_set(&was_met)) {
        int saved_errno = errno;
        tt_mitgcm_supply_step(thid);
        errno = saved_errno;
    }
}

TT_INLINE tt_rules current_rules(void)
{
    unsigned cpu = tt_option_was_given(TT_OPTION_CPU) ? 0 : TT_PROBE_CPU;
    return (tt_rules){.restart = TT_RESTART_IS_REFUSED, .probes = TT_PEEK(counter_probe) | cpu};
}

TT_INLINE void start_timer(tt_mitgcm_text name, const tt_mitgcm_text *caller, int thid)
{
    if (TT_UNLIKELY(thid != latest_thid)) {
        meet_thread(thid);
    }
    if (TT_UNLIKELY(starts_like_step(name))) {
        meet_step(name, thid);
    }
    if (TT_UNLIKELY(tt_start(name.bytes, name.length, current_rules()) == TICKTREE_ERROR_ARGUMENT)) {
        warn_of("START of the blank timer name", name, caller, thid);
    }
}

static TT_NOINLINE void warn_if_unknown(tt_mitgcm_text name, const tt_mitgcm_text *caller, int thid)
{
    if (!tt_query(TT_FRONT_END_NATIVE, tt_my_thread_number(), name.bytes, name.length).known) {
        warn_of("STOP of the unknown timer", name, caller, thid);
    }
}

TT_INLINE void stop_timer(tt_mitgcm_text name, const tt_mitgcm_text *caller, int thid)
{
    int status = tt_stop(name.bytes, name.length);
    if (TT_UNLIKELY(status == TICKTREE_ERROR_UNBALANCED || status == TICKTREE_ERROR_ARGUMENT)) {
        warn_if_unknown(name, caller, thid);
    }
}

TT_INLINE tt_mitgcm_text timer_name(const char *bytes, size_t length, char buffer[LONGEST_NAME])
{
    tt_mitgcm_text name = without_outer_blanks(bytes, length);
    return is_surely_upper_case(name) ? name : in_upper_case(name, buffer);
}

static TT_NOINLINE void spell_and_start(const char *name, size_t length, int thid)
{
    static const tt_mitgcm_text caller = {"TIMER_START", sizeof "TIMER_START" - 1};
    char buffer[LONGEST_NAME];
    start_timer(timer_name(name, length, buffer), &caller, thid);
}

static TT_NOINLINE void spell_and_stop(const char *name, size_t length, int thid)
{
    static const tt_mitgcm_text caller = {"TIMER_STOP", sizeof "TIMER_STOP" - 1};
    char buffer[LONGEST_NAME];
    stop_timer(timer_name(name, length, buffer), &caller, thid);
}

void tt_mitgcm_start(const char *name, size_t length, int thid)
{
    if (TT_UNLIKELY(thid != latest_thid ||
                    tt_start_if_upper_case(name, length, current_rules()) == TT_NOT_GUESSED)) {
        spell_and_start(name, length, thid);
    }
}

void tt_mitgcm_stop(const char *name, size_t length, int thid)
{
    if (TT_UNLIKELY(tt_stop_if_upper_case(name, length) == TT_NOT_GUESSED)) {
        spell_and_stop(name, length, thid);
    }
}

/* Every thread asks, and none may start a timer before the events are known. */
static void start_counters(int thid)
{
    static tt_lock lock;
    static bool was_read;
    tt_lock_take(&lock);
    if (!was_read && tt_ensure_started()) {
        was_read = true;
        TT_SET(counter_probe, tt_mitgcm_request_events(thid) ? TT_PROBE_COUNTERS : 0U);
    }
    tt_lock_release(&lock);
}

/* Returns false if there is no such timer, and there could have been. */
static bool print_timers(const tt_mitgcm_text *name, int thid)
{
    if (!tt_ensure_started()) {
        return true;
    }
    /* A thread that names itself is believed, so that models with other numbers for their threads work. */
    int thread_number = thid == latest_thid || thid < 1 ? tt_my_thread_number() : thid - 1;
    return tt_mitgcm_print_blocks(thread_number, name, thid) > 0;
}

static bool is_action(tt_mitgcm_text given, const char *action)
{
    char buffer[LONGEST_NAME];
    return given.length == strlen(action) &&
           memcmp(in_upper_case(given, buffer).bytes, action, given.length) == 0;
}

void tt_mitgcm_control(const char *name, size_t name_length, const char *action, size_t action_length,
                       const char *caller, size_t caller_length, int thid)
{
    int saved_errno = errno;
    char buffer[LONGEST_NAME];
    tt_mitgcm_text timer = timer_name(name, name_length, buffer);
    tt_mitgcm_text given = without_outer_blanks(action, action_length);
    tt_mitgcm_text from = without_outer_blanks(caller, caller_length);
    if (is_action(given, "START")) {
        start_timer(timer, &from, thid);
    } else if (is_action(given, "STOP")) {
        stop_timer(timer, &from, thid);
    } else if (is_action(given, "PRINT")) {
        if (!print_timers(&timer, thid)) {
            warn_of("PRINT of the unknown timer", timer, &from, thid);
        }
    } else if (is_action(given, "PRINTALL")) {
        print_timers(NULL, thid);
    } else if (is_action(given, "INIT")) {
        start_counters(thid);
    } else {
        warn_of("unknown action (not START, STOP, PRINT, PRINTALL or INIT)", given, &from, thid);
    }
    errno = saved_errno;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

/* The wall time is Unix time, since the model compares it across nodes. */
void tt_mitgcm_get_time(double *user, double *system, double *wall)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    *user = seconds_of(usage.ru_utime);
    *system = seconds_of(usage.ru_stime);
    *wall = 1e-9 * (double)tt_unix_time_ns();
}
