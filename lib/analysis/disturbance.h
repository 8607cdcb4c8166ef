/* What a run's timeline says of its noise. Work that comes back at a fixed distance, such as output in every
 * 24th step, is no part of that; nor is a smooth drift. */
#ifndef TT_ANALYSIS_DISTURBANCE_H
#define TT_ANALYSIS_DISTURBANCE_H

#include "profile/summary.h"

/* Nanoseconds. */
typedef struct tt_disturbance {
    double per_step;      /* what irregular delays, as from other jobs, add to the mean step */
    double deviation;     /* of a step, without its periodic work */
    double largest_event; /* the most that one step, or a few together, took beyond the usual */
} tt_disturbance;

/* One for each run, all 0 for a run without measured steps. */
tt_disturbance *tt_measure_disturbances(tt_arena *arena, const tt_summary *const *runs, int64_t run_count);

/* For a run without steps: the share of its time that irregular delays take, going by the regions whose calls
 * are much alike. */
double tt_delay_share_of_calls(const tt_summary *run);

#endif
