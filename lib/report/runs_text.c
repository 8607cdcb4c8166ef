#include "report/runs_reports.h"

#include "analysis/differences.h"
#include "base/text.h"
#include "base/units.h"
#include "report/text.h"

const char *tt_basis_word(tt_basis basis)
{
    static const char *const words[] = {[TT_PER_RUN] = "run", [TT_PER_STEP] = "step", [TT_PER_CALL] = "call"};
    return words[basis];
}

void tt_write_run_line(tt_out *out, const char *role, const char *label, const tt_summary *run)
{
    tt_arena *arena = out->arena;
    tt_out line = tt_out_to_memory(arena);
    tt_out_printf(&line, "%s: %s on %s", label, run->run.program, tt_counted(arena, run->run.ranks, "rank"));
    if (tt_threads_of_a_rank(run) > 1) {
        tt_out_printf(&line, " x %s", tt_counted(arena, tt_threads_of_a_rank(run), "thread"));
    }
    if (tt_step_count(run) > 0) {
        tt_out_printf(&line, ", %s", tt_counted(arena, tt_step_count(run), "step"));
    }
    tt_out_printf(&line, ", %s", tt_duration(tt_summary_elapsed(run)).text);
    if (run->throughput) {
        tt_out_printf(&line, ", %s SYPD, %s CHSY", tt_throughput_figure(arena, run->throughput->sypd),
                      tt_throughput_figure(arena, run->throughput->chsy));
    }
    if (tt_finding_of_kind(run, TT_FINDING_INCOMPLETE)) {
        tt_out_text(&line, "; INCOMPLETE: it was cut short, or ranks are missing");
    }
    tt_write_head_line(out, role, tt_out_string(&line));
}

/* Runs in a row that have one value share it: "O2 in a, b; O3 in c". */
static const char *difference_text(tt_arena *arena, const tt_difference *difference, int64_t run_count,
                                   char *const *labels)
{
    tt_out text = tt_out_to_memory(arena);
    tt_out_printf(&text, "%s:", difference->key);
    const char *previous = NULL;
    for (int64_t run = 0; run < run_count; run++) {
        const char *value = difference->values[run];
        if (value && previous && strcmp(value, previous) == 0) {
            tt_out_printf(&text, ", %s", labels[run]);
        } else if (value) {
            tt_out_printf(&text, "%s %s in %s", previous ? ";" : "", *value ? value : "none", labels[run]);
            previous = value;
        }
    }
    return tt_out_string(&text);
}

void tt_write_differences(tt_out *out, const tt_alignment *alignment, const tt_runs_report *report,
                          bool of_other_sizes)
{
    tt_differences differences = tt_differences_of(out->arena, alignment, of_other_sizes);
    TT_EACH (const tt_difference, difference, differences) {
        tt_write_head_line(out, difference == differences.items ? "Differs" : "",
                           difference_text(out->arena, difference, alignment->run_count, report->labels));
    }
}

void tt_write_warnings(tt_out *out, const tt_runs_report *report)
{
    tt_out_char(out, '\n');
    TT_EACH (const tt_warning, warning, report->warnings) {
        tt_out_printf(out, "%s %s\n", tt_paint(out->arena, report->style, TT_INK_DOUBTFUL, "Warning:"),
                      tt_printable(out->arena, warning->text));
    }
}

int64_t tt_mark_ancestors(const tt_alignment *alignment, bool *marked)
{
    int64_t unmarked = 0;
    for (int64_t path = alignment->paths.count - 1; path > 0; path--) {
        if (marked[path]) {
            marked[alignment->paths.items[path].parent] = true;
        } else {
            unmarked++;
        }
    }
    marked[0] = true;
    return unmarked;
}
