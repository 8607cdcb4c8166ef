#include "analysis/disturbance.h"

#include "profile/spread.h"

#include <math.h>
#include <string.h>

/* Over the mean distance of a bucket from its partner. Normal noise, or a load in every other step at
 * random, lifts the mean above the quick steps by about this many such distances. */
#define DELAY_PER_DISTANCE 3.0
#define STANDS_OUT 1.5        /* times the median bucket */
#define LEAST_QUICK_CALL 0.25 /* of the mean, among calls that are much alike */

enum {
    FEWEST_CALLS = 5,
    QUICK_PERCENTILE = 5,
    FEWEST_BUCKETS = 4,    /* to look for a period in */
    MOST_SINGLE_EVENTS = 2 /* more of them show their period */
};

static int64_t quantile(tt_arena *arena, const tt_integers *times, int64_t percent)
{
    int64_t *copy = TT_NEW(arena, int64_t, times->count);
    memcpy(copy, times->items, (size_t)times->count * sizeof *copy);
    return tt_quantile(copy, times->count, percent);
}

/* A timeline, and a guess at its regular parts. */
typedef struct {
    const tt_integers *times;
    double tall;  /* a bucket above this stands out */
    double slope; /* per bucket */
    int64_t lag;  /* the period, or a multiple of it */
} pattern;

/* How far buckets are from their partners, as means over all buckets. */
typedef struct {
    double distance;
    double between_tall; /* the part of it where both stand out */
    double squares;
} misfit;

/* A bucket's partner is a period later, or near the end a period earlier. A period need not be a whole number
 * of buckets, so the nearer of two neighbours counts. */
static void add_misfit(misfit *sum, const pattern *guess, int64_t bucket)
{
    const tt_integers *times = guess->times;
    int64_t direction = bucket + guess->lag + 1 < times->count ? 1 : -1;
    double own = (double)times->items[bucket];
    double nearest = INFINITY;
    bool both_are_tall = false;
    for (int64_t slack = 0; slack <= 1; slack++) {
        int64_t offset = direction * (guess->lag + slack);
        if (bucket + offset < 0) {
            continue;
        }
        double partner = (double)times->items[bucket + offset];
        double distance = fabs(partner - own - guess->slope * (double)offset);
        if (distance < nearest) {
            nearest = distance;
            both_are_tall = own > guess->tall && partner > guess->tall;
        }
    }
    sum->distance += nearest / (double)times->count;
    sum->between_tall += both_are_tall ? nearest / (double)times->count : 0;
    sum->squares += nearest * nearest / (double)times->count;
}

static misfit misfit_of(const pattern *guess)
{
    misfit sum = {0};
    for (int64_t bucket = 0; bucket < guess->times->count; bucket++) {
        add_misfit(&sum, guess, bucket);
    }
    return sum;
}

/* By the lower quartile of each half, since delays and periodic work only ever add to a step. */
static double slope_of(tt_arena *arena, const tt_integers *times)
{
    int64_t half = times->count / 2;
    tt_integers early = {.items = times->items, .count = half};
    tt_integers late = {.items = times->items + times->count - half, .count = half};
    return tt_ratio(quantile(arena, &late, 25) - quantile(arena, &early, 25), times->count - half);
}

static misfit least_misfit(tt_arena *arena, const tt_integers *times)
{
    const double slopes[] = {0, slope_of(arena, times)};
    pattern guess = {times, STANDS_OUT * (double)quantile(arena, times, 50), 0, 1};
    misfit without_period = misfit_of(&guess);
    misfit least = without_period;
    for (int64_t i = 0; i < TT_COUNT_OF(slopes); i++) {
        guess.slope = slopes[i];
        for (guess.lag = 1; 2 * guess.lag < times->count; guess.lag++) {
            misfit found = misfit_of(&guess);
            least = found.distance < least.distance ? found : least;
        }
    }
    /* Tall buckets that keep no period are delays. */
    if (least.distance > without_period.distance / 2) {
        least.between_tall = 0;
    }
    return least;
}

static tt_disturbance measure(tt_arena *arena, const tt_step_summary *steps, const tt_integers *times)
{
    double mean = 0;
    TT_EACH (const int64_t, time, *times) {
        mean += tt_ratio(*time, times->count);
    }
    double width = (double)steps->bucket_width;
    double usual = (double)quantile(arena, &steps->bucket_means, 50);
    tt_disturbance found = {
        .per_step = fmax(mean - (double)quantile(arena, times, QUICK_PERCENTILE), 0),
        .deviation = (double)steps->deviation,
        .largest_event = ((double)quantile(arena, &steps->bucket_means, 100) - usual) * width,
    };
    if (times->count >= FEWEST_BUCKETS) {
        misfit least = least_misfit(arena, times);
        found.per_step = fmin(found.per_step, DELAY_PER_DISTANCE * (least.distance - least.between_tall));
        found.deviation = fmin(found.deviation, sqrt(2 * least.squares * width));
    }
    return found;
}

static bool has_timeline(const tt_summary *run)
{
    return run->steps && run->steps->bucket_means.count > 0;
}

/* Work that a run does once, such as a checkpoint, has no period. It shows as the same slow step in every
 * run. Returns those buckets. */
static tt_integers find_single_events(tt_arena *arena, const tt_summary *const *runs, int64_t run_count)
{
    int64_t shortest = INT64_MAX;
    double *limits = TT_NEW(arena, double, run_count);
    for (int64_t run = 0; run < run_count; run++) {
        if (!has_timeline(runs[run]) || runs[run]->steps->bucket_width != runs[0]->steps->bucket_width) {
            return (tt_integers){0};
        }
        shortest = tt_min(shortest, runs[run]->steps->bucket_means.count);
        limits[run] = STANDS_OUT * (double)quantile(arena, &runs[run]->steps->bucket_means, 50);
    }
    tt_integers events = {0};
    for (int64_t bucket = 0; bucket < shortest; bucket++) {
        int64_t run = 0;
        while (run < run_count && (double)runs[run]->steps->bucket_means.items[bucket] > limits[run]) {
            run++;
        }
        if (run == run_count) {
            *TT_PUSH(arena, &events) = bucket;
        }
    }
    return events.count <= MOST_SINGLE_EVENTS ? events : (tt_integers){0};
}

static tt_integers without_events(tt_arena *arena, const tt_integers *timeline, const tt_integers *events)
{
    tt_integers times = {0};
    TT_EACH (const int64_t, time, *timeline) {
        *TT_PUSH(arena, &times) = *time;
    }
    TT_EACH (const int64_t, bucket, *events) {
        times.items[*bucket] = quantile(arena, timeline, 50);
    }
    return times;
}

tt_disturbance *tt_measure_disturbances(tt_arena *arena, const tt_summary *const *runs, int64_t run_count)
{
    tt_disturbance *found = TT_NEW(arena, tt_disturbance, run_count);
    tt_integers events = find_single_events(arena, runs, run_count);
    for (int64_t run = 0; run < run_count; run++) {
        if (!has_timeline(runs[run])) {
            continue;
        }
        const tt_step_summary *steps = runs[run]->steps;
        found[run] = measure(arena, steps, &steps->bucket_means);
        if (events.count > 0) {
            /* A longer run may have more of the events, and then their period explains them better. */
            tt_integers times = without_events(arena, &steps->bucket_means, &events);
            tt_disturbance rest = measure(arena, steps, &times);
            found[run] = rest.per_step < found[run].per_step ? rest : found[run];
        }
    }
    return found;
}

double tt_delay_share_of_calls(const tt_summary *run)
{
    double delay = 0;
    double total = 0;
    for (int64_t i = 0; i < run->regions.count; i++) {
        const tt_summary_region *region = &run->regions.items[i];
        bool is_leaf = i + 1 == run->regions.count || run->regions.items[i + 1].parent != i;
        double calls = tt_ratio(region->calls, tt_max(region->ranks, 1)) / (double)tt_max(region->threads, 1);
        if (!is_leaf || calls < FEWEST_CALLS || !region->stats[TT_CALL_DEVIATION]) {
            continue;
        }
        double time = (double)region->stats[TT_WALL]->mean;
        double quickest = (double)region->shortest_call * calls;
        /* A call that is next to nothing shows a schedule, or a wait. */
        if (quickest >= time * LEAST_QUICK_CALL) {
            delay += fmin(fmax(time - quickest, 0), (double)region->stats[TT_CALL_DEVIATION]->mean * calls);
            total += time;
        }
    }
    return total > 0 ? delay / total : 0;
}
