/* compare and scaling for scripts. docs/command.md lists the keys. */
#include "analysis/differences.h"
#include "base/text.h"
#include "report/runs_reports.h"

#include <inttypes.h>

enum {
    FORMAT_VERSION = 1
};

/* These each write a comma, a key and a value. */

static void put_text(tt_out *out, const char *key, const char *text)
{
    tt_out_printf(out, ",\"%s\":", key);
    tt_out_json_string(out, tt_valid_utf8(out->arena, text));
}

static void put_integer(tt_out *out, const char *key, int64_t value)
{
    tt_out_printf(out, ",\"%s\":%" PRId64, key, value);
}

static void put_time(tt_out *out, const char *key, double nanoseconds)
{
    put_integer(out, key, tt_round(nanoseconds));
}

static void put_ratio(tt_out *out, const char *key, double ratio)
{
    tt_out_printf(out, ",\"%s\":%.4f", key, ratio);
}

static void put_flag(tt_out *out, const char *key, bool flag)
{
    tt_out_printf(out, ",\"%s\":%s", key, flag ? "true" : "false");
}

static void put_index(tt_out *out, const char *key, int64_t index)
{
    tt_out_printf(out, ",\"%s\":%s", key,
                  index == TT_NONE ? "null" : tt_format(out->arena, "%" PRId64, index));
}

static void put_indices(tt_out *out, const char *key, const tt_integers *indices)
{
    tt_out_printf(out, ",\"%s\":[", key);
    TT_EACH (const int64_t, index, *indices) {
        tt_out_printf(out, "%s%" PRId64, index == indices->items ? "" : ",", *index);
    }
    tt_out_char(out, ']');
}

/* Starts an object of a list, with its first key. */
static void open_item(tt_out *out, int64_t place, const char *key, const char *text)
{
    tt_out_printf(out, "%s\n{\"%s\":", place > 0 ? "," : "", key);
    tt_out_json_string(out, tt_valid_utf8(out->arena, text));
}

static void write_head(tt_out *out, const char *format, const tt_alignment *alignment,
                       const tt_runs_report *report)
{
    tt_out_printf(out, "{\"format\":\"%s\",\"version\":%d,\"runs\":[", format, FORMAT_VERSION);
    for (int64_t i = 0; i < alignment->run_count; i++) {
        const tt_summary *run = alignment->runs[i];
        open_item(out, i, "path", report->labels[i]);
        put_text(out, "id", run->run.id);
        put_text(out, "program", run->run.program);
        put_integer(out, "ranks", run->run.ranks);
        put_integer(out, "threads", tt_threads_of_a_rank(run));
        put_integer(out, "steps", tt_step_count(run));
        put_integer(out, "elapsed_ns", tt_summary_elapsed(run));
        put_flag(out, "complete", !tt_finding_of_kind(run, TT_FINDING_INCOMPLETE));
        if (run->throughput) {
            tt_out_printf(out, ",\"throughput\":{\"sypd\":%.17g,\"chsy\":%.17g}", run->throughput->sypd,
                          run->throughput->chsy);
        }
        tt_out_char(out, '}');
    }
    tt_out_text(out, "],\"warnings\":[");
    TT_EACH (const tt_warning, warning, report->warnings) {
        open_item(out, warning - report->warnings.items, "kind", warning->kind);
        put_integer(out, "run", warning->run);
        put_text(out, "text", warning->text);
        tt_out_char(out, '}');
    }
    tt_out_char(out, ']');
}

static void put_differences(tt_out *out, const tt_alignment *alignment, bool of_other_sizes)
{
    tt_differences differences = tt_differences_of(out->arena, alignment, of_other_sizes);
    tt_out_text(out, ",\"differences\":[");
    TT_EACH (const tt_difference, difference, differences) {
        open_item(out, difference - differences.items, "key", difference->key);
        for (int64_t run = 0; run < alignment->run_count; run++) {
            tt_out_text(out, run > 0 ? "," : ",\"values\":[");
            if (difference->values[run]) {
                tt_out_json_string(out, difference->values[run]);
            } else {
                tt_out_text(out, "null");
            }
        }
        tt_out_text(out, "]}");
    }
    tt_out_char(out, ']');
}

static void open_region(tt_out *out, const tt_alignment *alignment, int64_t index)
{
    const tt_aligned_path *path = &alignment->paths.items[index];
    open_item(out, index, "name", path->name);
    put_index(out, "parent", path->parent);
    put_text(out, "path", tt_aligned_path_name(out->arena, alignment, index));
    put_text(out, "per", tt_basis_word(path->basis));
}

static void put_change(tt_out *out, const tt_change *change)
{
    static const char *const verdicts[] = {
        [TT_VERDICT_SAME] = "same",
        [TT_VERDICT_NOISY] = "within-noise",
        [TT_VERDICT_SLIGHT] = "little-at-stake",
        [TT_VERDICT_OUTWEIGHED] = "outweighed",
        [TT_VERDICT_FASTER] = "faster",
        [TT_VERDICT_SLOWER] = "slower",
        [TT_VERDICT_WAITS] = "waits-longer",
        [TT_VERDICT_SEEMS_TO_WAIT] = "seems-to-wait",
        [TT_VERDICT_NEW] = "new",
        [TT_VERDICT_GONE] = "gone",
    };
    if (change->verdict != TT_VERDICT_NEW) {
        put_time(out, "base_ns", change->before);
    }
    if (change->verdict != TT_VERDICT_GONE) {
        put_time(out, "new_ns", change->after);
    }
    if (tt_is_in_both(change)) {
        put_time(out, "noise_ns", change->noise);
        put_flag(out, "noise_assumed", change->noise_is_assumed);
    }
    put_time(out, "stake_ns", change->stake);
    put_text(out, "verdict",
             tt_is_in_both(change) && !change->matters ? "below-floor" : verdicts[change->verdict]);
}

static void put_times_by_run(tt_out *out, const tt_alignment *alignment, int64_t path)
{
    for (int64_t run = 0; run < alignment->run_count; run++) {
        const tt_measure *measure = &alignment->paths.items[path].runs[run];
        tt_out_text(out, run > 0 ? "," : ",\"runs_ns\":[");
        tt_out_text(out, measure->present ? tt_exact(tt_round(measure->time)).text : "null");
    }
    tt_out_char(out, ']');
}

void tt_write_comparison_json(tt_out *out, const tt_comparison *comparison, const tt_runs_report *report)
{
    write_head(out, "ticktree-compare", &comparison->alignment, report);
    put_differences(out, &comparison->alignment, false);
    put_ratio(out, "threshold", comparison->rules.threshold);
    put_integer(out, "floor_ns", comparison->floor);
    put_flag(out, "regression", comparison->responsible.count > 0);
    put_time(out, "stake_ns", comparison->run_stake);
    put_indices(out, "responsible", &comparison->responsible);
    put_indices(out, "undecided", &comparison->undecided);
    tt_out_text(out, ",\"regions\":[");
    for (int64_t i = 0; i < comparison->alignment.paths.count; i++) {
        open_region(out, &comparison->alignment, i);
        put_change(out, &comparison->changes[i]);
        put_times_by_run(out, &comparison->alignment, i);
        tt_out_char(out, '}');
    }
    tt_out_text(out, "]}\n");
}

static void write_speedup(tt_out *out, const tt_measure *measure, const tt_speedup *speedup)
{
    if (!measure->present) {
        tt_out_text(out, "null");
        return;
    }
    tt_out_printf(out, "{\"ns\":%" PRId64, tt_round(measure->time));
    if (speedup->known) {
        put_ratio(out, "speedup", speedup->speedup);
        put_ratio(out, "efficiency", speedup->efficiency);
        put_time(out, "lost_ns", speedup->lost);
    }
    tt_out_char(out, '}');
}

static void put_row(tt_out *out, const tt_scaling_row *row, int64_t run_count)
{
    put_flag(out, "from_nothing", row->grows_from_nothing);
    put_index(out, "stops_at", row->stops_at);
    tt_out_text(out, ",\"runs\":[");
    for (int64_t run = 0; run < run_count; run++) {
        tt_out_text(out, run > 0 ? "," : "");
        write_speedup(out, &row->measures[run], &row->speedups[run]);
    }
    tt_out_text(out, "]}");
}

static void put_curve(tt_out *out, const tt_curves *curves, const tt_component *component)
{
    tt_working_groups working = tt_working_groups_of(curves->advised);
    for (int i = 0; i < working.count; i++) {
        if (working.first_components[i]->group == component->group) {
            put_time(out, "fixed_ns", curves->model.curves[i].fixed);
            put_time(out, "divided_ns", curves->model.curves[i].divided);
            put_flag(out, "fitted", curves->groups[i].is_fitted);
        }
    }
}

static void put_curves(tt_out *out, const tt_curves *curves)
{
    if (curves->problem) {
        put_text(out, "no_curves", curves->problem);
        return;
    }
    const tt_summary *advised = curves->advised;
    tt_out_text(out, ",\"components\":[");
    TT_EACH (const tt_component, component, advised->components) {
        open_item(out, component - advised->components.items, "name", component->name);
        put_integer(out, "ranks", component->ranks);
        put_integer(out, "suggested_ranks", component->suggested_ranks);
        put_curve(out, curves, component);
        tt_out_char(out, '}');
    }
    tt_out_printf(out, "],\"coupling\":{\"run\":%" PRId64, curves->base);
    put_integer(out, "predicted_ns", advised->coupling->predicted);
    put_ratio(out, "in_turn", curves->model.in_turn);
    put_time(out, "fixed_ns", curves->model.fixed);
    put_ratio(out, "worst_miss", curves->worst_miss);
    put_text(out, "advice", advised->coupling->advice);
    tt_out_char(out, '}');
}

void tt_write_scaling_json(tt_out *out, const tt_scaling *scaling, const tt_runs_report *report)
{
    const tt_alignment *alignment = &scaling->alignment;
    write_head(out, "ticktree-scaling", alignment, report);
    put_differences(out, alignment, true);
    put_flag(out, "weak", scaling->rules.weak);
    put_ratio(out, "least_efficiency", scaling->rules.efficiency);
    put_index(out, "first_to_stop", scaling->first_to_stop);
    put_index(out, "costliest", scaling->costliest);
    if (scaling->curves) {
        put_curves(out, scaling->curves);
    }
    if (scaling->outside_mpi) {
        tt_out_printf(out, ",\"outside_mpi\":{\"per\":\"%s\"",
                      tt_basis_word(alignment->paths.items[0].basis));
        put_row(out, scaling->outside_mpi, alignment->run_count);
    }
    tt_out_text(out, ",\"regions\":[");
    for (int64_t i = 0; i < alignment->paths.count; i++) {
        open_region(out, alignment, i);
        put_row(out, &scaling->rows[i], alignment->run_count);
    }
    tt_out_text(out, "]}\n");
}
