#include "findings/blame.h"

#include "analysis/imbalance.h"

#include <math.h>
#include <stdlib.h>

enum {
    STALLS_SET_ASIDE = 3, /* the worst of the sampled steps count as no worse than the next */
    TIMES_THE_NOISE = 2,
    LEAST_SHARE_OF_IDLE = 4,       /* without steps, a region must be able to explain 1/4 of the waiting */
    STARVATION_LEFT_IN_TOTALS = 8, /* all but 1/8 of it evens out over a run */
    RANKS_AT_MOST_NOISE = 8,       /* with more, it can be higher */
    MOST_ECHOES = 8 /* the meetings together vary at most so many times as much as their cause */
};

/* Shares of a part's time. Processors differ by a few percent, and calls by more. */
static const double steady_noise = 0.05;
static const double moving_noise = 0.15;
static const double most_noise = 0.25;

static const double shared_variation = 0.8; /* of a region's, relative to its time */
static const double least_variation = 0.1;  /* of the run */
static const double least_steadiness = 0.3; /* of work, as against a meeting */

/* A part, and what it could be charged. */
typedef struct {
    const tt_part *part;
    int64_t loss;
    double unsteadiness; /* as a share of its time */
    double fit;          /* the best is charged first */
} suspect;
typedef TT_LIST(suspect) suspect_list;

static int by_falling_fit(const void *left, const void *right)
{
    const suspect *a = left;
    const suspect *b = right;
    return a->fit != b->fit ? TT_COMPARE(b->fit, a->fit) : TT_COMPARE(a->part->region, b->part->region);
}

static void sort(suspect_list *suspects, int (*order)(const void *, const void *))
{
    if (suspects->count > 0) {
        qsort(suspects->items, (size_t)suspects->count, sizeof(suspect), order);
    }
}

int64_t tt_lateness_of(const tt_budget *budget, int64_t rank)
{
    if (!budget->parts.has_each_rank) {
        return INT64_MAX;
    }
    int64_t at_meetings = 0;
    int64_t in_all_work = 0;
    TT_EACH (const tt_part, part, budget->parts.list) {
        int64_t excess = part->by_bin[rank] - part->mean;
        at_meetings = tt_sum(at_meetings, part->is_meeting ? tt_max(-excess, 0) : 0);
        in_all_work = tt_sum(in_all_work, part->is_meeting ? 0 : excess);
    }
    return tt_max(at_meetings, in_all_work);
}

tt_blamed tt_blame_steady_ranks(tt_budget *budget)
{
    const tt_summary *summary = budget->analysis->summary;
    tt_arena *arena = budget->analysis->arena;
    tt_blamed blamed = {TT_NEW(arena, int64_t, summary->regions.count + 1),
                        TT_NEW(arena, int64_t, summary->regions.count + 1), 0};
    suspect_list suspects = {0};
    TT_EACH (const tt_part, part, budget->parts.list) {
        int64_t excess = part->is_meeting ? 0 : part->max - part->mean;
        if ((double)excess >
            (steady_noise + tt_starvation_noise(budget) / STARVATION_LEFT_IN_TOTALS) * (double)part->mean) {
            *TT_PUSH(arena, &suspects) = (suspect){part, excess, .fit = (double)excess};
        } else {
            blamed.noise = tt_sum(blamed.noise, excess);
        }
    }
    sort(&suspects, by_falling_fit);
    int64_t late[TT_MAX_BINS];
    for (int64_t bin = 0; bin < budget->parts.bins; bin++) {
        late[bin] = tt_lateness_of(budget, bin);
    }
    TT_EACH (const suspect, next, suspects) {
        int64_t *left = &late[tt_bin_of(next->part->max_rank, summary->run.ranks)];
        int64_t charge = tt_take_idle(budget, tt_min(next->loss, *left));
        blamed.steady[next->part->region + 1] = charge;
        *left -= charge;
    }
    return blamed;
}

static bool has_periodic_work(const tt_step_summary *steps, int64_t region, int64_t step)
{
    TT_EACH (const tt_periodic_work, work, steps->periodic) {
        if (work->region == region && tt_is_periodic_step(work, step)) {
            return true;
        }
    }
    return false;
}

/* The slowest rank less the mean, step by step, beyond what the totals show. */
static suspect judge_by_steps(const tt_budget *budget, const tt_part *part)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_step_summary *steps = analysis->summary->steps;
    tt_integers losses = {0};
    TT_EACH (const tt_part_in_step, time, part->steps) {
        if (!has_periodic_work(steps, part->region, time->step)) {
            *TT_PUSH(analysis->arena, &losses) = time->max - time->mean;
        }
    }
    tt_quantile(losses.items, losses.count, 0);
    int64_t set_aside = tt_min(STALLS_SET_ASIDE, losses.count / 4);
    double sum = 0;
    for (int64_t i = 0; i < losses.count; i++) {
        sum += (double)losses.items[tt_min(i, losses.count - 1 - set_aside)];
    }
    const tt_part *measured = tt_part_of(&analysis->parts, part->region);
    double all_ranks = (double)measured->mean * (double)(budget->parts.working_ranks - 1);
    double in_steps = fmin(sum * tt_ratio(steps->count, losses.count), all_ranks);
    int64_t loss = tt_max(tt_round(in_steps) - (measured->max - measured->mean), 0);
    return (suspect){part, loss, tt_ratio(loss, measured->mean), (double)loss};
}

/* The deviation of a region's calls times their number. Ranks that seldom are the slow one count fully, and
 * the one longest call, which may be a stall, not at all. */
static double variation_of(const tt_summary_region *region)
{
    const tt_stat *deviation = region->stats[TT_CALL_DEVIATION];
    if (!deviation || region->calls == 0) {
        return 0;
    }
    double calls = tt_ratio(region->calls, region->ranks * region->threads);
    double longest = (double)region->longest_call - tt_ratio(region->stats[TT_WALL]->mean, tt_round(calls));
    double variance = pow((double)deviation->mean, 2) + pow((double)deviation->stddev, 2);
    return sqrt(fmax(variance - longest * longest * tt_ratio(region->threads, region->calls), 0)) * calls;
}

/* By region + 1, of its own time. If its calls are steady though the waiting in them is not, its work varies.
 */
static double *own_variations(const tt_budget *budget)
{
    const tt_summary *summary = budget->analysis->summary;
    double *own = TT_NEW(budget->analysis->arena, double, summary->regions.count + 1);
    for (int64_t i = budget->parts.list.count - 1; i > 0; i--) {
        const tt_part *part = &budget->parts.list.items[i];
        const tt_summary_region *region = tt_summary_at(summary, part->region);
        double beyond_children = variation_of(region) + own[part->region + 1];
        bool is_known = region->stats[TT_CALL_DEVIATION] && (beyond_children > 0 || !part->has_child_regions);
        own[part->region + 1] = is_known ? fabs(beyond_children) : 0;
        own[region->parent + 1] -= variation_of(region);
    }
    own[0] = 0;
    return own;
}

static int64_t longest_wait(const tt_budget *budget)
{
    int64_t longest = 0;
    TT_EACH (const tt_part, part, budget->parts.list) {
        const tt_summary_region *call = tt_summary_at(budget->analysis->summary, part->region);
        longest = tt_max(longest, part->is_meeting ? call->longest_call : 0);
    }
    return longest;
}

/* A region in which ranks meet takes them all about as long. If its calls vary as much as those of a region
 * inside it, the work changes from call to call on all ranks alike, as it does when a matrix shrinks. */
static bool varies_with_its_caller(const tt_summary *summary, const tt_summary_region *region)
{
    double own = variation_of(region) / (double)tt_max(region->stats[TT_WALL]->mean, 1);
    while (region->parent != TT_NONE) {
        region = tt_summary_at(summary, region->parent);
        if (region->stats[TT_WAIT] && region->stats[TT_WAIT]->min > 0) {
            return variation_of(region) > shared_variation * own * (double)region->stats[TT_WALL]->mean;
        }
    }
    return false;
}

/* With no steps marked, a moving slow rank shows only as calls of uneven length, and as waits that vary as
 * much. Of n ranks, the slowest lies at most sqrt(n - 1) deviations above the mean. */
static suspect judge_by_calls(const tt_budget *budget, const tt_part *part, double variation,
                              double of_meetings, int64_t longest)
{
    const tt_part *measured = tt_part_of(&budget->analysis->parts, part->region);
    double others = (double)(budget->parts.working_ranks - 1);
    double at_most = fmin(variation * sqrt(others), (double)measured->mean * others);
    int64_t loss = tt_max(tt_round(at_most) - (measured->max - measured->mean), 0);
    suspect judged = {part, loss, tt_ratio(loss, measured->mean), 0};
    /* A stall on all ranks also makes calls vary, but no wait is as long. */
    const tt_summary_region *region = tt_summary_at(budget->analysis->summary, part->region);
    int64_t worst_delay = region->longest_call - region->shortest_call;
    if (worst_delay / TIMES_THE_NOISE <= longest && variation > of_meetings / MOST_ECHOES &&
        variation < TIMES_THE_NOISE * of_meetings &&
        !varies_with_its_caller(budget->analysis->summary, region)) {
        judged.fit = fmin(variation / of_meetings, of_meetings / variation);
    }
    return judged;
}

static suspect_list moving_suspects(const tt_budget *budget)
{
    const tt_summary *summary = budget->analysis->summary;
    const double *variations = summary->steps ? NULL : own_variations(budget);
    int64_t longest = longest_wait(budget);
    double of_meetings = 0;
    TT_EACH (const tt_part, part, budget->parts.list) {
        of_meetings += variations && part->is_meeting ? variations[part->region + 1] : 0;
    }
    suspect_list suspects = {0};
    TT_EACH (const tt_part, part, budget->parts.list) {
        if (!part->is_meeting) {
            *TT_PUSH(budget->analysis->arena, &suspects) =
                variations ? judge_by_calls(budget, part, variations[part->region + 1], of_meetings, longest)
                           : judge_by_steps(budget, part);
        }
    }
    return suspects;
}

static int by_unsteadiness(const void *left, const void *right)
{
    const suspect *a = left;
    const suspect *b = right;
    return a->unsteadiness != b->unsteadiness ? TT_COMPARE(a->unsteadiness, b->unsteadiness)
                                              : TT_COMPARE(a->part->region, b->part->region);
}

/* Noise strikes all work alike, and a cause one part. So the noise is the median unsteadiness of the work,
 * leaving out the likeliest cause, and parts too unsteady for it to be noise. */
static double noise_level(const tt_budget *budget, suspect_list *suspects, double most)
{
    const tt_part *likeliest = suspects->count > 0 ? suspects->items[0].part : NULL;
    double others = 0;
    TT_EACH (const suspect, next, *suspects) {
        others += next->part != likeliest && next->unsteadiness < most ? (double)next->part->mean : 0;
    }
    sort(suspects, by_unsteadiness);
    double work = 0;
    double level = 0;
    TT_EACH (const suspect, next, *suspects) {
        if (next->part != likeliest && work < others / 2) {
            work += (double)next->part->mean;
            level = next->unsteadiness;
        }
    }
    return level + tt_starvation_noise(budget);
}

void tt_blame_moving_ranks(tt_budget *budget, tt_blamed *blamed)
{
    bool has_steps = budget->analysis->summary->steps != NULL;
    double most = most_noise * fmax(sqrt((double)budget->parts.working_ranks / RANKS_AT_MOST_NOISE), 1);
    suspect_list suspects = moving_suspects(budget);
    sort(&suspects, by_falling_fit);
    double level = noise_level(budget, &suspects, most);
    sort(&suspects, by_falling_fit);
    /* Calls give only a bound, so it must cover much of the waiting to count as evidence. */
    int64_t least = has_steps ? 0 : budget->idle / LEAST_SHARE_OF_IDLE;
    int64_t claimed = 0;
    TT_EACH (const suspect, next, suspects) {
        double work = (double)next->part->mean;
        int64_t noise = tt_round(level * work);
        if (next->fit > 0 && next->unsteadiness > fmax(moving_noise, TIMES_THE_NOISE * level) &&
            next->loss - noise >= least && (has_steps || claimed < budget->idle - least)) {
            blamed->moving[next->part->region + 1] = next->loss - noise;
            claimed = tt_sum(claimed, next->loss - noise);
        } else {
            noise = tt_min(next->loss, tt_round(fmax(TIMES_THE_NOISE * level, moving_noise) * work));
        }
        blamed->noise =
            tt_sum(blamed->noise, has_steps ? noise : noise / 3 * 2); /* the bound is seldom reached */
    }
    /* Delays on different ranks overlap, so together they may claim more than was lost. */
    double share = claimed > budget->idle ? tt_ratio(budget->idle, claimed) : 1;
    TT_EACH (const suspect, next, suspects) {
        int64_t *charge = &blamed->moving[next->part->region + 1];
        *charge = tt_take_idle(budget, tt_round(share * (double)*charge));
    }
}

void tt_blame_varying_calls(tt_budget *budget, tt_blamed *blamed)
{
    const tt_summary *summary = budget->analysis->summary;
    int64_t least = tt_worth_a_finding(budget, least_variation + tt_starvation_noise(budget));
    TT_LIST(tt_part *) varying = {0};
    TT_EACH (tt_part, part, budget->parts.list) {
        const tt_summary_region *region = tt_summary_at(summary, part->region);
        if (region->ranks >= budget->parts.working_ranks && tt_call_variation(region) >= least &&
            part->max - part->mean < least / 2 && varying.count < TT_MOST_SUSPECTS) {
            *TT_PUSH(budget->analysis->arena, &varying) = part;
        }
    }
    TT_EACH (tt_part *const, worker, varying) {
        TT_EACH (tt_part *const, waiter, varying) {
            const tt_summary_region *waits = tt_summary_at(summary, (*waiter)->region);
            const tt_summary_region *works = tt_summary_at(summary, (*worker)->region);
            if (tt_steadiness(works) > least_steadiness && tt_varies_against(summary, works, waits)) {
                int64_t newly_seen = tt_max(tt_time_beyond_shortest(waits) - (*waiter)->wait, 0);
                (*waiter)->wait += newly_seen;
                blamed->moving[(*worker)->region + 1] = newly_seen;
                return;
            }
        }
    }
}
