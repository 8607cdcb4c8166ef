/* The figures of several components as one run's. */
#ifndef TT_RESULTS_JOB_TREE_H
#define TT_RESULTS_JOB_TREE_H

#include "results/job_folder.h"

/* Where a component's rank 0 and its own row are in the job's summary. */
typedef struct tt_graft {
    int64_t first_rank;
    int64_t region;
} tt_graft;

/* Fills in the run, the whole, the regions and the bins of `job`. Returns the grafts, by component. */
const tt_graft *tt_graft_components(tt_arena *arena, tt_summary *job, const tt_found_components *components);

/* A component's region, or its whole for TT_NONE, in the job's summary. */
int64_t tt_grafted_region(tt_graft graft, int64_t region);

#endif
