/* Measures of uneven work over ranks, from a summary alone. */
#ifndef TT_ANALYSIS_IMBALANCE_H
#define TT_ANALYSIS_IMBALANCE_H

#include "profile/summary.h"

enum {
    TT_MOST_SUSPECTS = 256 /* regions are compared in pairs, and each rank may have its own */
};

bool tt_sees_mpi(const tt_summary *summary);

/* The deviation of a region's calls times their number, on one rank. */
int64_t tt_call_variation(const tt_summary_region *region);

/* The rest is for a run without the MPI wrappers, where waiting looks like work. */

/* The shortest call as a share of the mean one. */
double tt_steadiness(const tt_summary_region *region);
int64_t tt_time_beyond_shortest(const tt_summary_region *region);

/* Whether the calls of the one are long when those of the other are short. */
bool tt_varies_against(const tt_summary *summary, const tt_summary_region *worker,
                       const tt_summary_region *waiter);

/* Whether the time in `waiter` looks like waiting for uneven work in `worker`. */
bool tt_seems_to_wait_for(const tt_summary *summary, const tt_summary_region *waiter,
                          const tt_summary_region *worker);

#endif
