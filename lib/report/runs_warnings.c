#include "report/runs_warnings.h"

#include "analysis/likeness.h"
#include "base/out.h"
#include "base/units.h"

#include <math.h>

#define NOTABLE_DELAY 0.1 /* of the new run */

typedef struct {
    tt_arena *arena;
    const tt_alignment *alignment;
    char *const *labels;
    tt_warnings warnings;
} checker;

/* `predicate` follows the run's name, or is null for no warning. */
static void warn(checker *check, const char *kind, int64_t run, const char *predicate)
{
    if (predicate) {
        *TT_PUSH(check->arena, &check->warnings) =
            (tt_warning){kind, run, tt_format(check->arena, "%s %s.", check->labels[run], predicate)};
    }
}

/* The MPI calls aside: they come and go with the wrappers, and with the number of ranks. */
static const char *lacks_most_of(const checker *check, int64_t run, int64_t other)
{
    const tt_alignment *alignment = check->alignment;
    double lacking = 0;
    double most = 0;
    int64_t largest = TT_NONE;
    for (int64_t i = 1; i < alignment->paths.count; i++) {
        const tt_aligned_path *path = &alignment->paths.items[i];
        const tt_measure *theirs = &path->runs[other];
        if (!path->runs[run].present && alignment->paths.items[path->parent].runs[run].present &&
            theirs->present && tt_is_own_code(theirs->region->kind)) {
            double time = (double)theirs->region->stats[TT_WALL]->mean;
            lacking += time;
            largest = time > most ? i : largest;
            most = fmax(most, time);
        }
    }
    double share = lacking / fmax((double)tt_summary_elapsed(alignment->runs[other]), 1);
    if (share <= 0.5) {
        return NULL;
    }
    return tt_format(
        check->arena,
        "lacks regions that take %s of %s, above all %s; it may have ended early, or be another case",
        tt_percent(fmin(share, 1)).text, check->labels[other],
        tt_aligned_path_name(check->arena, alignment, largest));
}

static const char *lacks_regions(const checker *check, int64_t run)
{
    const char *found = NULL;
    for (int64_t other = check->alignment->run_count - 1; other >= 0 && !found; other--) {
        found = lacks_most_of(check, run, other);
    }
    return found;
}

static bool any_has_steps(const tt_alignment *alignment)
{
    for (int64_t run = 0; run < alignment->run_count; run++) {
        if (tt_step_count(alignment->runs[run]) > 0) {
            return true;
        }
    }
    return false;
}

static void check_run(checker *check, int64_t run)
{
    const tt_alignment *alignment = check->alignment;
    const tt_summary *summary = alignment->runs[run];
    warn(check, "program", run,
         tt_other_program(check->arena, summary, alignment->runs[alignment->run_count - 1]));
    if (tt_finding_of_kind(summary, TT_FINDING_INCOMPLETE)) {
        warn(check, "incomplete", run, "is incomplete: it was cut short, or ranks are missing");
    } else {
        warn(check, "regions", run, lacks_regions(check, run));
    }
    const char *length = tt_other_length(check->arena, summary, alignment->runs[alignment->run_count - 1]);
    if (length) {
        warn(check, "length", run,
             tt_format(check->arena, "%s; for times per step, name that component's folders", length));
    }
    if (tt_step_count(summary) == 0 && any_has_steps(alignment)) {
        warn(check, "steps", run, "counts no steps, so all runs are taken to be equally long");
    }
}

static void check_layout(checker *check, int64_t run)
{
    const tt_summary *summary = check->alignment->runs[run];
    const tt_summary *newest = check->alignment->runs[check->alignment->run_count - 1];
    const char *size = tt_other_size(check->arena, summary, newest);
    if (size) {
        warn(check, "size", run, tt_format(check->arena, "%s; 'ticktree scaling' is made for that", size));
    } else if (summary->run.host_count != newest->run.host_count &&
               summary->whole.ranks == newest->whole.ranks) {
        warn(check, "hosts", run,
             tt_format(check->arena, "ran on %s, not %s",
                       tt_counted(check->arena, summary->run.host_count, "host"),
                       tt_exact(newest->run.host_count).text));
    }
}

/* Without steps, a longer run looks like a slower one. */
static bool may_be_longer(const tt_comparison *comparison)
{
    const tt_alignment *alignment = &comparison->alignment;
    TT_EACH (const int64_t, path, comparison->responsible) {
        const tt_measure *runs = alignment->paths.items[*path].runs;
        if (runs[0].present && runs[alignment->run_count - 1].calls > runs[0].calls) {
            return !alignment->has_steps && !tt_is_joined_job(alignment->runs[0]);
        }
    }
    return false;
}

static void check_disturbance(checker *check, const tt_comparison *comparison)
{
    int64_t newest = check->alignment->run_count - 1;
    double notable = NOTABLE_DELAY * (double)tt_summary_elapsed(check->alignment->runs[newest]);
    bool by_starvation = fabs(comparison->extra_starvation) > notable;
    double extra = by_starvation ? comparison->extra_starvation : comparison->extra_delay;
    if (fabs(extra) > notable) {
        warn(check, "disturbed", newest,
             tt_format(check->arena, "lost about %s %s than the %s %s",
                       tt_duration(tt_round(fabs(extra))).text, extra > 0 ? "more" : "less",
                       newest > 1 ? "mean baseline" : "baseline",
                       by_starvation
                           ? "by waiting for a core, as when other jobs or too many threads share the host"
                           : "to irregular delays, as when other jobs share the machine"));
    }
}

tt_warnings tt_warn_of_comparison(tt_arena *arena, const tt_comparison *comparison, char *const *labels)
{
    checker check = {.arena = arena, .alignment = &comparison->alignment, .labels = labels};
    int64_t newest = comparison->alignment.run_count - 1;
    for (int64_t run = 0; run <= newest; run++) {
        check_run(&check, run);
        check_layout(&check, run);
    }
    if (may_be_longer(comparison)) {
        warn(&check, "length", newest,
             "makes more calls. If it is simply longer, mark the steps in all runs with ticktree_step or "
             "TICKTREE_STEP");
    }
    check_disturbance(&check, comparison);
    return check.warnings;
}

tt_warnings tt_warn_of_scaling(tt_arena *arena, const tt_alignment *alignment, char *const *labels)
{
    checker check = {.arena = arena, .alignment = alignment, .labels = labels};
    for (int64_t run = 0; run < alignment->run_count; run++) {
        check_run(&check, run);
        if (tt_finding_of_kind(alignment->runs[run], TT_FINDING_STARVED)) {
            warn(&check, "disturbed", run, "was starved of CPU, so its times are too long");
        }
    }
    return check.warnings;
}
