#include "analysis/compare.h"

#include "analysis/imbalance.h"
#include "analysis/noise.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_STAKE 0.01 /* of the run, unless the floor is lower */
#define MOST_OF_IT (2.0 / 3)

typedef struct {
    tt_comparison *comparison;
    tt_noise_model noise;
} judge;

static const tt_measure *new_measure(const tt_comparison *comparison, int64_t path)
{
    return &comparison->alignment.paths.items[path].runs[comparison->alignment.run_count - 1];
}

/* The change that a region must exceed. */
static double margin(const tt_comparison *comparison, const tt_change *change)
{
    return fmax(change->noise, comparison->rules.threshold * change->before);
}

/* Waiting is the effect of work elsewhere; but a slower run is slower whatever the cause. */
static tt_verdict slower_or_waits(const judge *judging, int64_t path)
{
    const tt_measure *base = &judging->noise.baselines[path].mean;
    const tt_measure *now = new_measure(judging->comparison, path);
    double growth = now->time - base->time;
    bool waits = path > 0 && now->wait - base->wait > growth / 2 && now->work - base->work < growth / 2;
    return waits ? TT_VERDICT_WAITS : TT_VERDICT_SLOWER;
}

/* What a baseline lost to delays is no gain. */
static double gain_of_run(const tt_comparison *comparison)
{
    return fmin(fmin(comparison->extra_delay, comparison->extra_starvation), 0) - comparison->run_stake;
}

static tt_verdict give_verdict(const judge *judging, int64_t path)
{
    const tt_comparison *comparison = judging->comparison;
    const tt_measure *now = new_measure(comparison, path);
    tt_change *change = &comparison->changes[path];
    if (!judging->noise.baselines[path].mean.present || !now->present) {
        return now->present ? TT_VERDICT_NEW : TT_VERDICT_GONE;
    }
    tt_noise noise = tt_noise_of(&judging->noise, path);
    change->noise = noise.size;
    change->noise_is_assumed = noise.is_assumed;
    double growth = change->after - change->before;
    if (!change->matters || fabs(growth) <= comparison->rules.threshold * change->before) {
        return TT_VERDICT_SAME;
    }
    if (tt_round(fabs(change->stake)) < comparison->least_stake) {
        return TT_VERDICT_SLIGHT;
    }
    if (fabs(growth) <= change->noise) {
        return TT_VERDICT_NOISY;
    }
    if (growth < 0) {
        return TT_VERDICT_FASTER;
    }
    return change->stake < gain_of_run(comparison) ? TT_VERDICT_OUTWEIGHED : slower_or_waits(judging, path);
}

/* Once a path is known to be slower, the region that holds most of its growth needs no proof of its own. */
static void follow_growth(tt_arena *arena, const judge *judging)
{
    const tt_alignment *alignment = &judging->comparison->alignment;
    double *proven = TT_NEW(arena, double, alignment->paths.count); /* at the path, or the nearest above */
    for (int64_t i = 0; i < alignment->paths.count; i++) {
        tt_change *change = &judging->comparison->changes[i];
        double above = i > 0 ? proven[alignment->paths.items[i].parent] : 0;
        if (change->verdict == TT_VERDICT_NOISY && above > 0 && change->stake >= MOST_OF_IT * above) {
            change->verdict = slower_or_waits(judging, i);
            proven[i] = above;
        } else {
            proven[i] = change->verdict == TT_VERDICT_SLOWER ? change->stake : above;
        }
    }
}

/* What lies under a path. */
typedef struct {
    double blamed; /* the stake of the responsible regions */
    double waited; /* that of the regions that only wait longer */
    double added;  /* that of its new children, less that of those that are gone */
    int64_t largest_new;
} underneath;

/* A new region is blamed only if its parent grew: otherwise it is a new timer round old work. */
static void blame_path(tt_comparison *comparison, int64_t path, underneath *below)
{
    tt_change *change = &comparison->changes[path];
    double rest = change->stake - (below->blamed > 0 ? below->blamed + below->waited : 0);
    double least = margin(comparison, change) * new_measure(comparison, path)->units;
    if (below->blamed > 0 && (rest <= least || rest < change->stake / 2)) {
        return;
    }
    if (below->largest_new > 0 && below->added >= rest / 2) {
        change = &comparison->changes[below->largest_new];
    }
    change->responsible = true;
    below->blamed += rest;
}

static int by_stake(const void *a, const void *b, void *changes)
{
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    int order = TT_COMPARE(((tt_change *)changes)[second].stake, ((tt_change *)changes)[first].stake);
    return order ? order : TT_COMPARE(first, second);
}

static void sort_by_stake(tt_integers *paths, tt_change *changes)
{
    if (paths->count > 1) {
        qsort_r(paths->items, (size_t)paths->count, sizeof(int64_t), by_stake, changes);
    }
}

static void blame(tt_arena *arena, tt_comparison *comparison)
{
    int64_t count = comparison->alignment.paths.count;
    tt_change *changes = comparison->changes;
    underneath *below = TT_NEW(arena, underneath, count);
    for (int64_t i = count - 1; i >= 0; i--) {
        if (changes[i].verdict == TT_VERDICT_SLOWER) {
            blame_path(comparison, i, &below[i]);
        }
        if (i == 0) {
            break;
        }
        underneath *parent = &below[comparison->alignment.paths.items[i].parent];
        parent->blamed += below[i].blamed;
        parent->waited += changes[i].verdict == TT_VERDICT_WAITS ? changes[i].stake : below[i].waited;
        if (changes[i].verdict == TT_VERDICT_NEW || changes[i].verdict == TT_VERDICT_GONE) {
            parent->added += changes[i].stake;
        }
        if (changes[i].verdict == TT_VERDICT_NEW &&
            (parent->largest_new == 0 || changes[i].stake >= changes[parent->largest_new].stake)) {
            parent->largest_new = i;
        }
    }
    for (int64_t i = 0; i < count; i++) {
        if (changes[i].responsible) {
            *TT_PUSH(arena, &comparison->responsible) = i;
        }
    }
    sort_by_stake(&comparison->responsible, changes);
}

/* The late rank passes straight through a wait, so the shortest call of a region that only waits longer has
 * not grown with it. */
static bool mirrors_a_cause(const judge *judging, int64_t path)
{
    const tt_comparison *comparison = judging->comparison;
    const tt_summary *run = comparison->alignment.runs[comparison->alignment.run_count - 1];
    const tt_change *change = &comparison->changes[path];
    const tt_measure *now = new_measure(comparison, path);
    if (run->whole.stats[TT_WAIT] || change->verdict != TT_VERDICT_SLOWER || path == 0 ||
        now->quickest - judging->noise.baselines[path].mean.quickest >=
            (change->after - change->before) / 2) {
        return false;
    }
    for (int64_t i = 0; i < tt_min(comparison->responsible.count, TT_MOST_SUSPECTS); i++) {
        int64_t cause = comparison->responsible.items[i];
        if (cause > 0 && tt_seems_to_wait_for(run, now->region, new_measure(comparison, cause)->region)) {
            return true;
        }
    }
    return false;
}

/* The steadiest of the responsible regions waits for none, so a regression stays one. */
static void excuse_waiters(tt_arena *arena, const judge *judging)
{
    tt_comparison *comparison = judging->comparison;
    tt_integers causes = {0};
    TT_EACH (const int64_t, path, comparison->responsible) {
        if (mirrors_a_cause(judging, *path)) {
            comparison->changes[*path].verdict = TT_VERDICT_SEEMS_TO_WAIT;
            comparison->changes[*path].responsible = false;
        } else {
            *TT_PUSH(arena, &causes) = *path;
        }
    }
    comparison->responsible = causes;
}

static void list_undecided(tt_arena *arena, const judge *judging)
{
    tt_comparison *comparison = judging->comparison;
    const tt_alignment *alignment = &comparison->alignment;
    double *explained = TT_NEW(arena, double, alignment->paths.count);
    for (int64_t i = alignment->paths.count - 1; i >= 0; i--) {
        const tt_change *change = &comparison->changes[i];
        bool is_undecided = change->verdict == TT_VERDICT_NOISY && explained[i] < change->stake / 2 &&
                            change->stake > gain_of_run(comparison) &&
                            slower_or_waits(judging, i) == TT_VERDICT_SLOWER;
        if (is_undecided) {
            *TT_PUSH(arena, &comparison->undecided) = i;
        }
        if (i > 0) {
            explained[alignment->paths.items[i].parent] +=
                is_undecided || change->responsible ? change->stake : explained[i];
        }
    }
    sort_by_stake(&comparison->undecided, comparison->changes);
}

static double time_outside_steps(const tt_summary *run)
{
    return (double)tt_summary_elapsed(run) - (double)run->steps->mean * (double)run->steps->count;
}

static double stake_of_run(const tt_comparison *comparison)
{
    const tt_alignment *alignment = &comparison->alignment;
    int64_t baselines = alignment->run_count - 1;
    double stake = comparison->changes[0].stake;
    for (int64_t run = 0; run < baselines && alignment->paths.items[0].basis == TT_PER_STEP; run++) {
        stake += (time_outside_steps(alignment->runs[baselines]) - time_outside_steps(alignment->runs[run])) /
                 (double)baselines;
    }
    return stake;
}

static tt_change measure_change(const judge *judging, int64_t path)
{
    const tt_measure *base = &judging->noise.baselines[path].mean;
    const tt_measure *now = new_measure(judging->comparison, path);
    double units = now->present ? now->units : base->units;
    return (tt_change){
        .before = base->time,
        .after = now->time,
        .stake = (now->time - base->time) * units,
        .matters = fmax(base->time, now->time) * units >= (double)judging->comparison->floor,
    };
}

tt_comparison tt_compare(tt_arena *arena, const tt_summary *const *runs, int64_t run_count,
                         tt_compare_rules rules)
{
    tt_comparison comparison = {.alignment = tt_align(arena, runs, run_count), .rules = rules};
    tt_align_elapsed_times(&comparison.alignment);
    int64_t count = comparison.alignment.paths.count;
    int64_t elapsed = tt_summary_elapsed(runs[run_count - 1]);
    comparison.floor = tt_amount_time(rules.floor, elapsed);
    comparison.least_stake = tt_min(comparison.floor, tt_round(LEAST_STAKE * (double)elapsed));
    comparison.changes = TT_NEW(arena, tt_change, count);
    double stated_shift = rules.threshold_was_given ? rules.threshold : -1;
    judge judging = {&comparison,
                     tt_model_noise(arena, &comparison.alignment, comparison.least_stake, stated_shift)};

    for (int64_t i = 0; i < count; i++) {
        comparison.changes[i] = measure_change(&judging, i);
    }
    comparison.run_stake = stake_of_run(&comparison);
    comparison.extra_starvation = judging.noise.starvation * ((double)elapsed - comparison.run_stake);
    comparison.extra_delay = tt_extra_delay(&judging.noise);
    for (int64_t i = 0; i < count; i++) {
        comparison.changes[i].verdict = give_verdict(&judging, i);
    }
    follow_growth(arena, &judging);
    blame(arena, &comparison);
    excuse_waiters(arena, &judging);
    list_undecided(arena, &judging);
    return comparison;
}
