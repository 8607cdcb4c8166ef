#include "analysis/scaling.h"

#include "analysis/likeness.h"

static void scale_path(tt_scaling *scaling, int64_t path, const int64_t *floors)
{
    const tt_alignment *alignment = &scaling->alignment;
    const tt_measure *measures = alignment->paths.items[path].runs;
    int64_t first = TT_NONE;
    scaling->stops_at[path] = TT_NONE;
    for (int64_t run = 0; run < alignment->run_count; run++) {
        const tt_measure *measure = &measures[run];
        if (measure->time <= 0) {
            continue;
        }
        first = first == TT_NONE ? run : first;
        double growth = tt_job_size(alignment->runs[run]) / tt_job_size(alignment->runs[first]);
        double ideal = measures[first].time / (scaling->rules.weak ? 1 : growth);
        tt_speedup *speedup = &scaling->speedups[path][run];
        *speedup = (tt_speedup){
            .known = true,
            .matters = measure->time * measure->units >= (double)floors[run],
            .speedup = ideal / measure->time * growth,
            .efficiency = ideal / measure->time,
            .lost = (measure->time - ideal) * measure->units,
        };
        bool stopped = speedup->matters && speedup->efficiency < scaling->rules.efficiency;
        if (stopped && scaling->stops_at[path] == TT_NONE) {
            scaling->stops_at[path] = run;
        }
    }
}

/* Of the regions that stop in the smallest run where any does, the one that loses most time beyond what
 * those under it lose. */
static int64_t find_first_to_stop(tt_arena *arena, const tt_scaling *scaling)
{
    int64_t count = scaling->alignment.paths.count;
    int64_t run = INT64_MAX;
    for (int64_t path = 0; path < count; path++) {
        run = scaling->stops_at[path] == TT_NONE ? run : tt_min(run, scaling->stops_at[path]);
    }
    double *explained = TT_NEW(arena, double, count);
    int64_t first = TT_NONE;
    double most = 0;
    for (int64_t path = count - 1; path >= 0; path--) {
        double passed_up = explained[path];
        if (scaling->stops_at[path] == run) {
            passed_up = scaling->speedups[path][run].lost;
            double own = passed_up - explained[path];
            if (first == TT_NONE || own > most) {
                first = path;
                most = own;
            }
        }
        if (path > 0) {
            explained[scaling->alignment.paths.items[path].parent] += passed_up;
        }
    }
    return first;
}

tt_scaling tt_scale(tt_arena *arena, const tt_summary *const *runs, int64_t run_count, tt_scaling_rules rules)
{
    tt_scaling scaling = {.alignment = tt_align(arena, runs, run_count), .rules = rules};
    int64_t *floors = TT_NEW(arena, int64_t, run_count);
    for (int64_t run = 0; run < run_count; run++) {
        floors[run] = tt_amount_time(rules.floor, tt_summary_elapsed(runs[run]));
    }
    int64_t count = scaling.alignment.paths.count;
    scaling.speedups = TT_NEW(arena, tt_speedup *, count);
    scaling.stops_at = TT_NEW(arena, int64_t, count);
    for (int64_t path = 0; path < count; path++) {
        scaling.speedups[path] = TT_NEW(arena, tt_speedup, run_count);
        scale_path(&scaling, path, floors);
    }
    scaling.first_to_stop = find_first_to_stop(arena, &scaling);
    return scaling;
}
