#include "base/text.h"
#include "report/phrases.h"
#include "report/runs_text.h"
#include "report/table.h"
#include "report/text.h"

enum {
    RUNS_IN_A_TABLE = 4 /* beside the smallest */
};

static const char *size_text(tt_arena *arena, const tt_summary *run)
{
    if (run->run.threads > 1) {
        return tt_format(arena, "%s x %s", tt_exact(run->run.ranks).text, tt_exact(run->run.threads).text);
    }
    return tt_counted(arena, run->run.ranks, "rank");
}

static const char *speedup_cell(tt_arena *arena, const tt_scaling *scaling, int64_t path, int64_t run,
                                tt_style style)
{
    const tt_speedup *speedup = &scaling->speedups[path][run];
    if (!speedup->known) {
        return "-";
    }
    bool stopped = speedup->matters && speedup->efficiency < scaling->rules.efficiency;
    const char *text = tt_format(arena, "%.2fx %3.0f%%", speedup->speedup, 100 * speedup->efficiency);
    return tt_paint(arena, style, stopped ? TT_INK_BAD : TT_INK_NONE, text);
}

/* For the runs from `first` to before `end`. */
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

    tt_table table = tt_table_new(arena, headings);
    for (int64_t i = 0; i < alignment->paths.count; i++) {
        const tt_aligned_path *path = &alignment->paths.items[i];
        if (!shown[i]) {
            continue;
        }
        tt_table_row(&table, path->depth, path->name, "");
        tt_table_cell(&table, tt_basis_word(path->basis));
        tt_table_cell(&table, path->runs[0].present ? tt_duration(tt_round(path->runs[0].time)).text : "-");
        for (int64_t run = first; run < end; run++) {
            tt_table_cell(&table, speedup_cell(arena, scaling, i, run, style));
        }
        if (scaling->stops_at[i] >= first && scaling->stops_at[i] < end) {
            tt_table_cell(&table, size_text(arena, alignment->runs[scaling->stops_at[i]]));
        }
    }
    tt_out_char(out, '\n');
    tt_table_write(out, &table);
}

static void write_conclusion(tt_out *out, const tt_scaling *scaling)
{
    tt_arena *arena = out->arena;
    int64_t path = scaling->first_to_stop;
    if (path == TT_NONE) {
        tt_out_text(out, "\nEvery region scales.\n");
        return;
    }
    const tt_summary *run = scaling->alignment.runs[scaling->stops_at[path]];
    const tt_speedup *speedup = &scaling->speedups[path][scaling->stops_at[path]];
    tt_out_printf(out, "\nStops scaling first: %s, at %s, with an efficiency of %s; that costs %s of %s.\n",
                  tt_printable(arena, tt_aligned_path_name(arena, &scaling->alignment, path)),
                  size_text(arena, run), tt_percent(speedup->efficiency).text,
                  tt_duration(tt_round(speedup->lost)).text, tt_duration(tt_summary_elapsed(run)).text);
}

void tt_write_scaling(tt_out *out, const tt_scaling *scaling, char *const *labels, tt_style style)
{
    const tt_alignment *alignment = &scaling->alignment;
    bool *shown = TT_NEW(out->arena, bool, alignment->paths.count);
    for (int64_t run = 0; run < alignment->run_count; run++) {
        tt_write_run_line(out, "Run", labels[run], alignment->runs[run]);
        for (int64_t path = 0; path < alignment->paths.count; path++) {
            shown[path] = shown[path] || scaling->speedups[path][run].matters;
        }
    }
    tt_write_head_line(
        out, "Rule",
        tt_format(out->arena, "%s scaling, on the slowest rank; a region stops below an efficiency of %g%%",
                  scaling->rules.weak ? "weak" : "strong", 100 * scaling->rules.efficiency));
    int64_t left_out = tt_mark_ancestors(alignment, shown);
    for (int64_t first = 1; first < alignment->run_count; first += RUNS_IN_A_TABLE) {
        write_table(out, scaling, shown, first, tt_min(first + RUNS_IN_A_TABLE, alignment->run_count), style);
    }
    if (left_out > 0) {
        tt_out_printf(out, "Not shown: %s below the floor of %s.\n",
                      tt_counted(out->arena, left_out, "region"),
                      tt_amount_text(out->arena, scaling->rules.floor));
    }
    write_conclusion(out, scaling);
}
