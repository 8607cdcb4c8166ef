/* From a merge to the figures of a summary: statistics and estimates. docs/reading-the-results.md and
 * docs/mpi.md give the formulas. */
#ifndef TT_ANALYSIS_ANALYSIS_H
#define TT_ANALYSIS_ANALYSIS_H

#include "analysis/parts.h"

/* What uneven threads cost a region, on the mean rank. */
typedef struct tt_thread_loss {
    int64_t own;      /* in its own time */
    int64_t total;    /* with its children */
    int64_t threaded; /* the time of the outermost regions at or under it that several threads entered */
    bool is_barrier;  /* threads wait in it for uneven work elsewhere */
} tt_thread_loss;

/* What the stages of the analysis share. */
typedef struct tt_analysis {
    tt_arena *arena;
    tt_merge *merge;
    tt_summary *summary;
    int64_t *region_of_path; /* TT_NONE for TT_WHOLE_RUN */
    tt_parts parts;
    tt_thread_loss *thread_losses; /* by region + 1 */
} tt_analysis;

/* Makes a summary that lacks only its findings. The arguments are those of tt_summarize. */
tt_analysis tt_analyze(tt_arena *arena, tt_merge *merge, const tt_integers *missing);

/* The summary's region for a path of the merge. */
tt_summary_region *tt_region_of_path(const tt_analysis *analysis, int64_t path);

/* The merge's path with that hash, or TT_NONE. */
int64_t tt_path_of_hash(const tt_analysis *analysis, uint64_t hash);

/* Time that a rank made the others lose, in one sampled call or step of a path. */
typedef struct tt_blame {
    int64_t path;
    int64_t rank; /* TT_NONE if it is not known */
    int64_t lost;
} tt_blame;
typedef TT_LIST(tt_blame) tt_blames;

/* Returns, by path, the ranks with the most blame. */
tt_culprits *tt_name_culprits(const tt_analysis *analysis, tt_blames *blames);

/* By region + 1: the mean rank's loss of one kind in OpenMP, less that of the regions under it. Regions that
 * run side by side get no more between them than their parent lost. */
int64_t *tt_own_openmp_losses(const tt_analysis *analysis, tt_metric kind);

bool tt_is_periodic_step(const tt_periodic_work *work, int64_t step);
int64_t tt_periodic_time(const tt_periodic_work *work);

/* These need only the summary's figures, and return null where nothing was measured. */
tt_ledger *tt_ledger_of(tt_arena *arena, const tt_summary *summary);
tt_efficiency *tt_efficiency_of(tt_arena *arena, const tt_summary *summary, const tt_summary_region *region,
                                tt_thread_loss threads);

/* For another component's files. */
void tt_add_files(tt_arena *arena, tt_files *into, const tt_files *from);

/* The stages, in the order in which they run. */
void tt_sample_steps_of_parts(const tt_analysis *analysis);
void tt_estimate_waiting(const tt_analysis *analysis);
void tt_infer_waiting(const tt_analysis *analysis); /* in its place, without the MPI wrappers */
tt_thread_loss *tt_find_thread_losses(const tt_analysis *analysis);
void tt_draw_up_ledger(const tt_analysis *analysis);
void tt_rate_efficiency(const tt_analysis *analysis);
void tt_list_hot_spots(const tt_analysis *analysis);
void tt_list_files(const tt_analysis *analysis);
void tt_summarize_steps(const tt_analysis *analysis);
void tt_find_periodic_work(const tt_analysis *analysis); /* a part of that */
void tt_rate_throughput(const tt_analysis *analysis);

#endif
