#include "analysis/align.h"

#include <math.h>

#define WHOLE_RUN "the whole run"

static const double most_step_deviation = 0.9; /* of the mean; it is 1 for a region in every other step */

int64_t tt_step_count(const tt_summary *run)
{
    return run->steps ? run->steps->count : 0;
}

int64_t tt_measured_steps(const tt_summary *run)
{
    return tt_max(tt_step_count(run) - TT_FIRST_MEASURED_STEP + 1, 0);
}

const char *tt_aligned_path_name(tt_arena *arena, const tt_alignment *alignment, int64_t path)
{
    if (path == 0) {
        return WHOLE_RUN;
    }
    /* The whole run is no part of a path's name, so the chain is copied without it. */
    int64_t length = alignment->paths.items[path].depth + 1;
    tt_region *chain = TT_NEW(arena, tt_region, length);
    for (int64_t link = length - 1; link >= 0; link--) {
        chain[link] = (tt_region){.name = alignment->paths.items[path].name, .parent = link - 1};
        path = alignment->paths.items[path].parent;
    }
    return tt_join_path(arena, chain, sizeof *chain, length - 1);
}

static double calls_on_a_thread(const tt_summary_region *region)
{
    double threads = (double)tt_max(region->ranks, 1) * (double)tt_max(region->threads, 1);
    return fmax(((double)region->calls + (double)region->open) / threads, 1);
}

static double largest(const tt_summary_region *region, tt_metric metric)
{
    return region->stats[metric] ? (double)region->stats[metric]->max : 0;
}

/* A region that runs in at most half of the steps has a deviation as large as its mean. That is its
 * schedule and not noise, and its time per step depends on where the run happened to end. */
static bool is_in_most_steps(const tt_summary *run, const tt_summary_region *region)
{
    if (!region->stats[TT_STEP_MEAN] || !region->stats[TT_STEP_DEVIATION] || tt_measured_steps(run) == 0) {
        return false;
    }
    return calls_on_a_thread(region) >= (double)tt_measured_steps(run) ||
           largest(region, TT_STEP_DEVIATION) < most_step_deviation * largest(region, TT_STEP_MEAN);
}

static tt_measure measure_region(const tt_summary *run, const tt_summary_region *region, tt_basis basis)
{
    tt_measure measure = {.present = true, .region = region, .units = 1, .calls = calls_on_a_thread(region)};
    if (basis == TT_PER_STEP) {
        bool whole = region == &run->whole;
        measure.deviation = whole ? (double)run->steps->deviation : largest(region, TT_STEP_DEVIATION);
        measure.time = whole ? (double)run->steps->mean : largest(region, TT_STEP_MEAN);
        measure.units = (double)tt_step_count(run);
    } else {
        measure.units = basis == TT_PER_CALL ? measure.calls : 1;
        measure.time = largest(region, TT_WALL) / measure.units;
        measure.deviation = largest(region, TT_CALL_DEVIATION);
    }
    measure.work = (double)tt_work_of(region)->max / measure.units;
    measure.wait = largest(region, TT_WAIT) / measure.units;
    measure.quickest = (double)region->shortest_call * measure.calls / measure.units;
    return measure;
}

/* Fills in the paths, and returns each one's region, or null, in each run. */
static const tt_summary_region **unite_paths(tt_arena *arena, tt_alignment *alignment)
{
    tt_paths united = {0};
    tt_paths_add(arena, &united, TT_NONE, WHOLE_RUN);
    int64_t **places = TT_NEW(arena, int64_t *, alignment->run_count);
    for (int64_t run = 0; run < alignment->run_count; run++) {
        const tt_summary *summary = alignment->runs[run];
        places[run] = TT_NEW(arena, int64_t, summary->regions.count);
        for (int64_t i = 0; i < summary->regions.count; i++) {
            const tt_summary_region *region = &summary->regions.items[i];
            int64_t parent = region->parent == TT_NONE ? 0 : places[run][region->parent];
            places[run][i] = tt_paths_add(arena, &united, parent, region->name);
        }
    }

    int64_t count = united.list.count;
    int64_t *parents = TT_NEW(arena, int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        parents[i] = united.list.items[i].parent;
    }
    const int64_t *order = tt_depth_first(arena, parents, NULL, count);
    int64_t *position = TT_NEW(arena, int64_t, count);
    TT_RESERVE(arena, &alignment->paths, count);
    for (int64_t i = 0; i < count; i++) {
        position[order[i]] = i;
        tt_aligned_path *path = TT_PUSH(arena, &alignment->paths);
        path->name = united.list.items[order[i]].name;
        path->parent = i == 0 ? TT_NONE : position[parents[order[i]]];
        path->depth = path->parent > 0 ? alignment->paths.items[path->parent].depth + 1 : 0;
    }

    const tt_summary_region **regions =
        TT_NEW(arena, const tt_summary_region *, count * alignment->run_count);
    for (int64_t run = 0; run < alignment->run_count; run++) {
        const tt_summary *summary = alignment->runs[run];
        regions[run] = &summary->whole;
        for (int64_t i = 0; i < summary->regions.count; i++) {
            regions[position[places[run][i]] * alignment->run_count + run] = &summary->regions.items[i];
        }
    }
    return regions;
}

/* Returns whether every run has measured steps. */
static bool check_steps(tt_alignment *alignment)
{
    int64_t fewest = INT64_MAX;
    int64_t most = 0;
    for (int64_t run = 0; run < alignment->run_count; run++) {
        fewest = tt_min(fewest, tt_step_count(alignment->runs[run]));
        most = tt_max(most, tt_step_count(alignment->runs[run]));
    }
    alignment->steps_differ = fewest > 0 && fewest != most;
    if (alignment->steps_differ && fewest < TT_FIRST_MEASURED_STEP) {
        alignment->problem = "a run of one step cannot be set beside a longer one, as the first step is not "
                             "timed apart from the start-up";
    }
    return fewest >= TT_FIRST_MEASURED_STEP;
}

tt_alignment tt_align(tt_arena *arena, const tt_summary *const *runs, int64_t run_count)
{
    tt_alignment alignment = {.runs = runs, .run_count = run_count};
    alignment.has_steps = check_steps(&alignment);
    const tt_summary_region **all_regions = unite_paths(arena, &alignment);
    bool *holds_steps = TT_NEW(arena, bool, alignment.paths.count);

    for (int64_t i = alignment.paths.count - 1; i >= 0; i--) {
        tt_aligned_path *path = &alignment.paths.items[i];
        const tt_summary_region **regions = all_regions + i * run_count;
        bool per_step = alignment.has_steps;
        for (int64_t run = 0; run < run_count && i > 0; run++) {
            if (regions[run] && !(holds_steps[i] && regions[run]->stats[TT_STEP_MEAN])) {
                per_step = per_step && is_in_most_steps(runs[run], regions[run]);
            }
        }
        path->basis = alignment.steps_differ ? TT_PER_CALL : TT_PER_RUN;
        if (per_step) {
            path->basis = TT_PER_STEP;
            holds_steps[tt_max(path->parent, 0)] = true;
        }
        path->runs = TT_NEW(arena, tt_measure, run_count);
        for (int64_t run = 0; run < run_count; run++) {
            if (regions[run]) {
                path->runs[run] = measure_region(runs[run], regions[run], path->basis);
            }
        }
    }
    return alignment;
}

void tt_align_elapsed_times(tt_alignment *alignment)
{
    if (alignment->steps_differ) {
        return;
    }
    tt_aligned_path *whole = &alignment->paths.items[0];
    whole->basis = TT_PER_RUN;
    for (int64_t run = 0; run < alignment->run_count; run++) {
        whole->runs[run] = measure_region(alignment->runs[run], &alignment->runs[run]->whole, TT_PER_RUN);
    }
}

int64_t tt_end_of_subtree(const tt_alignment *alignment, int64_t path)
{
    int64_t end = path + 1;
    while (end < alignment->paths.count && alignment->paths.items[end].parent >= path) {
        end++;
    }
    return end;
}
