/* How each region's time changes with the size of the job. */
#ifndef TT_ANALYSIS_SCALING_H
#define TT_ANALYSIS_SCALING_H

#include "analysis/align.h"
#include "analysis/amount.h"
#include "analysis/curves.h"

typedef struct tt_scaling_rules {
    bool weak;         /* the problem grew with the job, so the ideal is an unchanged time */
    double efficiency; /* below which a region has stopped scaling */
    tt_amount floor;   /* a region that takes less of a run is not judged in it */
} tt_scaling_rules;

#define TT_DEFAULT_SCALING_RULES ((tt_scaling_rules){false, 0.7, {.share = 0.01}})

/* One path of the alignment in one run, beside the smallest run that has the path. */
typedef struct tt_speedup {
    bool known;
    bool matters; /* it reaches the floor */
    bool has_stopped;
    double speedup;
    double efficiency;
    double lost; /* nanoseconds in the run, over the ideal */
} tt_speedup;

typedef struct tt_scaling_row {
    const tt_measure *measures; /* by run, as is the next */
    tt_speedup *speedups;
    bool grows_from_nothing; /* the smallest run lacks it, and it is new cost: all its time is lost */
    int64_t stops_at;        /* the first run in which it has stopped scaling, or TT_NONE */
} tt_scaling_row;

typedef struct tt_scaling {
    tt_alignment alignment;
    tt_scaling_rules rules;
    tt_scaling_row *rows;        /* by path */
    tt_scaling_row *outside_mpi; /* of the mean rank, on the whole run's basis; null if not measured */
    int64_t first_to_stop;       /* a path, or TT_NONE */
    int64_t costliest;           /* likewise, in the largest run */
    tt_curves *curves;           /* null but for strong scaling of a coupled job */
} tt_scaling;

/* `runs` are in order of size, the smallest first. See alignment.problem first. */
tt_scaling tt_scale(tt_arena *arena, const tt_summary *const *runs, int64_t run_count,
                    tt_scaling_rules rules);

#endif
