/* What the findings on uneven ranks share. Arrays are indexed by region + 1, so that the whole run is 0. */
#ifndef TT_ANALYSIS_IMBALANCE_H
#define TT_ANALYSIS_IMBALANCE_H

#include "analysis/findings.h"

enum {
    TT_MOST_SUSPECTS = 256 /* regions are compared in pairs, and each rank may have its own */
};

/* The least that uneven ranks must cost to be reported. */
int64_t tt_least_rank_loss(const tt_summary *summary);

/* The slowest rank's work less the mean, step by step; 0 without steps. */
int64_t tt_step_loss(const tt_summary_region *region);
bool tt_slow_rank_moves(const tt_summary *summary, const tt_summary_region *region);

/* The deviation of a region's calls times their number, on one rank. */
int64_t tt_swing(const tt_summary_region *region);

/* The deepest regions that lose at least `least`, last first; the bar rises if they are too many. A parent is
 * named only for what they leave unexplained. */
tt_integers tt_deepest_losers(const tt_analysis *analysis, const int64_t *losses, int64_t least);

/* Adds the finding if `loss` is large enough. `waiter` may be TT_NONE, or `region` itself if no cause is
 * timed. `who` is one of the two below. */
void tt_report_uneven_ranks(const tt_analysis *analysis, int64_t region, int64_t loss, int64_t waiter,
                            const char *who);
const char *tt_slow_rank_phrase(const tt_analysis *analysis, const tt_summary_region *region);
#define TT_CALLS_VARY                                                                                        \
    "its calls vary in length while its totals are even, so the slow rank changes from call to call"

/* For a run without the MPI wrappers. */
void tt_infer_imbalance(const tt_analysis *analysis, const int64_t *losses);

/* For such a run too: whether the time in `waiter` looks like waiting for uneven work in `worker`. */
bool tt_seems_to_wait_for(const tt_summary *summary, const tt_summary_region *waiter,
                          const tt_summary_region *worker);

#endif
