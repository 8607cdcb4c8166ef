/* GPTL's options, its life cycle and its error counts. */
#ifndef TT_DROPIN_GPTL_STATE_H
#define TT_DROPIN_GPTL_STATE_H

#include "dropin/gptl/generation.h"
#include "dropin/gptl/ranks.h"
#include "dropin/gptl_shared/services.h"

#include <gptl.h>

/* Reasons for a start or stop to do more than call the core. */
enum {
    TT_GPTL_UNINITIALISED = 1,
    TT_GPTL_DISABLED = 2,
    TT_GPTL_WATCHES_MEMORY = 4,
    TT_GPTL_LIMITS_DEPTH = 8,
    TT_GPTL_PROBES_SHIFT = 4, /* the set that it reads lies above */
    TT_GPTL_READS_PROBES = TT_ALL_PROBES << TT_GPTL_PROBES_SHIFT
};

extern TT_HIDDEN _Atomic unsigned tt_gptl_detours;

TT_INLINE bool tt_gptl_is(unsigned reasons)
{
    return TT_PEEK(tt_gptl_detours) & reasons;
}

/* The value of an option that is no event. */
int tt_gptl_option(int option);

/* The print methods, as the namelist spells them. */
extern const char *const tt_gptl_method_words[GPTLfull_tree + 1];

/* Restores those defaults that GPTLfinalize does. */
void tt_gptl_reset_options(void);

/* The thread limit, or as many threads as have recorded if that is more. */
int tt_gptl_thread_count(void);

/* Thread 0's timers that are older than GPTLinitialize: wrapped MPI calls, or an instrumented main. */
int64_t tt_gptl_timers_before_initialize(void);

/* Counts and shows an error, and returns -1. */
int tt_gptl_fail(const char *format, ...) TT_PRINTF(1, 2);

int tt_gptl_fail_on_timer(const char *caller, const char *name, size_t length, const char *problem);

int tt_gptl_error_count(void);
int tt_gptl_warning_count(void);

/* Return false after failing in the name of `caller`. */
bool tt_gptl_require_uninitialised(const char *caller);
bool tt_gptl_require_initialised(const char *caller);
bool tt_gptl_require_thread_0(const char *caller);
bool tt_gptl_require_wall(const char *caller);
bool tt_gptl_require_arguments(const char *caller, bool none_is_null);
bool tt_gptl_require_known(const char *caller, const char *name, bool is_known);
bool tt_gptl_look_up(const char *caller, const char *name, int thread, bool has_results, tt_totals *totals);

/* Whether timers overlapped. The first time since GPTLinitialize that they did, it also warns.
 * The core finds overlaps off its fast path and keeps them as notes, so they are noticed late. */
bool tt_gptl_notice_overlap(const tt_profile *profile);
void tt_gptl_look_for_overlap(void);

/* Clears the error count, and lets an overlap be warned of again. */
void tt_gptl_reset_errors(void);

/* Drops the list that GPTLget_regionname keeps. */
void tt_gptl_reset_listing(void);

/* Turns the errno value of a delivery into 0, or a failure in the name of `caller`. */
int tt_gptl_check_delivery(const char *caller, const char *path, int error);

/* SIZE_MAX is the length of a terminated name. */
TT_INLINE int tt_gptl_result(int status, const char *caller, const char *name, size_t length)
{
    return TT_LIKELY(status == TICKTREE_OK)
               ? 0
               : tt_gptl_fail_on_timer(caller, name, length, tt_timer_problem(status));
}

TT_INLINE bool tt_gptl_is_too_deep(void)
{
    return tt_gptl_is(TT_GPTL_LIMITS_DEPTH) && tt_my_depth() >= tt_gptl_option(GPTLdepthlimit);
}

/* A start with the depth limit and the probes that the options ask for. */
TT_INLINE int tt_gptl_start_within_limit(const char *name, size_t length)
{
    tt_rules rules = {.front_end = TT_FRONT_END_GPTL,
                      .probes = TT_PEEK(tt_gptl_detours) >> TT_GPTL_PROBES_SHIFT};
    int status = tt_gptl_is_too_deep() ? tt_skip(name, length) : tt_start(name, length, rules);
    return tt_gptl_result(status, "GPTLstart", name, length);
}

TT_INLINE double tt_gptl_seconds_of(int64_t ticks)
{
    return ticks == 0 ? 0 : tt_ticks_to_seconds(ticks);
}

#endif
