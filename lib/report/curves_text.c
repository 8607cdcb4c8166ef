/* The curves of a coupled job's components, and the advice from them. */
#include "base/text.h"
#include "report/runs_reports.h"
#include "report/text.h"

static const char *points_of(tt_arena *arena, const tt_fitted_group *group, int64_t run_count)
{
    tt_out text = tt_out_to_memory(arena);
    for (int64_t run = 0; run < run_count; run++) {
        const tt_rank_group *measured = group->runs[run];
        if (measured) {
            tt_out_printf(&text, "%s%s on %s", text.used > 0 ? ", " : "", tt_duration(measured->busy).text,
                          text.used > 0 ? tt_exact(measured->ranks).text
                                        : tt_counted(arena, measured->ranks, "rank"));
        }
    }
    return tt_out_string(&text);
}

static const char *curve_text(tt_arena *arena, const tt_curves *curves, int place, int64_t run_count)
{
    const tt_fitted_group *group = &curves->groups[place];
    const tt_cost_curve *curve = &curves->model.curves[place];
    const char *divided = tt_format(arena, "%s / ranks", tt_duration(tt_round(curve->divided)).text);
    if (!group->is_fitted) {
        return tt_format(arena, "%s is taken to be busy for %s, as its ranks never changed: %s", group->name,
                         divided, points_of(arena, group, run_count));
    }
    return tt_format(arena, "%s is busy for %s + %s, from %s", group->name,
                     tt_duration(tt_round(curve->fixed)).text, divided, points_of(arena, group, run_count));
}

void tt_write_curves(tt_out *out, const tt_scaling *scaling, const tt_runs_report *report)
{
    tt_arena *arena = out->arena;
    const tt_curves *curves = scaling->curves;
    tt_out_char(out, '\n');
    if (curves->problem) {
        tt_write_head_line(out, "Curves", tt_format(arena, "None were fitted: %s.", curves->problem));
        return;
    }
    for (int i = 0; i < curves->model.count; i++) {
        tt_write_head_line(out, i == 0 ? "Curves" : "",
                           curve_text(arena, curves, i, scaling->alignment.run_count));
    }
    tt_write_head_line(
        out, "The job",
        tt_format(
            arena,
            "lasts as long as the slowest, %s of the others' time and %s more; that is within %s of each run",
            tt_percent(curves->model.in_turn).text, tt_duration(tt_round(curves->model.fixed)).text,
            tt_percent(curves->worst_miss).text));
    tt_write_head_line(out, "Advice",
                       tt_format(arena, "For the %s of %s: %s",
                                 tt_counted(arena, curves->advised->run.ranks, "rank"),
                                 report->labels[curves->base], curves->advised->coupling->advice));
}
