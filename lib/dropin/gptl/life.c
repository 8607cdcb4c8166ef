/* Initialising, finalising and resetting. */
#include "dropin/gptl/events.h"
#include "dropin/gptl/state.h"

#include <stdio.h>

_Atomic unsigned tt_gptl_detours = TT_GPTL_UNINITIALISED;

static int thread_limit;
static int64_t earlier_timers;
static bool was_finalised;

static unsigned probes_for_options(void)
{
    return (tt_gptl_option(GPTLcpu) ? TT_PROBE_CPU : 0U) |
           (tt_gptl_events()->count > 0 ? TT_PROBE_COUNTERS : 0U);
}

int tt_gptl_thread_count(void)
{
    return (int)tt_max(thread_limit, tt_thread_numbers_used());
}

int64_t tt_gptl_timers_before_initialize(void)
{
    return earlier_timers;
}

static void count_earlier_timers(tt_arena *arena, void *unused)
{
    (void)unused;
    earlier_timers = tt_thread_names(arena, TT_FRONT_END_GPTL, 0).list.count;
}

static unsigned detours_for_options(void)
{
    return tt_gptl_generation_detours() |
           (tt_gptl_option(GPTLdepthlimit) < TICKTREE_MAX_DEPTH ? TT_GPTL_LIMITS_DEPTH : 0U) |
           probes_for_options() << TT_GPTL_PROBES_SHIFT;
}

int GPTLinitialize(void)
{
    if (!tt_gptl_require_thread_0(__func__)) {
        return -1;
    }
    if (!tt_gptl_is(TT_GPTL_UNINITIALISED)) {
        return tt_gptl_fail("GPTLinitialize: it was called before");
    }
    if (was_finalised) {
        tt_forget_timers_of(TT_FRONT_END_GPTL);
    }
    tt_my_thread_number(); /* starts ticktree, whose elapsed time counts from here */
    tt_run_in_scratch(count_earlier_timers, NULL);
    thread_limit = tt_gptl_option(GPTLmaxthreads) ? tt_gptl_option(GPTLmaxthreads) : tt_openmp_team_size();
    atomic_store(&tt_gptl_detours, detours_for_options() | (TT_PEEK(tt_gptl_detours) & TT_GPTL_DISABLED));
    if (tt_gptl_option(GPTLverbose)) {
        printf("GPTLinitialize: ticktree %s, %d threads, clock %s\n", ticktree_version(), thread_limit,
               tt_clock_name());
    }
    return 0;
}

/* What was recorded stays, for ticktree's own files. */
int GPTLfinalize(void)
{
    if (!tt_gptl_require_initialised(__func__) || !tt_gptl_require_thread_0(__func__)) {
        return -1;
    }
    tt_gptl_look_for_overlap();
    tt_stop_timers_of(TT_FRONT_END_GPTL);
    if (tt_gptl_is(TT_GPTL_DISABLED)) {
        GPTLenable();
    }
    atomic_store(&tt_gptl_detours, TT_GPTL_UNINITIALISED);
    was_finalised = true;
    tt_gptl_reset_options();
    tt_gptl_reset_errors();
    tt_gptl_reset_listing();
    tt_gptl_end_generation();
    return 0;
}

int GPTLreset(void)
{
    if (!tt_gptl_require_initialised(__func__)) {
        return -1;
    }
    tt_gptl_look_for_overlap();
    tt_stop_timers_of(TT_FRONT_END_GPTL);
    tt_reset_timers_of(TT_FRONT_END_GPTL, NULL);
    return 0;
}

int GPTLstamp(double *wall, double *usr, double *sys)
{
    if (!tt_gptl_require_initialised(__func__) || !tt_gptl_require_arguments(__func__, wall && usr && sys)) {
        return -1;
    }
    tt_stamp(wall, usr, sys);
    return 0;
}
