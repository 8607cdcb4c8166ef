/* The functions of gpt.h. */
#include "dropin/gpt/calls.h"

#include "dropin/gpt/report.h"
#include "dropin/gptl_shared/services.h"

#include <stdio.h>

static const char *const events[pcl_end] = {
    [pcl_l1dcache_miss] = "PAPI_L1_DCM", [pcl_l2cache_miss] = "PAPI_L2_TCM",
    [pcl_cycles] = "PAPI_TOT_CYC",       [pcl_elapsed_cycles] = "PAPI_REF_CYC",
    [pcl_fp_instr] = "PAPI_FP_INS",      [pcl_loadstore_instr] = "PAPI_LST_INS",
    [pcl_instr] = "PAPI_TOT_INS",        [pcl_stall] = "PAPI_RES_STL",
};

static tt_gpt_setup setup = {.is_on = {[usrsys] = true, [wall] = true}};
static tt_rules rules = {.restart = TT_RESTART_IS_REFUSED, .front_end = TT_FRONT_END_GPT};
static _Atomic bool is_initialised;

static TT_PRINTF(1, 2) int fail(const char *format, ...)
{
    static _Atomic int64_t errors;
    va_list arguments;
    va_start(arguments, format);
    if (atomic_fetch_add(&errors, 1) < TT_MESSAGES_SHOWN) {
        tt_print_complaint("ticktree: ", format, arguments);
    }
    va_end(arguments);
    return -1;
}

static int fail_too_early(const char *caller)
{
    return fail("%s: call t_initialize first", caller);
}

int t_setoption(OptionName option, Boolean value)
{
    if (TT_GET(is_initialised)) {
        return fail("t_setoption: it must come before t_initialize");
    }
    if (option < usrsys || option > pcl_end) {
        return fail("t_setoption: %d is no option", (int)option);
    }
    if (value && option > pcl_start && option < pcl_end) {
        setup.slots[option] = tt_try_counter(events[option]);
        if (setup.slots[option] == TT_NONE) {
            return fail("t_setoption: %s cannot be counted here; the summary says why", events[option]);
        }
    }
    setup.is_on[option] = value;
    return 0;
}

int t_initialize(void)
{
    if (TT_GET(is_initialised)) {
        return fail("t_initialize: it was called before");
    }
    tt_my_thread_number(); /* starts ticktree, whose elapsed time counts from here */
    setup.thread_count = tt_openmp_team_size();
    rules.probes = setup.is_on[usrsys] ? TT_PROBE_CPU : 0;
    for (int option = pcl_start + 1; option < pcl_end; option++) {
        rules.probes |= setup.is_on[option] ? TT_PROBE_COUNTERS : 0;
    }
    TT_SET(is_initialised, true);
    return 0;
}

static int result_of(int status, const char *caller, const char *name, size_t length)
{
    if (TT_LIKELY(status == TICKTREE_OK)) {
        return 0;
    }
    return fail(TT_TIMER_FAILED, caller, tt_quoted_length(length), name ? name : "",
                tt_timer_problem(status));
}

static int start(const char *name, size_t length)
{
    return TT_GET(is_initialised) ? result_of(tt_start(name, length, rules), "t_start", name, length)
                                  : fail_too_early("t_start");
}

static int stop(const char *name, size_t length)
{
    return TT_GET(is_initialised) ? result_of(tt_stop(name, length), "t_stop", name, length)
                                  : fail_too_early("t_stop");
}

int t_start(const char *name)
{
    return start(name, tt_c_name_length(name));
}

int t_stop(const char *name)
{
    return stop(name, tt_c_name_length(name));
}

int tt_gpt_start_padded(const char *name, size_t length)
{
    return start(name, tt_fortran_name_length(name, length));
}

int tt_gpt_stop_padded(const char *name, size_t length)
{
    return stop(name, tt_fortran_name_length(name, length));
}

int t_stamp(double *wall_seconds, double *usr, double *sys)
{
    if (!wall_seconds || !usr || !sys) {
        return fail("t_stamp: an argument is a null pointer");
    }
    tt_stamp(wall_seconds, usr, sys);
    return 0;
}

int t_reset(void)
{
    if (!TT_GET(is_initialised)) {
        return fail_too_early(__func__);
    }
    if (!tt_openmp_is_worker()) {
        tt_stop_timers_of(TT_FRONT_END_GPT);
        tt_reset_timers_of(TT_FRONT_END_GPT, NULL);
    }
    return 0;
}

int t_pr(int procid)
{
    if (!TT_GET(is_initialised)) {
        return fail_too_early(__func__);
    }
    if (tt_openmp_is_worker()) {
        return 0;
    }
    char path[32];
    snprintf(path, sizeof path, "timing.%d", procid);
    tt_gpt_setup request = setup;
    request.procid = procid;
    int error = tt_deliver_report(path, tt_gpt_write_report, &request);
    return error == 0 ? 0 : fail("t_pr: " TT_UNDELIVERED, path, strerror(error));
}
