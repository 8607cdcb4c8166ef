#include "analysis/scaling.h"

#include "analysis/likeness.h"

/* The total of a run that was cut short says nothing of its speed. */
static bool tells_speed(const tt_summary *run, tt_basis basis)
{
    return basis != TT_PER_RUN || !tt_finding_of_kind(run, TT_FINDING_INCOMPLETE);
}

/* A region of a coupled job has only its component's ranks. */
static double size_behind(const tt_summary *run, const tt_summary_region *region)
{
    for (; run->components.count > 0 && region != &run->whole; region = tt_summary_at(run, region->parent)) {
        TT_EACH (const tt_component, component, run->components) {
            if (tt_summary_at(run, component->region) == region) {
                int64_t threads = *component->folder ? component->threads : tt_threads_of_a_rank(run);
                return (double)component->ranks * (double)tt_max(threads, 1);
            }
        }
    }
    return tt_job_size(run);
}

static tt_scaling_row scale_row(tt_arena *arena, const tt_scaling *scaling, const tt_measure *measures,
                                tt_basis basis, bool from_nothing)
{
    const tt_alignment *alignment = &scaling->alignment;
    tt_scaling_row row = {measures, TT_NEW(arena, tt_speedup, alignment->run_count), from_nothing, TT_NONE};
    int64_t first = TT_NONE;
    for (int64_t run = 0; run < alignment->run_count; run++) {
        const tt_measure *measure = &measures[run];
        if (measure->time <= 0 || !tells_speed(alignment->runs[run], basis)) {
            continue;
        }
        first = first == TT_NONE ? run : first;
        double growth = size_behind(alignment->runs[run], measure->region) /
                        size_behind(alignment->runs[first], measures[first].region);
        double ideal = from_nothing ? 0 : measures[first].time / (scaling->rules.weak ? 1 : growth);
        int64_t floor = tt_amount_time(scaling->rules.floor, tt_summary_elapsed(alignment->runs[run]));
        tt_speedup *speedup = &row.speedups[run];
        *speedup = (tt_speedup){
            .known = true,
            .matters = measure->time * measure->units >= (double)floor,
            .speedup = ideal / measure->time * growth,
            .efficiency = ideal / measure->time,
            .lost = (measure->time - ideal) * measure->units,
        };
        speedup->has_stopped = speedup->matters && speedup->efficiency < scaling->rules.efficiency;
        if (speedup->has_stopped && row.stops_at == TT_NONE) {
            row.stops_at = run;
        }
    }
    return row;
}

/* A region that the smallest run lacks is new cost if its parent loses about as much. Otherwise it is a new
 * timer round old work. */
static bool grows_from_nothing(const tt_scaling *scaling, const tt_aligned_path *path)
{
    const tt_alignment *alignment = &scaling->alignment;
    int64_t smallest = 0;
    while (smallest < alignment->run_count - 1 && !tells_speed(alignment->runs[smallest], path->basis)) {
        smallest++;
    }
    if (path->parent == TT_NONE || path->runs[smallest].time > 0) {
        return false;
    }
    for (int64_t run = smallest + 1; run < alignment->run_count; run++) {
        double time = path->runs[run].time * path->runs[run].units;
        if (time > 0 && scaling->rows[path->parent].speedups[run].lost >= time / 2) {
            return true;
        }
    }
    return false;
}

/* As a mean over all ranks, which unlike the slowest rank's times add up. */
static double time_outside_mpi(const tt_summary *run, tt_basis basis)
{
    if (basis != TT_PER_STEP || !run->whole.stats[TT_STEP_MEAN]) {
        return (double)tt_work_of(&run->whole)->mean;
    }
    double time = (double)run->whole.stats[TT_STEP_MEAN]->mean;
    TT_EACH (const tt_summary_region, region, run->regions) {
        if (tt_is_mpi(region->kind) && !tt_is_mpi(tt_summary_at(run, region->parent)->kind) &&
            region->stats[TT_STEP_MEAN]) {
            time -= (double)region->stats[TT_STEP_MEAN]->mean * tt_ratio(region->ranks, run->whole.ranks);
        }
    }
    return time;
}

/* Null unless each run of several ranks had the MPI wrappers, and there is such a run. */
static tt_scaling_row *scale_outside_mpi(tt_arena *arena, const tt_scaling *scaling)
{
    const tt_alignment *alignment = &scaling->alignment;
    const tt_aligned_path *whole = &alignment->paths.items[0];
    tt_measure *measures = TT_NEW(arena, tt_measure, alignment->run_count);
    bool any_is_wrapped = false;
    for (int64_t i = 0; i < alignment->run_count; i++) {
        const tt_summary *run = alignment->runs[i];
        if (run->whole.stats[TT_MPI] || run->run.ranks == 1) {
            measures[i] = whole->runs[i];
            measures[i].time = time_outside_mpi(run, whole->basis);
        } else if (!tt_finding_of_kind(run, TT_FINDING_INCOMPLETE)) {
            return NULL;
        }
        any_is_wrapped = any_is_wrapped || run->whole.stats[TT_MPI];
    }
    tt_scaling_row *row = TT_NEW(arena, tt_scaling_row, 1);
    *row = scale_row(arena, scaling, measures, whole->basis, false);
    return any_is_wrapped ? row : NULL;
}

/* Of the regions that have stopped in the run, the one that loses most time beyond what those under it lose.
 */
static int64_t find_costliest(tt_arena *arena, const tt_scaling *scaling, int64_t run)
{
    int64_t count = scaling->alignment.paths.count;
    double *explained = TT_NEW(arena, double, count);
    int64_t costliest = TT_NONE;
    double most = 0;
    for (int64_t path = count - 1; path >= 0; path--) {
        const tt_speedup *speedup = &scaling->rows[path].speedups[run];
        double passed_up = speedup->has_stopped ? speedup->lost : explained[path];
        double own = passed_up - explained[path];
        if (speedup->has_stopped && (costliest == TT_NONE || own > most)) {
            costliest = path;
            most = own;
        }
        if (path > 0) {
            explained[scaling->alignment.paths.items[path].parent] += passed_up;
        }
    }
    return costliest;
}

tt_scaling tt_scale(tt_arena *arena, const tt_summary *const *runs, int64_t run_count, tt_scaling_rules rules)
{
    tt_scaling scaling = {.alignment = tt_align(arena, runs, run_count), .rules = rules};
    scaling.rows = TT_NEW(arena, tt_scaling_row, scaling.alignment.paths.count);
    for (int64_t i = 0; i < scaling.alignment.paths.count; i++) {
        const tt_aligned_path *path = &scaling.alignment.paths.items[i];
        scaling.rows[i] =
            scale_row(arena, &scaling, path->runs, path->basis, grows_from_nothing(&scaling, path));
    }
    scaling.outside_mpi = scale_outside_mpi(arena, &scaling);
    scaling.first_to_stop = TT_NONE;
    for (int64_t run = 0; run < run_count && scaling.first_to_stop == TT_NONE; run++) {
        scaling.first_to_stop = find_costliest(arena, &scaling, run);
    }
    scaling.costliest = find_costliest(arena, &scaling, run_count - 1);
    scaling.curves = rules.weak ? NULL : tt_fit_curves(arena, runs, run_count);
    return scaling;
}
