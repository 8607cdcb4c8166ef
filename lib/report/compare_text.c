#include "base/text.h"
#include "report/phrases.h"
#include "report/runs_reports.h"
#include "report/table.h"
#include "report/text.h"

enum {
    UNDECIDED_NAMED = 3
};

typedef struct {
    const char *word;
    tt_ink ink;
} verdict_look;

static const verdict_look looks[] = {
    [TT_VERDICT_SAME] = {"", TT_INK_NONE},
    [TT_VERDICT_NOISY] = {"within noise", TT_INK_NONE},
    [TT_VERDICT_SLIGHT] = {"little at stake", TT_INK_NONE},
    [TT_VERDICT_OUTWEIGHED] = {"outweighed", TT_INK_DOUBTFUL},
    [TT_VERDICT_FASTER] = {"faster", TT_INK_GOOD},
    [TT_VERDICT_SLOWER] = {"slower", TT_INK_DOUBTFUL},
    [TT_VERDICT_WAITS] = {"waits longer", TT_INK_DOUBTFUL},
    [TT_VERDICT_SEEMS_TO_WAIT] = {"seems to wait", TT_INK_DOUBTFUL},
    [TT_VERDICT_NEW] = {"new", TT_INK_DOUBTFUL},
    [TT_VERDICT_GONE] = {"gone", TT_INK_NONE},
};

static tt_figure duration(double nanoseconds)
{
    return tt_duration(tt_round(nanoseconds));
}

static const char *signed_duration(tt_arena *arena, double nanoseconds)
{
    return tt_format(arena, "%s%s", tt_round(nanoseconds) > 0 ? "+" : "", duration(nanoseconds).text);
}

/* These two are empty where there is no time to take a percentage of. */
static const char *relative_change(tt_arena *arena, const tt_change *change)
{
    bool known = tt_is_in_both(change) && change->before > 0;
    return known ? tt_signed_percent(arena, change->after / change->before - 1) : "";
}

static const char *relative_noise(tt_arena *arena, const tt_change *change)
{
    if (!tt_is_in_both(change) || change->before <= 0) {
        return "";
    }
    return tt_format(arena, "%s%s", change->noise_is_assumed ? "~" : "",
                     tt_percent(change->noise / change->before).text);
}

static void add_row(tt_table *table, const tt_aligned_path *path, const tt_change *change, tt_style style)
{
    tt_arena *arena = table->cells.arena;
    verdict_look look = looks[change->verdict];
    if (change->responsible) {
        look = (verdict_look){change->verdict == TT_VERDICT_NEW ? "NEW" : "SLOWER", TT_INK_BAD};
    } else if (!change->matters && tt_is_in_both(change)) {
        look.word = "below floor";
    }
    tt_table_row(table, path->depth, path->name, "");
    tt_table_cell(table, tt_basis_word(path->basis));
    tt_table_cell(table, change->verdict == TT_VERDICT_NEW ? "" : duration(change->before).text);
    tt_table_cell(table, change->verdict == TT_VERDICT_GONE ? "" : duration(change->after).text);
    tt_table_cell(table, signed_duration(arena, change->after - change->before));
    tt_table_cell(table, tt_paint(arena, style, look.ink, relative_change(arena, change)));
    tt_table_cell(table, relative_noise(arena, change));
    tt_table_cell(table, tt_paint(arena, style, look.ink, look.word));
}

static void write_note(tt_out *out, const char *text)
{
    tt_out_wrapped(out, tt_printable(out->arena, text), 0, TT_PAGE_WIDTH);
}

static void write_changes(tt_out *out, const tt_comparison *comparison, tt_style style)
{
    static const char *const headings[] = {
        "Time on the slowest rank", "per", "base", "new", "change", "percent", "noise", "verdict", NULL};
    const tt_alignment *alignment = &comparison->alignment;
    bool *shown = TT_NEW(out->arena, bool, alignment->paths.count);
    for (int64_t i = 0; i < alignment->paths.count; i++) {
        shown[i] = comparison->changes[i].matters || !tt_is_in_both(&comparison->changes[i]);
    }
    int64_t left_out = tt_mark_ancestors(alignment, shown);

    tt_table table = tt_table_new(out->arena, headings);
    bool assumed = false;
    for (int64_t i = 0; i < alignment->paths.count; i++) {
        if (shown[i]) {
            add_row(&table, &alignment->paths.items[i], &comparison->changes[i], style);
            assumed = assumed || comparison->changes[i].noise_is_assumed;
        }
    }
    tt_out_char(out, '\n');
    tt_table_write(out, &table);
    if (left_out > 0) {
        tt_out_printf(out, "Not shown: %s below the floor of %s.\n",
                      tt_counted(out->arena, left_out, "region"), tt_duration(comparison->floor).text);
    }
    if (assumed) {
        write_note(out, "~ Assumed, since one baseline cannot show how runs differ. Three or more make the "
                        "test sharper.");
    }
}

static const char *describe_regression(tt_arena *arena, const tt_comparison *comparison, int64_t path)
{
    const tt_change *change = &comparison->changes[path];
    const char *name = tt_aligned_path_name(arena, &comparison->alignment, path);
    if (change->verdict == TT_VERDICT_NEW) {
        return tt_format(arena, "%s is new, and takes %s of the run.", name, duration(change->stake).text);
    }
    tt_basis basis = comparison->alignment.paths.items[path].basis;
    const char *per = basis == TT_PER_RUN ? "" : tt_format(arena, " a %s", tt_basis_word(basis));
    const char *percent = relative_change(arena, change);
    return tt_format(arena, "%s is slower: %s%s, up from %s (%s%s%s over the run).", name,
                     duration(change->after).text, per, duration(change->before).text, percent,
                     *percent ? ", " : "", signed_duration(arena, change->stake));
}

/* If the slow rank moves, no rank's time in the uneven region need grow beyond the noise. */
static const char *describe_imbalance(tt_arena *arena, const tt_summary *run)
{
    const tt_finding *finding = tt_finding_of_kind(run, TT_FINDING_IMBALANCE);
    if (!finding || finding->region == TT_NONE) {
        return "";
    }
    return tt_format(arena, " The new run is uneven over ranks in %s.",
                     tt_summary_path(arena, run, finding->region));
}

/* Names the last, and so a deepest, region under the path whose waiting is most of the path's growth. */
static const char *describe_waiting(tt_arena *arena, const tt_comparison *comparison, int64_t path)
{
    const tt_alignment *alignment = &comparison->alignment;
    int64_t waiting = TT_NONE;
    int64_t end = tt_end_of_subtree(alignment, path);
    for (int64_t i = path + 1; i < end; i++) {
        const tt_change *change = &comparison->changes[i];
        if (change->verdict == TT_VERDICT_WAITS && change->stake > comparison->changes[path].stake / 2) {
            waiting = i;
        }
    }
    if (waiting == TT_NONE) {
        return "";
    }
    return tt_format(arena, " Ranks wait longer in %s.%s", tt_aligned_path_name(arena, alignment, waiting),
                     describe_imbalance(arena, alignment->runs[alignment->run_count - 1]));
}

static void write_undecided(tt_out *out, const tt_comparison *comparison, tt_style style)
{
    tt_arena *arena = out->arena;
    for (int64_t i = 0; i < tt_min(comparison->undecided.count, UNDECIDED_NAMED); i++) {
        int64_t path = comparison->undecided.items[i];
        const tt_change *change = &comparison->changes[path];
        tt_out_printf(out, "%s %s changed by %s over the run, which cannot be told from the noise (%s).\n",
                      tt_paint(arena, style, TT_INK_DOUBTFUL, "Undecided:"),
                      tt_printable(arena, tt_aligned_path_name(arena, &comparison->alignment, path)),
                      signed_duration(arena, change->stake),
                      duration(change->noise * change->stake / (change->after - change->before)).text);
    }
    if (comparison->undecided.count > UNDECIDED_NAMED) {
        tt_out_printf(out, "The same goes for %s.\n",
                      tt_counted(arena, comparison->undecided.count - UNDECIDED_NAMED, "smaller change"));
    }
}

static const char *describe_pass(tt_arena *arena, const tt_comparison *comparison)
{
    const tt_alignment *alignment = &comparison->alignment;
    if (tt_finding_of_kind(alignment->runs[alignment->run_count - 1], TT_FINDING_INCOMPLETE)) {
        return "No regression in what ran, but the new run is incomplete.";
    }
    if (comparison->undecided.count > 0) {
        return "No regression beyond the noise.";
    }
    for (int64_t path = 0; path < alignment->paths.count; path++) {
        if (comparison->changes[path].verdict == TT_VERDICT_OUTWEIGHED) {
            return tt_format(arena,
                             "No regression: the whole run gained %s, which is more than any region lost.",
                             duration(-comparison->run_stake).text);
        }
    }
    return "No regression.";
}

/* Not wrapped, so that a search of a CI log finds the whole path. */
static void write_conclusion(tt_out *out, const tt_comparison *comparison, tt_style style)
{
    tt_arena *arena = out->arena;
    if (comparison->responsible.count == 0) {
        tt_out_printf(out, "%s\n", tt_paint(arena, style, TT_INK_GOOD, describe_pass(arena, comparison)));
    }
    TT_EACH (const int64_t, path, comparison->responsible) {
        tt_out_printf(out, "%s %s%s\n", tt_paint(arena, style, TT_INK_BAD, "Regression:"),
                      tt_printable(arena, describe_regression(arena, comparison, *path)),
                      tt_printable(arena, describe_waiting(arena, comparison, *path)));
    }
}

void tt_write_comparison(tt_out *out, const tt_comparison *comparison, const tt_runs_report *report)
{
    const tt_alignment *alignment = &comparison->alignment;
    for (int64_t run = 0; run < alignment->run_count; run++) {
        tt_write_run_line(out, run < alignment->run_count - 1 ? "Base" : "New", report->labels[run],
                          alignment->runs[run]);
    }
    tt_write_differences(out, alignment, report, false);
    tt_write_head_line(
        out, "Rule",
        tt_format(out->arena, "a change counts above %g%% and above the noise, with %s or more at stake",
                  100 * comparison->rules.threshold, tt_duration(comparison->least_stake).text));
    write_changes(out, comparison, report->style);
    tt_write_warnings(out, report);
    write_undecided(out, comparison, report->style);
    write_conclusion(out, comparison, report->style);
}
