#include "base/text.h"
#include "report/phrases.h"
#include "report/runs_reports.h"
#include "report/table.h"
#include "report/text.h"

enum {
    RUNS_IN_A_TABLE = 4 /* beside the smallest */
};

static const char *size_text(tt_arena *arena, const tt_summary *run)
{
    if (tt_threads_of_a_rank(run) > 1) {
        return tt_format(arena, "%s x %s", tt_exact(run->run.ranks).text,
                         tt_exact(tt_threads_of_a_rank(run)).text);
    }
    return tt_counted(arena, run->run.ranks, "rank");
}

/* One table, for the runs from `first` to before `end`. */
typedef struct {
    tt_table table;
    const tt_scaling *scaling;
    int64_t first;
    int64_t end;
    tt_style style;
} sheet;

static const char *speedup_cell(const sheet *page, const tt_scaling_row *row, int64_t run)
{
    tt_arena *arena = page->table.cells.arena;
    const tt_speedup *speedup = &row->speedups[run];
    if (!speedup->known) {
        return "-";
    }
    const char *text = row->grows_from_nothing
                           ? tt_format(arena, "+%s", tt_duration(tt_round(row->measures[run].time)).text)
                           : tt_format(arena, "%.2fx %3.0f%%", speedup->speedup, 100 * speedup->efficiency);
    return tt_paint(arena, page->style, speedup->has_stopped ? TT_INK_BAD : TT_INK_NONE, text);
}

static void add_row(sheet *page, const tt_aligned_path *path, const tt_scaling_row *row)
{
    tt_table *table = &page->table;
    tt_table_row(table, path->depth, path->name, "");
    tt_table_cell(table, tt_basis_word(path->basis));
    tt_table_cell(table, row->measures[0].present ? tt_duration(tt_round(row->measures[0].time)).text : "-");
    for (int64_t run = page->first; run < page->end; run++) {
        tt_table_cell(table, speedup_cell(page, row, run));
    }
    if (row->stops_at >= page->first && row->stops_at < page->end) {
        tt_table_cell(table, size_text(table->cells.arena, page->scaling->alignment.runs[row->stops_at]));
    }
}

static void write_table(tt_out *out, const tt_scaling *scaling, const bool *shown, int64_t first, int64_t end,
                        tt_style style)
{
    tt_arena *arena = out->arena;
    const tt_alignment *alignment = &scaling->alignment;
    const char *headings[RUNS_IN_A_TABLE + 5] = {"Speed-up and efficiency", "per",
                                                 size_text(arena, alignment->runs[0])};
    for (int64_t run = first; run < end; run++) {
        headings[3 + run - first] = size_text(arena, alignment->runs[run]);
    }
    headings[3 + end - first] = "stops at";

    sheet page = {tt_table_new(arena, headings), scaling, first, end, style};
    for (int64_t i = 0; i < alignment->paths.count; i++) {
        const tt_aligned_path *path = &alignment->paths.items[i];
        if (shown[i]) {
            add_row(&page, path, &scaling->rows[i]);
        }
        if (i == 0 && scaling->outside_mpi) {
            add_row(&page, &(tt_aligned_path){.name = "outside MPI, on the mean rank", .basis = path->basis},
                    scaling->outside_mpi);
        }
    }
    tt_out_char(out, '\n');
    tt_table_write(out, &page.table);
}

static void write_first_to_stop(tt_out *out, const tt_scaling *scaling)
{
    tt_arena *arena = out->arena;
    const tt_scaling_row *row = &scaling->rows[scaling->first_to_stop];
    const tt_summary *run = scaling->alignment.runs[row->stops_at];
    const tt_speedup *speedup = &row->speedups[row->stops_at];
    const char *how = row->grows_from_nothing ? "where it grows from nothing"
                                              : tt_format(arena, "with an efficiency of %s",
                                                          tt_percent(speedup->efficiency).text);
    tt_out_printf(
        out, "Stops scaling first: %s, at %s, %s; that costs %s of %s.\n",
        tt_printable(arena, tt_aligned_path_name(arena, &scaling->alignment, scaling->first_to_stop)),
        size_text(arena, run), how, tt_duration(tt_round(speedup->lost)).text,
        tt_duration(tt_summary_elapsed(run)).text);
}

/* What stops first may be slight beside what the largest run loses. */
static void write_costliest(tt_out *out, const tt_scaling *scaling)
{
    tt_arena *arena = out->arena;
    const tt_scaling_row *row = &scaling->rows[scaling->costliest];
    int64_t last = scaling->alignment.run_count - 1;
    const tt_summary *run = scaling->alignment.runs[last];
    tt_out_printf(out, "Costs most at %s: %s, which %sloses %s of %s.\n", size_text(arena, run),
                  tt_printable(arena, tt_aligned_path_name(arena, &scaling->alignment, scaling->costliest)),
                  row->grows_from_nothing ? "grows from nothing and " : "",
                  tt_duration(tt_round(row->speedups[last].lost)).text,
                  tt_duration(tt_summary_elapsed(run)).text);
}

static void write_conclusion(tt_out *out, const tt_scaling *scaling, const tt_runs_report *report)
{
    if (scaling->first_to_stop == TT_NONE) {
        tt_out_text(out, report->warnings.count > 0
                             ? "No region is seen to stop scaling, but mind the warnings.\n"
                             : "Every region scales.\n");
        return;
    }
    write_first_to_stop(out, scaling);
    bool is_told = scaling->costliest == scaling->first_to_stop &&
                   scaling->rows[scaling->costliest].stops_at == scaling->alignment.run_count - 1;
    if (scaling->costliest != TT_NONE && !is_told) {
        write_costliest(out, scaling);
    }
}

static void write_speedups(tt_out *out, const tt_scaling *scaling, const tt_runs_report *report)
{
    const tt_alignment *alignment = &scaling->alignment;
    bool *shown = TT_NEW(out->arena, bool, alignment->paths.count);
    for (int64_t run = 0; run < alignment->run_count; run++) {
        for (int64_t path = 0; path < alignment->paths.count; path++) {
            shown[path] = shown[path] || scaling->rows[path].speedups[run].matters;
        }
    }
    tt_write_head_line(
        out, "Rule",
        tt_format(out->arena, "%s scaling, on the slowest rank; a region stops below an efficiency of %g%%",
                  scaling->rules.weak ? "weak" : "strong", 100 * scaling->rules.efficiency));
    int64_t left_out = tt_mark_ancestors(alignment, shown);
    for (int64_t first = 1; first < alignment->run_count; first += RUNS_IN_A_TABLE) {
        write_table(out, scaling, shown, first, tt_min(first + RUNS_IN_A_TABLE, alignment->run_count),
                    report->style);
    }
    if (left_out > 0) {
        tt_out_printf(out, "Not shown: %s below the floor of %s.\n",
                      tt_counted(out->arena, left_out, "region"),
                      tt_amount_text(out->arena, scaling->rules.floor));
    }
    if (!scaling->outside_mpi && alignment->runs[alignment->run_count - 1]->run.ranks > 1) {
        tt_out_text(out, "The time outside MPI is not known; link ticktree-pmpi in every run to see it.\n");
    }
    tt_write_warnings(out, report);
    write_conclusion(out, scaling, report);
}

static bool has_equal_sizes(const tt_alignment *alignment)
{
    for (int64_t run = 1; run < alignment->run_count; run++) {
        if (tt_job_size(alignment->runs[run]) == tt_job_size(alignment->runs[run - 1])) {
            return true;
        }
    }
    return false;
}

void tt_write_scaling(tt_out *out, const tt_scaling *scaling, const tt_runs_report *report)
{
    const tt_alignment *alignment = &scaling->alignment;
    for (int64_t run = 0; run < alignment->run_count; run++) {
        tt_write_run_line(out, "Run", report->labels[run], alignment->runs[run]);
    }
    tt_write_differences(out, alignment, report, true);
    if (!has_equal_sizes(alignment)) {
        write_speedups(out, scaling, report);
    } else if (report->warnings.count > 0) {
        tt_write_warnings(out, report);
    }
    if (scaling->curves) {
        tt_write_curves(out, scaling, report);
    }
}
