/* What the files that turn one rank's profile into a merge share. The profile's region i is path i + 1. */
#ifndef TT_PROFILE_MERGE_RANK_H
#define TT_PROFILE_MERGE_RANK_H

#include "profile/merge.h"

typedef struct tt_rank_merge {
    tt_arena *arena;
    tt_merge *merge;
    const tt_profile *profile;
    int64_t paths;
} tt_rank_merge;

TT_INLINE void tt_set_metric(const tt_rank_merge *in, tt_metric metric, int64_t path, int64_t value)
{
    if (value != 0 || tt_metrics[metric].source != TT_SOURCE_RARE || path == TT_WHOLE_RUN) {
        *tt_column_entry(in->arena, &in->merge->columns[metric], path, in->paths) =
            tt_spread_of(value, in->profile->rank);
    }
}

TT_INLINE int64_t tt_metric_at(const tt_rank_merge *in, tt_metric metric, int64_t path)
{
    return tt_column_at(&in->merge->columns[metric], path)->max;
}

/* Gives the whole run its times and, with the wrappers, divides each path's time among the accounts. */
void tt_merge_fill_accounts(const tt_rank_merge *in);

/* For a profile with teams. By path, `work` is the counted time outside MPI and file calls, and `io` that in
 * the latter. This gives back from `io` the time in which other threads of a team were at work. */
void tt_merge_fill_openmp(const tt_rank_merge *in, tt_arena *scratch, const int64_t *work, int64_t *io);

/* Adds up each MPI call's sites, once they have their metrics. */
void tt_merge_fill_whole_calls(const tt_rank_merge *in);

/* For a profile with samples. */
void tt_merge_fill_hot_spots(const tt_rank_merge *in);

void tt_merge_fill_files(const tt_rank_merge *in);

#endif
