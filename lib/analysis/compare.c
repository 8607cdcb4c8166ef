#include "analysis/compare.h"

#include "analysis/imbalance.h"
#include "analysis/student.h"

#include <math.h>
#include <stdlib.h>

/* For a whole comparison, shared among its regions. Half of the 1 in 100 that is promised, since real noise
 * is not quite normal. */
#define FALSE_ALARM_CHANCE 0.005

enum {
    FEWEST_DEGREES = 4 /* of freedom; with fewer, Student's t is so wide that it would excuse anything */
};

/* A path over the baselines that have it. */
typedef struct {
    tt_measure mean;
    int64_t runs;
    double scatter; /* the deviation from run to run */
} baseline;

typedef struct {
    tt_comparison *comparison;
    baseline *baselines;
    double chance;                      /* of a false alarm in one region */
    double limits[TT_MANY_DEGREES + 1]; /* of Student's t at that chance; 0 until needed */
    double usual_scatter;               /* relative */
} judge;

static const tt_measure *new_measure(const tt_comparison *comparison, int64_t path)
{
    return &comparison->alignment.paths.items[path].runs[comparison->alignment.run_count - 1];
}

static baseline pool(const tt_measure *measures, int64_t count)
{
    baseline pooled = {0};
    for (const tt_measure *measure = measures; measure < measures + count; measure++) {
        pooled.runs += measure->present;
    }
    double variance = 0;
    for (const tt_measure *measure = measures; measure < measures + count; measure++) {
        double weight = measure->present ? tt_ratio(1, pooled.runs) : 0;
        pooled.mean.time += weight * measure->time;
        pooled.mean.wait += weight * measure->wait;
        pooled.mean.work += weight * measure->work;
        pooled.mean.quickest += weight * measure->quickest;
        pooled.mean.units += weight * measure->units;
        pooled.mean.freedom = tt_sum(pooled.mean.freedom, measure->freedom);
        variance += weight * weight * measure->error * measure->error;
    }
    pooled.mean.present = pooled.runs > 0;
    pooled.mean.error = sqrt(variance);

    double squares = 0;
    for (const tt_measure *measure = measures; measure < measures + count; measure++) {
        squares += measure->present ? pow(measure->time - pooled.mean.time, 2) : 0;
    }
    pooled.scatter = pooled.runs > 1 ? sqrt(squares / (double)(pooled.runs - 1)) : 0;
    return pooled;
}

static int compare_doubles(const void *a, const void *b)
{
    return TT_COMPARE(*(const double *)a, *(const double *)b);
}

/* A few baselines agree closely in some region by luck. So no region is taken to scatter less than the
 * median one does. */
static double find_usual_scatter(tt_arena *arena, const judge *judging)
{
    TT_LIST(double) scatters = {0};
    for (int64_t i = 0; i < judging->comparison->alignment.paths.count; i++) {
        const baseline *base = &judging->baselines[i];
        if (judging->comparison->changes[i].matters && base->runs > 1 && base->mean.time > 0) {
            double median_of_estimate = pow(1 - 2 / (9 * (double)(base->runs - 1)), 1.5); /* chi-squared */
            *TT_PUSH(arena, &scatters) = base->scatter / base->mean.time / median_of_estimate;
        }
    }
    if (scatters.count == 0) {
        return 0;
    }
    qsort(scatters.items, (size_t)scatters.count, sizeof(double), compare_doubles);
    return scatters.items[scatters.count / 2];
}

static double limit(judge *judging, int64_t freedom)
{
    freedom = tt_min(freedom, TT_MANY_DEGREES);
    if (judging->limits[freedom] == 0) {
        judging->limits[freedom] = tt_student_limit(judging->chance, freedom);
    }
    return judging->limits[freedom];
}

static void estimate_noise(judge *judging, const baseline *base, const tt_measure *now, tt_change *change)
{
    int64_t freedom = tt_min(base->mean.freedom, now->freedom);
    if (freedom > 0) {
        change->noise = limit(judging, tt_max(freedom, FEWEST_DEGREES)) * hypot(base->mean.error, now->error);
    }
    if (base->runs > 1) {
        double scatter = fmax(base->scatter, judging->usual_scatter * base->mean.time);
        double predicted = scatter * sqrt(1 + tt_ratio(1, base->runs));
        change->noise = fmax(change->noise, limit(judging, TT_MANY_DEGREES) * predicted);
    } else if (freedom < FEWEST_DEGREES) {
        const tt_compare_rules *rules = &judging->comparison->rules;
        double assumed = fmax(rules->assumed_noise * base->mean.time, rules->assumed_delay / now->units);
        change->noise_is_assumed = freedom == 0 || assumed > change->noise;
        change->noise = fmax(change->noise, assumed);
    }
}

/* The change that a region must exceed. */
static double margin(const tt_comparison *comparison, const tt_change *change)
{
    return fmax(change->noise, comparison->rules.threshold * change->before);
}

static tt_verdict give_verdict(judge *judging, int64_t path)
{
    const tt_comparison *comparison = judging->comparison;
    const baseline *base = &judging->baselines[path];
    const tt_measure *now = new_measure(comparison, path);
    tt_change *change = &comparison->changes[path];
    if (!base->mean.present || !now->present) {
        return now->present ? TT_VERDICT_NEW : TT_VERDICT_GONE;
    }
    estimate_noise(judging, base, now, change);
    double growth = change->after - change->before;
    if (!change->matters || fabs(growth) <= comparison->rules.threshold * change->before) {
        return TT_VERDICT_SAME;
    }
    if (fabs(growth) <= change->noise) {
        return TT_VERDICT_NOISY;
    }
    if (growth < 0) {
        return TT_VERDICT_FASTER;
    }
    /* Waiting is the effect of work elsewhere; but a slower run is slower whatever the cause. */
    bool waits =
        path > 0 && now->wait - base->mean.wait > growth / 2 && now->work - base->mean.work < growth / 2;
    return waits ? TT_VERDICT_WAITS : TT_VERDICT_SLOWER;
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
    if (comparison->responsible.count > 1) {
        qsort_r(comparison->responsible.items, (size_t)comparison->responsible.count, sizeof(int64_t),
                by_stake, changes);
    }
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
        now->quickest - judging->baselines[path].mean.quickest >= (change->after - change->before) / 2) {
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

tt_comparison tt_compare(tt_arena *arena, const tt_summary *const *runs, int64_t run_count,
                         tt_compare_rules rules)
{
    tt_comparison comparison = {.alignment = tt_align(arena, runs, run_count), .rules = rules};
    int64_t count = comparison.alignment.paths.count;
    comparison.floor = tt_amount_time(rules.floor, tt_summary_elapsed(runs[run_count - 1]));
    comparison.changes = TT_NEW(arena, tt_change, count);
    judge judging = {.comparison = &comparison, .baselines = TT_NEW(arena, baseline, count)};

    int64_t judged = 0;
    for (int64_t i = 0; i < count; i++) {
        judging.baselines[i] = pool(comparison.alignment.paths.items[i].runs, run_count - 1);
        const tt_measure *base = &judging.baselines[i].mean;
        const tt_measure *now = new_measure(&comparison, i);
        double units = now->present ? now->units : base->units;
        comparison.changes[i] = (tt_change){
            .before = base->time,
            .after = now->time,
            .stake = (now->time - base->time) * units,
            .matters = fmax(base->time, now->time) * units >= (double)comparison.floor,
        };
        judged += comparison.changes[i].matters;
    }
    judging.chance = FALSE_ALARM_CHANCE / (double)tt_max(judged, 1);
    judging.usual_scatter = find_usual_scatter(arena, &judging);
    for (int64_t i = 0; i < count; i++) {
        comparison.changes[i].verdict = give_verdict(&judging, i);
    }
    blame(arena, &comparison);
    excuse_waiters(arena, &judging);
    return comparison;
}
