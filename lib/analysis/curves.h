/* Each component's cost as a curve over its ranks, from several runs of a coupled job. */
#ifndef TT_ANALYSIS_CURVES_H
#define TT_ANALYSIS_CURVES_H

#include "analysis/advice.h"

typedef struct tt_fitted_group {
    const char *name;           /* of its components */
    const tt_rank_group **runs; /* null for a run that was not used */
    bool is_fitted;             /* false if it had as many ranks in all runs, and is taken to scale */
} tt_fitted_group;

typedef struct tt_curves {
    const char *problem; /* why there is nothing else; or null */
    int64_t base;        /* the run whose ranks are divided: the quickest of the largest */
    tt_summary *advised; /* a copy of it, with the advice from the curves */
    tt_job_model model;
    tt_fitted_group groups[TT_MOST_DIVIDED]; /* as the model's curves */
    double worst_miss;                       /* of the model, as a share of a run's time */
} tt_curves;

/* Null unless all runs are of a coupled job. */
tt_curves *tt_fit_curves(tt_arena *arena, const tt_summary *const *runs, int64_t run_count);

#endif
