/* The run cut into parts that do not overlap: each region's own time, without its children's. Causes are
 * sought among these, so that no second can be found twice. Time that efficiencies leave out is in no part.
 */
#ifndef TT_ANALYSIS_PARTS_H
#define TT_ANALYSIS_PARTS_H

#include "profile/merge.h"

/* A part's time in one sampled step, over the working ranks. */
typedef struct tt_part_in_step {
    int64_t step;
    int64_t min;
    int64_t mean;
    int64_t max;
} tt_part_in_step;

typedef struct tt_part {
    int64_t region; /* TT_NONE for the time outside all regions */
    int64_t by_bin[TT_MAX_BINS];
    int64_t min; /* over the working ranks; one that skips the region has 0 */
    int64_t mean;
    int64_t max;
    int64_t max_rank;
    int64_t apart; /* the mean own time that it leaves out, such as pauses; `steps` include it */
    TT_LIST(tt_part_in_step) steps; /* rising; empty if it matters in no step */
    bool has_child_regions;         /* of the user's */
    bool is_meeting;                /* ranks wait in it: a blocking MPI call, or what seems to hide one */
    int64_t wait;                   /* in a meeting, on the mean working rank */
    bool may_be_work;               /* it seems a meeting, but by a narrow margin */
} tt_part;

typedef struct tt_parts {
    TT_LIST(tt_part) list; /* in program order, the whole run first; small regions count for their parents */
    int64_t *place;        /* in the list, by region + 1; TT_NONE for a small region */
    int64_t bins;
    bool has_each_rank;           /* a bin is one rank */
    bool is_working[TT_MAX_BINS]; /* false for missing ranks, and for servers */
    int64_t working_ranks;
    int64_t run_time; /* of the longest rank, less what is in no part */
} tt_parts;

/* For a summary that has its regions and bins. Leaves every `wait` at 0. */
tt_parts tt_cut_into_parts(tt_arena *arena, const tt_summary *summary, const tt_merge *merge,
                           const int64_t *region_of_path);

/* Null for a small region. */
tt_part *tt_part_of(const tt_parts *parts, int64_t region);

/* Its slowest rank's time in a step; or, of a meeting, what even the last rank to come spent. */
int64_t tt_own_cost(const tt_part *part, const tt_part_in_step *time);

/* Sets the part's statistics from its bins, where each is one rank. */
void tt_restate_part(const tt_parts *parts, tt_part *part);

/* The mean working rank's idle time at the end, after it has finished and before the last has. */
int64_t tt_idle_at_end(const tt_summary *summary, const tt_parts *parts);

/* Whether only some ranks had `extra` time in the part, and not all alike. */
bool tt_falls_on_some_ranks(const tt_summary *summary, const tt_parts *parts, const tt_part *part,
                            int64_t extra);

#endif
