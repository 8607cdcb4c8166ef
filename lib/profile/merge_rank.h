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
    if (value == 0 && tt_metrics[metric].source == TT_SOURCE_RARE && path != TT_WHOLE_RUN) {
        return;
    }
    tt_narrow_column *column = &in->merge->narrow[metric];
    if (column->count <= path) {
        int64_t count = tt_column_length(path, in->paths);
        TT_RESERVE(in->arena, column, count);
        column->count = count;
    }
    column->items[path] = tt_flip_narrow(tt_max(value, -INT64_MAX));
}

TT_INLINE bool tt_has_metric(const tt_rank_merge *in, tt_metric metric, int64_t path)
{
    return tt_narrow_has(&in->merge->narrow[metric], path);
}

/* 0 where the rank has none. */
TT_INLINE int64_t tt_metric_at(const tt_rank_merge *in, tt_metric metric, int64_t path)
{
    return tt_has_metric(in, metric, path) ? tt_flip_narrow(in->merge->narrow[metric].items[path]) : 0;
}

/* Gives the whole run its times and, with the wrappers, divides each path's time among the accounts. */
void tt_merge_fill_accounts(const tt_rank_merge *in);

/* For a profile with teams. By path, `work` is the counted time outside MPI and file calls, and `io` that in
 * the latter. This gives back from `io` the time in which other threads of a team were at work. */
void tt_merge_fill_openmp(const tt_rank_merge *in, tt_arena *scratch, const int64_t *work, int64_t *io);

/* Adds up each MPI call's sites, once they have their metrics. */
void tt_merge_fill_whole_calls(const tt_rank_merge *in);

/* For a profile with steps. */
void tt_merge_fill_steps(const tt_rank_merge *in);

/* For a profile with samples. */
void tt_merge_fill_hot_spots(const tt_rank_merge *in);

void tt_merge_fill_files(const tt_rank_merge *in);

#endif
