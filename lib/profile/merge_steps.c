/* The merge's steps: the sample, the slowest ones and the timeline. */
#include "profile/merge_rank.h"

#include <stdlib.h>

/* A region that has times in the kept steps, or the whole step. */
typedef struct {
    int64_t path;
    const int64_t *times;
    int64_t *self;
    int64_t *in_mpi;
} kept_series;
typedef TT_LIST(kept_series) series_list;

static kept_series new_series(tt_arena *scratch, int64_t path, const tt_integers *times)
{
    return (kept_series){path, times->items, tt_copy(scratch, times->items, times->count, sizeof(int64_t)),
                         TT_NEW(scratch, int64_t, times->count)};
}

/* Leaves an MPI call's times under the first of its sites that has any. */
static void join_sites(tt_arena *scratch, const tt_merge *merge, kept_series *by_path, int64_t steps)
{
    const int64_t *first = tt_first_sites(scratch, merge);
    int64_t **sums = first ? TT_NEW(scratch, int64_t *, merge->regions.count) : NULL;
    for (int64_t path = 0; first && path < merge->regions.count; path++) {
        int64_t *sum = sums[first[path]];
        if (!sum) {
            sums[first[path]] = by_path[path].self;
        } else if (by_path[path].times) {
            for (int64_t step = 0; step < steps; step++) {
                sum[step] = tt_sum(sum[step], by_path[path].self[step]);
            }
            by_path[path].times = NULL;
        }
    }
}

/* Returns them by rising path. */
static series_list split_self_and_mpi(tt_arena *scratch, const tt_merge *merge, const tt_steps *steps)
{
    kept_series *by_path = TT_NEW(scratch, kept_series, merge->regions.count);
    by_path[TT_WHOLE_RUN] = new_series(scratch, TT_WHOLE_RUN, &steps->durations);
    TT_EACH (const tt_series, series, steps->series) {
        if (series->times.count > 0) {
            by_path[series->region + 1] = new_series(scratch, series->region + 1, &series->times);
        }
    }
    for (int64_t path = merge->regions.count - 1; path > TT_WHOLE_RUN; path--) {
        const kept_series *child = &by_path[path];
        const kept_series *parent = &by_path[merge->paths.list.items[path].parent];
        const int64_t *in_mpi = tt_is_mpi(merge->regions.items[path].kind) ? child->times : child->in_mpi;
        for (int64_t step = 0; child->times && parent->times && step < steps->numbers.count; step++) {
            parent->self[step] = tt_max(parent->self[step] - child->times[step], 0);
            parent->in_mpi[step] = tt_sum(parent->in_mpi[step], in_mpi[step]);
        }
    }
    join_sites(scratch, merge, by_path, steps->numbers.count);
    series_list list = {0};
    for (int64_t path = 0; path < merge->regions.count; path++) {
        if (by_path[path].times) {
            *TT_PUSH(scratch, &list) = by_path[path];
        }
    }
    return list;
}

typedef struct {
    uint64_t key;
    int64_t index;
} keyed;

static int by_key(const void *a, const void *b)
{
    return TT_COMPARE(((const keyed *)a)->key, ((const keyed *)b)->key);
}

/* Sorting the steps and the paths costs far less than sorting their product, which so comes out in order. */
static void fill_sample(tt_arena *arena, tt_merge *merge, const tt_profile *profile, const series_list *list)
{
    const tt_steps *steps = profile->steps;
    keyed *kept = TT_NEW(arena, keyed, steps->sampled);
    for (int64_t step = 0; step < steps->sampled; step++) {
        kept[step] = (keyed){tt_step_key(steps->numbers.items[step]), step};
    }
    keyed *paths = TT_NEW(arena, keyed, list->count);
    for (int64_t i = 0; i < list->count; i++) {
        paths[i] = (keyed){merge->paths.list.items[list->items[i].path].hash, i};
    }
    qsort(kept, (size_t)steps->sampled, sizeof *kept, by_key);
    qsort(paths, (size_t)list->count, sizeof *paths, by_key);

    TT_RESERVE(arena, &merge->step_work, steps->sampled * (list->count + 1));
    TT_RESERVE(arena, &merge->step_self, steps->sampled * list->count);
    for (const keyed *each = kept; each < kept + steps->sampled; each++) {
        int64_t step = each->index;
        int64_t number = steps->numbers.items[step];
        *TT_PUSH(arena, &merge->step_work) =
            tt_cell_of(each->key, TT_STEP_DURATION_PATH, number, steps->durations.items[step], profile->rank);
        for (const keyed *path = paths; path < paths + list->count; path++) {
            const kept_series *series = &list->items[path->index];
            *TT_PUSH(arena, &merge->step_self) =
                tt_cell_of(each->key, path->key, number, series->self[step], profile->rank);
            if (!tt_is_mpi(merge->regions.items[series->path].kind)) {
                int64_t work = tt_max(series->times[step] - series->in_mpi[step], 0);
                *TT_PUSH(arena, &merge->step_work) =
                    tt_cell_of(each->key, path->key, number, work, profile->rank);
            }
        }
    }
    tt_cells_sort(&merge->step_work);
    tt_cells_sort(&merge->step_self);
}

static int compare_entries(const void *left, const void *right)
{
    const tt_slow_entry *a = left;
    const tt_slow_entry *b = right;
    if (a->excess != b->excess) {
        return TT_COMPARE(b->excess, a->excess);
    }
    if (a->step != b->step) {
        return TT_COMPARE(a->step, b->step);
    }
    return a->rank != b->rank ? TT_COMPARE(a->rank, b->rank) : TT_COMPARE(a->path, b->path);
}

/* Keeps the largest entry of each step and path, and of those the largest few. */
static void rank_entries(tt_merge *merge)
{
    tt_slow_entry *entries = merge->slow_entries.items;
    if (merge->slow_entries.count == 0) {
        return;
    }
    qsort(entries, (size_t)merge->slow_entries.count, sizeof *entries, compare_entries);
    int64_t kept = 0;
    for (int64_t i = 0; i < merge->slow_entries.count && kept < TT_SLOW_ENTRIES; i++) {
        int64_t twin = 0;
        while (twin < kept &&
               (entries[twin].step != entries[i].step || entries[twin].path != entries[i].path)) {
            twin++;
        }
        if (twin == kept) {
            entries[kept++] = entries[i];
        }
    }
    merge->slow_entries.count = kept;
}

/* As tt_quantile's, but by selection, since each rank needs many. `count` is not 0. */
static int64_t median(const int64_t *given, int64_t count)
{
    int64_t values[TT_SAMPLED_STEPS + TT_SLOWEST_STEPS];
    memcpy(values, given, (size_t)count * sizeof *values);
    for (int64_t wanted = (count - 1) / 2;;) {
        int64_t pivot = values[count / 2];
        int64_t below = 0;
        int64_t above = 0;
        for (int64_t i = 0; i < count; i++) {
            below += values[i] < pivot;
            above += values[i] > pivot;
        }
        bool is_below = wanted < below;
        if (!is_below && wanted < count - above) {
            return pivot;
        }
        wanted -= is_below ? 0 : count - above;
        int64_t kept = 0;
        for (int64_t i = 0; i < count; i++) {
            int64_t value = values[i];
            values[kept] = value;
            kept += is_below ? value < pivot : value > pivot;
        }
        count = kept;
    }
}

static bool is_among_slowest(const tt_steps *steps, int64_t step)
{
    int64_t slower = 0;
    TT_EACH (const int64_t, duration, steps->durations) {
        slower += *duration > steps->durations.items[step];
    }
    return slower < TT_SLOWEST_STEPS;
}

static void fill_slowest(tt_arena *arena, tt_merge *merge, const tt_profile *profile, const series_list *list)
{
    const tt_steps *steps = profile->steps;
    int64_t usual_step = median(steps->durations.items, steps->sampled);
    int64_t *usual_self = TT_NEW(arena, int64_t, list->count);
    for (int64_t i = 0; i < list->count; i++) {
        usual_self[i] = median(list->items[i].self, steps->sampled);
    }
    for (int64_t step = 0; step < steps->numbers.count; step++) {
        tt_slow_entry entry = {0, steps->numbers.items[step], 0, profile->rank, steps->durations.items[step]};
        if (entry.duration <= usual_step || !is_among_slowest(steps, step)) {
            continue;
        }
        for (int64_t i = 0; i < list->count; i++) {
            if (list->items[i].self[step] - usual_self[i] > entry.excess) {
                entry.excess = list->items[i].self[step] - usual_self[i];
                entry.path = merge->paths.list.items[list->items[i].path].hash;
            }
        }
        if (entry.excess > 0) {
            *TT_PUSH(arena, &merge->slow_entries) = entry;
        }
    }
    rank_entries(merge);
}

static void fill_moments(const tt_rank_merge *in, tt_series series)
{
    tt_set_metric(in, TT_STEP_MEAN, series.region + 1, series.mean);
    tt_set_metric(in, TT_STEP_DEVIATION, series.region + 1, series.deviation);
}

void tt_merge_fill_steps(const tt_rank_merge *in)
{
    tt_arena *arena = in->arena;
    tt_merge *merge = in->merge;
    const tt_profile *profile = in->profile;
    const tt_steps *steps = profile->steps;
    int64_t measured = steps->count - TT_FIRST_MEASURED_STEP + 1;
    tt_timeline *timeline = &merge->run.timeline;
    merge->run.steps = steps->count;
    merge->run.loop_steps = steps->loop_steps;
    merge->run.loop_time = steps->loop_time;
    timeline->width = steps->bucket_width;
    for (int64_t bucket = 0; bucket < steps->bucket_totals.count; bucket++) {
        timeline->totals[bucket] = steps->bucket_totals.items[bucket];
        timeline->longest[bucket] = steps->bucket_longest.items[bucket];
        timeline->steps[bucket] = tt_min(timeline->width, measured - bucket * timeline->width);
    }
    if (steps->sampled == 0) {
        return;
    }
    fill_moments(in, (tt_series){.region = TT_NONE, .mean = steps->mean, .deviation = steps->deviation});
    TT_EACH (const tt_series, series, steps->series) {
        fill_moments(in, *series);
    }
    series_list list = split_self_and_mpi(arena, merge, steps);
    fill_sample(arena, merge, profile, &list);
    fill_slowest(arena, merge, profile, &list);
}

static void add_timeline(tt_timeline *into, const tt_timeline *from)
{
    for (int64_t i = 0; from->width > 0 && i < TT_TIMELINE_BUCKETS; i++) {
        int64_t bucket = i / (into->width / from->width);
        into->totals[bucket] = tt_sum(into->totals[bucket], from->totals[i]);
        into->steps[bucket] = tt_sum(into->steps[bucket], from->steps[i]);
        into->longest[bucket] = tt_max(into->longest[bucket], from->longest[i]);
    }
}

void tt_merge_combine_steps(tt_arena *arena, tt_merge *into, const tt_merge *from)
{
    if (from->run.timeline.width == 0) {
        return;
    }
    into->run.steps = tt_max(into->run.steps, from->run.steps);
    into->run.loop_steps = tt_max(into->run.loop_steps, from->run.loop_steps);
    into->run.loop_time = tt_max(into->run.loop_time, from->run.loop_time);
    tt_timeline both = {.width = tt_max(into->run.timeline.width, from->run.timeline.width)};
    add_timeline(&both, &into->run.timeline);
    add_timeline(&both, &from->run.timeline);
    into->run.timeline = both;

    tt_cells_combine(arena, &into->step_work, &from->step_work, TT_SAMPLED_STEPS);
    tt_cells_combine(arena, &into->step_self, &from->step_self, TT_SAMPLED_STEPS);
    TT_EACH (const tt_slow_entry, entry, from->slow_entries) {
        *TT_PUSH(arena, &into->slow_entries) = *entry;
    }
    rank_entries(into);
}
