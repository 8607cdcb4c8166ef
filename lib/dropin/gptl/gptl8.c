/* GPTL 8's side of generation.h, and the small calls that the fork lacks or has otherwise. */
#include "dropin/gptl/gptl8.h"

#include "dropin/gptl/state.h"

#include <strings.h>

const tt_gptl_option_info tt_gptl_own_options[] = {
    [GPTLdopr_memusage] = {"GPTLdopr_memusage", 0, TT_GPTL_ANY_VALUE, true},
    [GPTLonlyprint_rank0] = {"GPTLonlyprint_rank0", 0, TT_GPTL_ANY_VALUE, true},
    [GPTLmem_growth] = {"GPTLmem_growth", 0, 0, 100, true},
};

const tt_gptl_ratio tt_gptl_own_ratios[] = {{0}};
const bool tt_gptl_sums_finished_timers_only = false;

static const char *const clock_words[] = {
    [GPTLgettimeofday] = "gettimeofday",     [GPTLnanotime] = "nanotime",
    [GPTLread_real_time] = "read_real_time", [GPTLmpiwtime] = "mpiwtime",
    [GPTLclockgettime] = "clockgettime",     [GPTLplacebo] = "placebo",
};

unsigned tt_gptl_generation_detours(void)
{
    return tt_gptl_option(GPTLdopr_memusage) ? TT_GPTL_WATCHES_MEMORY : 0U;
}

void tt_gptl_end_generation(void)
{
}

bool tt_gptl_is_silenced(void)
{
    return tt_gptl_option(GPTLonlyprint_rank0) && tt_gptl_world_rank() > 0;
}

tt_totals tt_gptl_query(int thread, const char *name)
{
    return tt_query(TT_FRONT_END_GPTL, thread, name, strlen(name));
}

/* The path "stderr" means standard error. */
int tt_gptl_deliver(const char *path, void (*write)(tt_out *, const void *), const void *context)
{
    return tt_deliver_report(strcmp(path, "stderr") == 0 ? NULL : path, write, context);
}

int GPTLsetutr(int option)
{
    if (!tt_gptl_require_uninitialised(__func__)) {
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
                    : find_word(word, tt_gptl_method_words, TT_COUNT_OF(tt_gptl_method_words));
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

/* The core's switch covers wrapped MPI calls and instrumented functions, as GPTL's does. */
int GPTLenable(void)
{
    atomic_fetch_and(&tt_gptl_detours, ~(unsigned)TT_GPTL_DISABLED);
    ticktree_enable();
    return 0;
}

int GPTLdisable(void)
{
    atomic_fetch_or(&tt_gptl_detours, TT_GPTL_DISABLED);
    ticktree_disable();
    return 0;
}

int GPTLreset_timer(const char *name)
{
    if (!tt_gptl_require_initialised(__func__) || !tt_gptl_require_thread_0(__func__) ||
        !tt_gptl_require_arguments(__func__, name)) {
        return -1;
    }
    size_t length = strlen(name);
    /* One stop for each level of recursion. */
    bool was_stopped = true;
    while (was_stopped && tt_query(TT_FRONT_END_GPTL, tt_my_thread_number(), name, length).is_open_by_asker) {
        was_stopped = tt_stop(name, length) == TICKTREE_OK;
    }
    tt_reset_timers_of(TT_FRONT_END_GPTL, name);
    return 0;
}

int GPTLget_wallclock_latest(const char *name, int t, double *value)
{
    tt_totals totals;
    if (!tt_gptl_look_up(__func__, name, t, value, &totals) || !tt_gptl_require_wall(__func__)) {
        return -1;
    }
    *value = tt_gptl_seconds_of(totals.latest);
    return 0;
}

int GPTLget_count(const char *name, int t, int *count)
{
    tt_totals totals;
    if (!tt_gptl_look_up(__func__, name, t, count, &totals)) {
        return -1;
    }
    *count = (int)tt_min(totals.calls, INT_MAX);
    return 0;
}

int GPTLget_threadwork(const char *name, double *maxwork, double *imbal)
{
    if (tt_gptl_is(TT_GPTL_DISABLED)) {
        return 0;
    }
    if (!tt_gptl_require_initialised(__func__) || !tt_gptl_require_wall(__func__) ||
        !tt_gptl_require_thread_0(__func__) ||
        !tt_gptl_require_arguments(__func__, name && maxwork && imbal)) {
        return -1;
    }
    int thread_count = tt_gptl_thread_count();
    bool is_known = false;
    int64_t most = 0;
    int64_t sum = 0;
    for (int thread = 0; thread < thread_count; thread++) {
        tt_totals totals = tt_query(TT_FRONT_END_GPTL, thread, name, strlen(name));
        is_known |= totals.known;
        most = tt_max(most, totals.ticks);
        sum = tt_sum(sum, totals.ticks);
    }
    if (!tt_gptl_require_known(__func__, name, is_known)) {
        return -1;
    }
    *maxwork = tt_gptl_seconds_of(most);
    *imbal = tt_gptl_seconds_of(most - sum / thread_count);
    return 0;
}

int GPTLnum_errors(void)
{
    return tt_gptl_error_count();
}

int GPTLnum_warn(void)
{
    return tt_gptl_warning_count();
}
