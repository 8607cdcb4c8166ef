/* Work that recurs every so many steps, such as output. It is sought in each part: among the sampled steps,
 * and among the slowest ones, which are all that a long run shows of a long period. */
#include "analysis/analysis.h"

#include <stdlib.h>

enum {
    FEWEST_REPEATS = 3,
    HEAVY_SHARE_OF_STEP = 12, /* a heavy step has 1/12 of an ordinary one more in the part, at the least */
    HITS_FOR_A_MISS = 8,
    HEAVY_SHARE_OF_OFTEN = 3, /* and 1/3 of what the part has extra in a tenth of the steps */
    UNEVEN_SHARE = 4,         /* it is uneven if the quickest rank has under 1/4 of the extra */
    FAINT_SHARE = 5,          /* a step with under 1/5 of the extra does not have the work */
    ENOUGH_HEAVY_SAMPLES = 8
};

typedef struct {
    int64_t step;
    int64_t extra;
    bool is_uneven;
} observation;
typedef TT_LIST(observation) observations;

typedef struct {
    const tt_analysis *analysis;
    const tt_part *part;
    observations heavy;
    tt_integers light;
    int64_t usual; /* the mean rank's time in the part, in a light step */
} evidence;

static int by_step(const void *a, const void *b)
{
    return TT_COMPARE(((const observation *)a)->step, ((const observation *)b)->step);
}

static bool is_sampled(const tt_part *part, int64_t step)
{
    TT_EACH (const tt_part_in_step, time, part->steps) {
        if (time->step == step) {
            return true;
        }
    }
    return false;
}

static evidence gather(tt_arena *scratch, const tt_analysis *analysis, const tt_part *part,
                       int64_t least_extra)
{
    const tt_step_summary *steps = analysis->summary->steps;
    evidence seen = {.analysis = analysis, .part = part};
    tt_integers costs = {0};
    TT_EACH (const tt_part_in_step, time, part->steps) {
        *TT_PUSH(scratch, &costs) = tt_own_cost(part, time);
    }
    int64_t base = tt_quantile(costs.items, costs.count, 25);
    int64_t often = tt_quantile(costs.items, costs.count, 90) - base;
    int64_t least =
        tt_max(tt_max(steps->low / HEAVY_SHARE_OF_STEP, often / HEAVY_SHARE_OF_OFTEN), least_extra);
    TT_EACH (const tt_part_in_step, time, part->steps) {
        int64_t extra = tt_own_cost(part, time) - base;
        if (extra >= least) {
            *TT_PUSH(scratch, &seen.heavy) =
                (observation){time->step, extra, time->min - base < extra / UNEVEN_SHARE};
        } else {
            *TT_PUSH(scratch, &seen.light) = time->step;
            seen.usual = tt_sum(seen.usual, time->mean);
        }
    }
    seen.usual /= tt_max(seen.light.count, 1);
    TT_EACH (const tt_slow_step, slow, steps->slowest) {
        if (slow->region == part->region && slow->excess >= least && !is_sampled(part, slow->step)) {
            *TT_PUSH(scratch, &seen.heavy) = (observation){.step = slow->step, .extra = slow->excess};
        }
    }
    if (seen.heavy.count > 0) {
        qsort(seen.heavy.items, (size_t)seen.heavy.count, sizeof(observation), by_step);
    }
    return seen;
}

bool tt_is_periodic_step(const tt_periodic_work *work, int64_t step)
{
    return step % work->period == work->first_step % work->period;
}

/* The buckets of the timeline that should hold such a step, and hold none that is long enough. */
static int64_t buckets_without(const tt_step_summary *steps, const tt_periodic_work *work, int64_t extra)
{
    int64_t quickest = steps->low;
    TT_EACH (const int64_t, mean, steps->bucket_means) {
        quickest = tt_min(quickest, *mean);
    }
    int64_t missing = 0;
    for (int64_t bucket = 0; bucket < steps->bucket_longest.count; bucket++) {
        int64_t first = TT_FIRST_MEASURED_STEP + bucket * steps->bucket_width;
        int64_t next = first + ((work->first_step - first) % work->period + work->period) % work->period;
        bool is_due = next - first < steps->bucket_width && next <= steps->count;
        missing += is_due && steps->bucket_longest.items[bucket] - quickest < extra / FAINT_SHARE;
    }
    return missing;
}

/* Fills in the count and the extra time. Returns how many heavy steps bear it out, or 0 if it does not fit.
 */
static int64_t try_period(tt_arena *scratch, const evidence *seen, tt_periodic_work *work)
{
    const tt_step_summary *steps = seen->analysis->summary->steps;
    tt_integers hits = {0};
    int64_t sum = 0;
    TT_EACH (const observation, heavy, seen->heavy) {
        if (tt_is_periodic_step(work, heavy->step)) {
            *TT_PUSH(scratch, &hits) = heavy->extra;
            sum = tt_sum(sum, heavy->extra);
        }
    }
    int64_t typical = tt_quantile(hits.items, hits.count, 50);
    int64_t strays = 0;
    TT_EACH (const observation, heavy, seen->heavy) {
        strays += !tt_is_periodic_step(work, heavy->step) && heavy->extra > typical / 2;
    }
    /* A short period is borne out by the sample; a long one needs the timeline too. */
    bool is_well_sampled = seen->part->steps.count / work->period >= ENOUGH_HEAVY_SAMPLES;
    int64_t misses = is_well_sampled ? 0 : buckets_without(steps, work, typical);
    TT_EACH (const int64_t, light, seen->light) {
        misses += tt_is_periodic_step(work, *light);
    }
    if (hits.count < FEWEST_REPEATS || 2 * strays > hits.count || misses * HITS_FOR_A_MISS > hits.count) {
        return 0;
    }
    work->count = tt_max(steps->count - work->first_step, 0) / work->period + 1;
    /* The slowest steps are no fair sample, so the part's total is the bound. */
    double total = (double)seen->part->max - (double)seen->usual * (double)(steps->count - 1);
    work->extra = tt_min(sum / hits.count, tt_max(tt_round(total), 0) / work->count);
    return hits.count;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

/* Any three heavy steps that lie close together suggest a period. One stray may come between them. */
static tt_periodic_work best_period(tt_arena *scratch, const evidence *seen)
{
    static const int offsets[][2] = {{1, 2}, {1, 3}, {2, 3}};
    tt_periodic_work best = {0};
    int64_t most_hits = 0;
    for (int64_t i = 0; i < seen->heavy.count; i++) {
        const observation *first = &seen->heavy.items[i];
        for (int64_t k = 0; k < TT_COUNT_OF(offsets) && i + offsets[k][1] < seen->heavy.count; k++) {
            int64_t period = common_divisor(first[offsets[k][0]].step - first->step,
                                            first[offsets[k][1]].step - first->step);
            if (period < 2 || period > INT32_MAX || period == best.period) {
                continue;
            }
            int64_t phase = (first->step % period + period - TT_FIRST_MEASURED_STEP) % period;
            tt_periodic_work work = {
                .region = seen->part->region, .period = period, .first_step = TT_FIRST_MEASURED_STEP + phase};
            int64_t hits = try_period(scratch, seen, &work);
            if (hits > most_hits) {
                most_hits = hits;
                best = work;
            }
        }
    }
    return best;
}

/* In a noisy part, many steps are a little heavy, and hide the few that are much so. */
static int64_t extra_above_noise(tt_arena *scratch, const evidence *seen)
{
    tt_integers extras = {0};
    TT_EACH (const observation, heavy, seen->heavy) {
        *TT_PUSH(scratch, &extras) = heavy->extra;
    }
    tt_quantile(extras.items, extras.count, 0);
    return tt_max(extras.items[extras.count - FEWEST_REPEATS] / FAINT_SHARE, 1);
}

/* Extra work that falls on a different rank each time is imbalance, whatever its rhythm. */
static bool moves_between_ranks(const evidence *seen, const tt_periodic_work *work)
{
    int64_t uneven = 0;
    TT_EACH (const observation, heavy, seen->heavy) {
        uneven += heavy->is_uneven && tt_is_periodic_step(work, heavy->step);
    }
    const tt_analysis *analysis = seen->analysis;
    return uneven >= ENOUGH_HEAVY_SAMPLES && !seen->part->is_meeting &&
           !tt_falls_on_some_ranks(analysis->summary, &analysis->parts, seen->part, tt_periodic_time(work));
}

int64_t tt_periodic_time(const tt_periodic_work *work)
{
    return tt_clamp128((tt_int128)work->extra * work->count);
}

static int by_falling_time(const void *left, const void *right)
{
    const tt_periodic_work *a = left;
    const tt_periodic_work *b = right;
    int by_time = TT_COMPARE(tt_periodic_time(b), tt_periodic_time(a));
    return by_time ? by_time : TT_COMPARE(a->region, b->region);
}

void tt_find_periodic_work(const tt_analysis *analysis)
{
    tt_step_summary *steps = analysis->summary->steps;
    TT_EACH (const tt_part, part, analysis->parts.list) {
        tt_arena scratch = tt_arena_scratch(analysis->arena);
        evidence seen = gather(&scratch, analysis, part, 1);
        tt_periodic_work work = best_period(&scratch, &seen);
        if (work.period == 0 && seen.heavy.count > FEWEST_REPEATS) {
            seen = gather(&scratch, analysis, part, extra_above_noise(&scratch, &seen));
            work = best_period(&scratch, &seen);
        }
        if (work.extra > 0 && !moves_between_ranks(&seen, &work)) {
            *TT_PUSH(analysis->arena, &steps->periodic) = work;
        }
        tt_arena_free(&scratch);
    }
    if (steps->periodic.count > 0) {
        qsort(steps->periodic.items, (size_t)steps->periodic.count, sizeof(tt_periodic_work),
              by_falling_time);
    }
}
