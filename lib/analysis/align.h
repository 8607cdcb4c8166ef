/* Several runs side by side, with each call path's time in a form that does not depend on a run's length. */
#ifndef TT_ANALYSIS_ALIGN_H
#define TT_ANALYSIS_ALIGN_H

#include "profile/summary.h"

/* What a time is for. */
typedef enum tt_basis {
    TT_PER_RUN,
    TT_PER_STEP, /* a region that is at work in most steps of every run */
    TT_PER_CALL  /* any other, if the runs have different numbers of steps */
} tt_basis;

/* A call path in one run, on its slowest rank. Times are nanoseconds on the path's basis. */
typedef struct tt_measure {
    bool present;
    const tt_summary_region *region;
    double time;
    double wait;      /* the most that a rank waited inside it; 0 without the MPI wrappers */
    double work;      /* the most that a rank spent outside MPI */
    double quickest;  /* if every call were as short as the shortest on any rank */
    double units;     /* steps or calls: `time` times this is the time in the run */
    double deviation; /* of single steps for a path that is per step, and else of single calls */
    double calls;     /* on one thread */
} tt_measure;

typedef struct tt_aligned_path {
    const char *name;
    int64_t parent; /* TT_NONE only for the first, which is the whole run */
    int64_t depth;  /* 0 for the whole run and the top-level regions */
    tt_basis basis;
    tt_measure *runs;
} tt_aligned_path;

typedef struct tt_alignment {
    const tt_summary *const *runs;
    int64_t run_count;
    bool has_steps;                 /* all runs have measured steps */
    bool steps_differ;              /* all runs count steps, but not equally many */
    TT_LIST(tt_aligned_path) paths; /* the union, depth first, siblings in the first run's order */
    const char *problem;            /* why the runs cannot be set side by side; or null */
} tt_alignment;

tt_alignment tt_align(tt_arena *arena, const tt_summary *const *runs, int64_t run_count);

/* The whole run is per step where it can be. This takes it from start to end instead, if the runs are equally
 * long, so that it holds the first step and all untimed work. */
void tt_align_elapsed_times(tt_alignment *alignment);

/* 0 for a run that counts none. */
int64_t tt_step_count(const tt_summary *run);
int64_t tt_measured_steps(const tt_summary *run);

/* The first path after `path` that is not under it. */
int64_t tt_end_of_subtree(const tt_alignment *alignment, int64_t path);

/* "run > step > halo", or "the whole run". */
const char *tt_aligned_path_name(tt_arena *arena, const tt_alignment *alignment, int64_t path);

#endif
