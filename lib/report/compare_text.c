#include "base/text.h"
#include "report/phrases.h"
#include "report/runs_text.h"
#include "report/table.h"
#include "report/text.h"

typedef struct {
    const char *word;
    tt_ink ink;
} verdict_look;

static const verdict_look looks[] = {
    [TT_VERDICT_SAME] = {"", TT_INK_NONE},
    [TT_VERDICT_NOISY] = {"within noise", TT_INK_NONE},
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

static bool is_in_both(const tt_change *change)
{
    return change->verdict != TT_VERDICT_NEW && change->verdict != TT_VERDICT_GONE;
}

/* These two are empty where there is no time to take a percentage of. */
static const char *relative_change(tt_arena *arena, const tt_change *change)
{
    bool known = is_in_both(change) && change->before > 0;
    return known ? tt_signed_percent(arena, change->after / change->before - 1) : "";
}

static const char *relative_noise(tt_arena *arena, const tt_change *change)
{
    if (!is_in_both(change) || change->before <= 0) {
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
    } else if (!change->matters && is_in_both(change)) {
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
        shown[i] = comparison->changes[i].matters || !is_in_both(&comparison->changes[i]);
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
        tt_out_printf(out, "Not shown: %s below the floor.\n", tt_counted(out->arena, left_out, "region"));
    }
    if (assumed) {
        write_note(out, "~ Too few steps or calls to measure the noise; give several baselines.");
    }
}

/* Without steps, a longer run looks like a slower one. */
static bool may_differ_in_length(const tt_comparison *comparison)
{
    int64_t last = comparison->alignment.run_count - 1;
    TT_EACH (const int64_t, path, comparison->responsible) {
        const tt_aligned_path *aligned = &comparison->alignment.paths.items[*path];
        if (aligned->runs[0].present && aligned->runs[last].calls > aligned->runs[0].calls) {
            return comparison->alignment.paths.items[0].basis == TT_PER_RUN;
        }
    }
    return false;
}

static void write_cautions(tt_out *out, const tt_comparison *comparison)
{
    const tt_alignment *alignment = &comparison->alignment;
    for (int64_t run = 1; run < alignment->run_count; run++) {
        if (tt_job_size(alignment->runs[run]) != tt_job_size(alignment->runs[0])) {
            write_note(out, "The runs differ in ranks or threads; 'ticktree scaling' is made for that.");
            break;
        }
    }
    int64_t undecided = 0;
    for (int64_t path = 1; path < alignment->paths.count; path++) {
        undecided +=
            comparison->changes[path].verdict == TT_VERDICT_NOISY && comparison->changes[path].stake > 0;
    }
    if (undecided > 0) {
        tt_out_printf(out, "%s grew by more than the threshold, but the noise could explain that.\n",
                      tt_counted(out->arena, undecided, "region"));
    }
    if (may_differ_in_length(comparison)) {
        write_note(out, "The new run makes more calls. If it is simply longer, mark the steps in both with "
                        "ticktree_step or TICKTREE_STEP.");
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
    return tt_format(arena, " The new run is unbalanced in %s.",
                     tt_summary_path(arena, run, finding->region));
}

/* Names the last, and so a deepest, region under the path whose waiting is most of the path's growth. */
static const char *describe_waiting(tt_arena *arena, const tt_comparison *comparison, int64_t path)
{
    const tt_alignment *alignment = &comparison->alignment;
    int64_t waiting = TT_NONE;
    for (int64_t i = path + 1; i < alignment->paths.count && alignment->paths.items[i].parent >= path; i++) {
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

static void write_conclusion(tt_out *out, const tt_comparison *comparison, tt_style style)
{
    tt_arena *arena = out->arena;
    tt_out_char(out, '\n');
    if (comparison->responsible.count == 0) {
        tt_out_printf(out, "%s\n", tt_paint(arena, style, TT_INK_GOOD, "No regression."));
    }
    /* Not wrapped, so that a search of a CI log finds the whole path. */
    TT_EACH (const int64_t, path, comparison->responsible) {
        tt_out_printf(out, "%s %s%s\n", tt_paint(arena, style, TT_INK_BAD, "Regression:"),
                      tt_printable(arena, describe_regression(arena, comparison, *path)),
                      tt_printable(arena, describe_waiting(arena, comparison, *path)));
    }
}

void tt_write_comparison(tt_out *out, const tt_comparison *comparison, char *const *labels, tt_style style)
{
    const tt_alignment *alignment = &comparison->alignment;
    for (int64_t run = 0; run < alignment->run_count; run++) {
        tt_write_run_line(out, run < alignment->run_count - 1 ? "Base" : "New", labels[run],
                          alignment->runs[run]);
    }
    tt_write_head_line(out, "Rule",
                       tt_format(out->arena,
                                 "a change counts above %g%% and above the noise, in a region of %s or more",
                                 100 * comparison->rules.threshold, tt_duration(comparison->floor).text));
    write_changes(out, comparison, style);
    write_cautions(out, comparison);
    write_conclusion(out, comparison, style);
}
