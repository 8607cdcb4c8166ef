#include "analysis/noise.h"

#include "analysis/student.h"

#include <math.h>
#include <stdlib.h>

/* Of a false alarm from the spread within runs, shared among all regions. Real noise is not quite normal. */
#define CHANCE_WITHIN_RUNS 0.005
/* The same from the scatter between runs. Each region has a part of it, by its share of the run. */
#define CHANCE_BETWEEN_RUNS 0.025
#define LEAST_SHARE 0.01

/* How much like runs may differ, where baselines cannot show it. What is done rarely is mostly file access,
 * which differs more, and a single delay can be much of it. */
#define ASSUMED_SHIFT 0.3
#define ASSUMED_SHIFT_OF_RARE_WORK 0.7
#define ASSUMED_DELAY_NS 5e6
/* The same in least stakes, since a small region can change by more than its share. */
#define ASSUMED_STAKES 2.5
#define ASSUMED_STAKES_OF_RARE_WORK 5.0
/* Of those shifts. Several baselines may agree by luck, so that much is always allowed. */
#define SHIFT_ALWAYS_ALLOWED 0.15

/* Delays vary even between quiet runs, so a run may have this many times those of the other for nothing. */
#define USUAL_DELAY_RATIO 1.5
/* A lasting load slows the quickest steps too, and ranks pass delays on: there is more than can be seen. */
#define DELAY_PER_SEEN_DELAY 1.5
/* In deviations of a region's time per step: a steady region has no part in the run's delays. */
#define MOST_DELAY_OF_A_REGION 2.0
/* A gate must not pass a run that takes nearly twice as long as any baseline, however noisy, unless
 * it is known to have lacked a core. */
#define MOST_NOISE_OF_A_RUN 0.75

enum {
    FEWEST_DEGREES = 4 /* of freedom; with fewer, Student's t is so wide that it would excuse anything */
};

static int64_t new_run(const tt_noise_model *model)
{
    return model->alignment->run_count - 1;
}

static tt_baseline pool(const tt_measure *measures, int64_t count)
{
    tt_baseline pooled = {0};
    for (const tt_measure *measure = measures; measure < measures + count; measure++) {
        pooled.runs += measure->present;
    }
    for (const tt_measure *measure = measures; measure < measures + count; measure++) {
        double weight = measure->present ? tt_ratio(1, pooled.runs) : 0;
        pooled.mean.time += weight * measure->time;
        pooled.mean.wait += weight * measure->wait;
        pooled.mean.work += weight * measure->work;
        pooled.mean.quickest += weight * measure->quickest;
        pooled.mean.units += weight * measure->units;
        pooled.slowest = fmax(pooled.slowest, measure->time);
    }
    pooled.mean.present = pooled.runs > 0;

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

/* How many times longer a run took for want of a core. */
static double stretch_of(const tt_summary *run)
{
    return 1 / fmax(1 - tt_ratio(run->run.starved, tt_summary_elapsed(run)), LEAST_SHARE);
}

static double change_by_starvation(const tt_alignment *alignment)
{
    int64_t baselines = alignment->run_count - 1;
    double before = 0;
    for (int64_t run = 0; run < baselines; run++) {
        before += stretch_of(alignment->runs[run]) / (double)baselines;
    }
    return stretch_of(alignment->runs[baselines]) / before - 1;
}

tt_noise_model tt_model_noise(tt_arena *arena, const tt_alignment *alignment, int64_t least_stake,
                              double stated_shift)
{
    tt_noise_model model = {
        .alignment = alignment,
        .stated_shift = stated_shift,
        .least_stake = least_stake,
        .starvation = change_by_starvation(alignment),
        .baselines = TT_NEW(arena, tt_baseline, alignment->paths.count),
        .delay_shares = TT_NEW(arena, double, alignment->run_count),
        .disturbances = tt_measure_disturbances(arena, alignment->runs, alignment->run_count),
    };
    for (int64_t run = 0; run < alignment->run_count; run++) {
        const tt_summary *summary = alignment->runs[run];
        model.delay_shares[run] =
            alignment->has_steps ? model.disturbances[run].per_step / fmax((double)summary->steps->mean, 1)
                                 : tt_delay_share_of_calls(summary);
    }
    TT_LIST(double) scatters = {0};
    for (int64_t i = 0; i < alignment->paths.count; i++) {
        const tt_measure *measures = alignment->paths.items[i].runs;
        const tt_measure *now = &measures[new_run(&model)];
        const tt_baseline *base = &model.baselines[i];
        model.baselines[i] = pool(measures, new_run(&model));
        if (base->mean.time > 0 && fmax(base->mean.time, now->time) * now->units >= (double)least_stake) {
            model.judged_paths++;
            *TT_PUSH(arena, &scatters) = base->scatter / base->mean.time;
        }
    }
    /* A few baselines agree closely in some region by luck. So no region is taken to scatter less than the
     * median one does. */
    if (scatters.count > 0) {
        qsort(scatters.items, (size_t)scatters.count, sizeof(double), compare_doubles);
        model.usual_scatter = scatters.items[(scatters.count - 1) / 2];
    }
    return model;
}

/* What one run shows of a path's noise, on the path's basis. */
typedef struct {
    double error; /* the standard error of its time */
    int64_t freedom;
    double delay;
} spread;

static bool follows_steps(const tt_noise_model *model, int64_t path)
{
    return model->alignment->paths.items[path].basis == TT_PER_STEP ||
           (path == 0 && model->alignment->has_steps);
}

static spread spread_over_steps(const tt_noise_model *model, int64_t path, int64_t run)
{
    const tt_aligned_path *aligned = &model->alignment->paths.items[path];
    const tt_disturbance *disturbance = &model->disturbances[run];
    int64_t steps = tt_measured_steps(model->alignment->runs[run]);
    double deviation = path == 0 ? INFINITY : aligned->runs[run].deviation;
    double steps_in_a_unit = aligned->basis == TT_PER_STEP ? 1 : (double)steps;
    return (spread){
        .error =
            steps_in_a_unit * fmin(deviation, disturbance->deviation) / sqrt((double)tt_max(steps - 1, 1)),
        .freedom = steps - 1,
        .delay = steps_in_a_unit * fmin(MOST_DELAY_OF_A_REGION * deviation, disturbance->per_step),
    };
}

/* Calls have no timeline, so only the longest can be told from work that recurs. */
static double delay_of_longest_call(const tt_measure *measure)
{
    if (!measure->present || measure->calls <= FEWEST_DEGREES) {
        return 0;
    }
    return fmax((double)measure->region->longest_call - measure->time * measure->units / measure->calls, 0);
}

static spread spread_over_calls(const tt_noise_model *model, int64_t path, int64_t run)
{
    const tt_alignment *alignment = model->alignment;
    const tt_measure *measure = &alignment->paths.items[path].runs[run];
    spread found = {.freedom = tt_max(tt_round(measure->calls) - 1, 0)};
    if (found.freedom > 0) {
        found.error = measure->deviation * measure->calls / measure->units / sqrt((double)found.freedom);
    }
    /* The longest call under a path delays the path too. */
    int64_t end = tt_end_of_subtree(alignment, path);
    for (int64_t inner = path; inner < end; inner++) {
        if (inner == path ||
            (alignment->paths.items[inner].basis != TT_PER_STEP && found.freedom < FEWEST_DEGREES)) {
            double delay = delay_of_longest_call(&alignment->paths.items[inner].runs[run]);
            found.delay = fmax(found.delay, delay / measure->units);
        }
    }
    found.delay = fmax(found.delay, model->delay_shares[run] * measure->time);
    if (!alignment->has_steps && found.freedom >= FEWEST_DEGREES) {
        /* Ranks may wait here for delays anywhere. */
        double in_run = model->delay_shares[run] * (double)tt_summary_elapsed(alignment->runs[run]);
        found.delay =
            fmax(found.delay, fmin(in_run, MOST_DELAY_OF_A_REGION * measure->deviation * measure->calls));
    }
    return found;
}

static spread spread_in(const tt_noise_model *model, int64_t path, int64_t run)
{
    return follows_steps(model, path) ? spread_over_steps(model, path, run)
                                      : spread_over_calls(model, path, run);
}

/* That of the baselines' mean. */
static spread spread_in_baselines(const tt_noise_model *model, int64_t path)
{
    spread pooled = {0};
    double weight = tt_ratio(1, model->baselines[path].runs);
    for (int64_t run = 0; run < new_run(model); run++) {
        if (model->alignment->paths.items[path].runs[run].present) {
            spread one = spread_in(model, path, run);
            pooled.error = hypot(pooled.error, weight * one.error);
            pooled.freedom = tt_sum(pooled.freedom, one.freedom);
            pooled.delay += weight * one.delay;
        }
    }
    return pooled;
}

static double noise_within_runs(const tt_noise_model *model, double error, int64_t freedom)
{
    double chance = CHANCE_WITHIN_RUNS / (double)tt_max(model->judged_paths, 1);
    return error > 0 ? tt_student_limit(chance, tt_max(freedom, FEWEST_DEGREES)) * error : 0;
}

static double noise_between_runs(const tt_noise_model *model, const tt_baseline *base, double share,
                                 double shift)
{
    bool is_stated = model->stated_shift >= 0;
    if (base->runs == 1) {
        return (is_stated ? model->stated_shift : shift) * base->mean.time;
    }
    double limit = tt_student_limit(CHANCE_BETWEEN_RUNS * fmin(fmax(share, LEAST_SHARE), 1), base->runs - 1);
    double shown = limit * base->scatter * sqrt(1 + tt_ratio(1, base->runs));
    double allowed = is_stated ? 0 : SHIFT_ALWAYS_ALLOWED * shift * base->mean.time;
    /* Two baselines, or one outlier among them, must not excuse everything. */
    return fmin(hypot(shown, allowed), (1 + 2 * shift) * base->slowest - base->mean.time);
}

static double excess_delay(double in_slower, double in_faster)
{
    return DELAY_PER_SEEN_DELAY * fmax(in_slower - USUAL_DELAY_RATIO * in_faster, 0);
}

/* Runs of different lengths hold a different share of periodic work: up to one event more or less. */
static double noise_of_length(const tt_noise_model *model, int64_t path)
{
    const tt_alignment *alignment = model->alignment;
    const tt_aligned_path *aligned = &alignment->paths.items[path];
    double most = 0;
    for (int64_t run = 0; alignment->steps_differ && aligned->basis == TT_PER_STEP && run < new_run(model);
         run++) {
        double steps = (double)tt_measured_steps(alignment->runs[run]);
        double event =
            fmin(model->disturbances[run].largest_event, aligned->runs[run].deviation * sqrt(steps));
        most = fmax(most, event / steps);
    }
    return most;
}

tt_noise tt_noise_of(const tt_noise_model *model, int64_t path)
{
    const tt_alignment *alignment = model->alignment;
    const tt_measure *now = &alignment->paths.items[path].runs[new_run(model)];
    tt_baseline base = model->baselines[path];
    spread before = spread_in_baselines(model, path);
    spread after = spread_in(model, path, new_run(model));
    int64_t freedom = tt_min(before.freedom, after.freedom);
    double elapsed = (double)tt_summary_elapsed(alignment->runs[new_run(model)]);
    double share = now->time * now->units / fmax(elapsed, 1);

    bool is_rare =
        path > 0 && (freedom < FEWEST_DEGREES || (alignment->has_steps && !follows_steps(model, path)));
    double shift = is_rare ? ASSUMED_SHIFT_OF_RARE_WORK : ASSUMED_SHIFT;
    base.scatter = fmax(base.scatter, path > 0 ? model->usual_scatter * base.mean.time : 0);
    double between = noise_between_runs(model, &base, share, shift);
    if (model->stated_shift < 0 && (is_rare || base.runs == 1)) {
        double least = (is_rare ? ASSUMED_STAKES_OF_RARE_WORK : ASSUMED_STAKES) * (double)model->least_stake;
        between = fmax(between, fmax(least, freedom < FEWEST_DEGREES ? ASSUMED_DELAY_NS : 0) / now->units);
    }
    double within = noise_within_runs(model, hypot(before.error, after.error), freedom);
    if (!follows_steps(model, path)) {
        /* The spread over calls may be their schedule. */
        within = fmin(within, ASSUMED_SHIFT_OF_RARE_WORK * base.mean.time);
    }
    bool grew = now->time > base.mean.time;
    double delay = grew ? excess_delay(after.delay, before.delay) : excess_delay(before.delay, after.delay);
    double starved = DELAY_PER_SEEN_DELAY * fmax((grew ? 1 : -1) * model->starvation, 0) * base.mean.time;
    tt_noise noise = {fmax(between, within) + fmax(delay, starved) + noise_of_length(model, path),
                      base.runs == 1 && between > within};
    if (path == 0 && grew) {
        double most = (1 + fmax(MOST_NOISE_OF_A_RUN, model->stated_shift)) * base.slowest - base.mean.time;
        noise.size = fmin(noise.size, most + starved);
    }
    return noise;
}

double tt_extra_delay(const tt_noise_model *model)
{
    double units = model->alignment->paths.items[0].runs[new_run(model)].units;
    return (spread_in(model, 0, new_run(model)).delay - spread_in_baselines(model, 0).delay) * units;
}
