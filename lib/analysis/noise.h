/* The largest change from the baselines to the new run that chance explains.
 * docs/gating-performance.md gives the rules, and tests/compare/compare_score.c scores them. */
#ifndef TT_ANALYSIS_NOISE_H
#define TT_ANALYSIS_NOISE_H

#include "analysis/align.h"
#include "analysis/disturbance.h"

/* A path over the baselines that have it. Times are nanoseconds on its basis. */
typedef struct tt_baseline {
    tt_measure mean;
    int64_t runs;
    double slowest;
    double scatter; /* the deviation from run to run */
} tt_baseline;

typedef struct tt_noise_model {
    const tt_alignment *alignment; /* its last run is the new one */
    double stated_shift;           /* how much the user says that runs differ; negative if not said */
    int64_t least_stake;           /* that counts, in nanoseconds of the run */
    tt_baseline *baselines;        /* by path */
    tt_disturbance *disturbances;  /* by run */
    double *delay_shares;          /* by run: the part of its time that is irregular delay */
    double starvation;             /* the relative change from the baselines that want of a core explains */
    int64_t judged_paths;
    double usual_scatter; /* relative */
} tt_noise_model;

tt_noise_model tt_model_noise(tt_arena *arena, const tt_alignment *alignment, int64_t least_stake,
                              double stated_shift);

typedef struct tt_noise {
    double size;     /* on the path's basis, in the direction in which it changed */
    bool is_assumed; /* for want of baselines */
} tt_noise;

/* For a path that is in the new run and in some baseline. */
tt_noise tt_noise_of(const tt_noise_model *model, int64_t path);

/* The nanoseconds that irregular delays add to the new run, beyond what they add to the mean baseline. */
double tt_extra_delay(const tt_noise_model *model);

#endif
