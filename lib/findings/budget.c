#include "findings/budget.h"

#include <math.h>

enum {
    LEAST_STAKE_NS = 5000000,
    SLOW_PART_OF_RANGE = 4 /* slow ranks lie in the top 1/4 of the range */
};

tt_budget tt_open_budget(const tt_analysis *analysis)
{
    tt_budget budget = {analysis, analysis->parts, .time = tt_summary_elapsed(analysis->summary)};
    budget.parts.list.items =
        tt_copy(analysis->arena, budget.parts.list.items, budget.parts.list.count, sizeof(tt_part));
    budget.idle = tt_idle_at_end(analysis->summary, &budget.parts);
    TT_EACH (const tt_part, part, budget.parts.list) {
        budget.idle = tt_sum(budget.idle, part->wait);
    }
    return budget;
}

int64_t tt_worth_a_finding(const tt_budget *budget, double share)
{
    return tt_max(tt_round(share * (double)budget->parts.run_time), LEAST_STAKE_NS);
}

double tt_starvation_noise(const tt_budget *budget)
{
    int64_t mean = budget->starved > 0 ? tt_spread_stat(&budget->analysis->merge->run.starved).mean : 0;
    return tt_ratio(mean, budget->parts.run_time) * sqrt((double)budget->parts.working_ranks);
}

tt_finding *tt_charge(tt_budget *budget, tt_finding_kind kind, int64_t region, int64_t stake,
                      const char *format, ...)
{
    tt_out text = tt_out_to_memory(budget->analysis->arena);
    va_list arguments;
    va_start(arguments, format);
    tt_out_vprintf(&text, format, arguments);
    va_end(arguments);
    stake = tt_min(tt_max(stake, 0), budget->time);
    budget->time -= stake;
    return tt_add_finding(budget->analysis, kind, region, stake, "%s", tt_out_string(&text));
}

int64_t tt_take_idle(tt_budget *budget, int64_t time)
{
    int64_t taken = tt_max(tt_min(time, budget->idle), 0);
    budget->idle -= taken;
    return taken;
}

int64_t tt_uncharged(const tt_budget *budget, int64_t region, int64_t loss)
{
    const tt_part *left = tt_part_of(&budget->parts, region);
    const tt_part *all = tt_part_of(&budget->analysis->parts, region);
    return left && left->mean < all->mean ? tt_round((double)loss * tt_ratio(left->mean, all->mean)) : loss;
}

tt_integers tt_slow_ranks_of(const tt_budget *budget, const tt_part *part)
{
    tt_integers ranks = {0};
    if (!budget->parts.has_each_rank) {
        *TT_PUSH(budget->analysis->arena, &ranks) = part->max_rank;
        return ranks;
    }
    int64_t least = part->max - (part->max - part->min) / SLOW_PART_OF_RANGE;
    for (int64_t rank = 0; rank < budget->parts.bins; rank++) {
        if (budget->parts.is_working[rank] && part->by_bin[rank] >= least) {
            *TT_PUSH(budget->analysis->arena, &ranks) = rank;
        }
    }
    return ranks;
}

tt_integers tt_take_extra(tt_budget *budget, int64_t region, int64_t extra, bool is_known_on_all)
{
    const tt_analysis *analysis = budget->analysis;
    tt_part *part = tt_part_of(&budget->parts, region);
    if (!part) {
        return (tt_integers){0};
    }
    tt_integers ranks = {0};
    if (!is_known_on_all && !part->is_meeting &&
        tt_falls_on_some_ranks(analysis->summary, &budget->parts, part, extra)) {
        ranks = tt_slow_ranks_of(budget, part);
    }
    /* Every rank loses as much of it as it has beyond the quickest; or all of it, if all had it. */
    int64_t excess = part->max - part->mean;
    int64_t floor = ranks.count > 0 ? tt_max(part->min, part->max - extra) : 0;
    for (int64_t bin = 0; bin < budget->parts.bins; bin++) {
        int64_t *time = &part->by_bin[bin];
        *time = ranks.count > 0 ? tt_min(*time, floor) : tt_max(*time - extra, 0);
    }
    if (budget->parts.has_each_rank) {
        tt_restate_part(&budget->parts, part);
    } else {
        part->max = tt_max(part->max - extra, floor);
        part->mean = ranks.count > 0 ? tt_min(part->mean, floor) : tt_max(part->mean - extra, 0);
        part->min = tt_min(part->min, part->mean);
    }
    tt_take_idle(budget, excess - (part->max - part->mean));
    return ranks;
}

/* Where bins hold several ranks, the slowest rank is taken to be among the most slowed. Returns what
 * it took from that rank. */
static int64_t slow_down_spread(const tt_budget *budget, tt_part *part, const double *shares,
                                int64_t mean_taken)
{
    double largest = 0;
    for (int64_t bin = 0; bin < budget->parts.bins; bin++) {
        largest = shares[bin] > largest ? shares[bin] : largest;
    }
    bool is_slowed = shares[tt_bin_of(part->max_rank, budget->analysis->summary->run.ranks)] > 0;
    part->mean = tt_max(part->mean - mean_taken, 0);
    part->min = tt_min(part->min, part->mean);
    int64_t taken = tt_min(tt_round((double)part->max * (is_slowed ? largest : 0)), part->max - part->mean);
    part->max -= taken;
    return taken;
}

int64_t tt_take_slowness(tt_budget *budget, const double *shares)
{
    int64_t taken[TT_MAX_BINS] = {0};
    int64_t most = 0;
    int64_t mean = 0;
    int64_t of_slowest = 0;
    TT_EACH (tt_part, part, budget->parts.list) {
        int64_t sum = 0;
        for (int64_t bin = 0; bin < budget->parts.bins && !part->is_meeting; bin++) {
            int64_t time =
                budget->parts.is_working[bin] ? tt_round(shares[bin] * (double)part->by_bin[bin]) : 0;
            part->by_bin[bin] -= time;
            taken[bin] = tt_sum(taken[bin], time);
            most = tt_max(most, taken[bin]);
            sum =
                tt_sum(sum, tt_clamp128((tt_int128)time * budget->analysis->summary->bins.items[bin].ranks));
        }
        mean = tt_sum(mean, sum / budget->parts.working_ranks);
        if (budget->parts.has_each_rank) {
            tt_restate_part(&budget->parts, part);
        } else if (!part->is_meeting) {
            of_slowest =
                tt_sum(of_slowest, slow_down_spread(budget, part, shares, sum / budget->parts.working_ranks));
        }
    }
    most = tt_max(most, of_slowest);
    tt_take_idle(budget, most - mean);
    return most;
}

int64_t *tt_gather_stakes(const tt_budget *budget, const int64_t *charges, int64_t least)
{
    const tt_summary *summary = budget->analysis->summary;
    int64_t *stakes = tt_copy(budget->analysis->arena, charges, summary->regions.count + 1, sizeof *charges);
    for (int64_t at = summary->regions.count; at >= 0; at--) {
        if (stakes[at] >= least) {
            continue;
        }
        if (at > 0) {
            int64_t parent = summary->regions.items[at - 1].parent + 1;
            stakes[parent] = tt_sum(stakes[parent], stakes[at]);
        }
        stakes[at] = 0;
    }
    return stakes;
}

const tt_part *tt_where_ranks_wait(const tt_budget *budget, const tt_part *after, int64_t loss)
{
    const tt_part *parts = budget->parts.list.items;
    const tt_part *longest = NULL;
    for (int64_t i = 1; i <= budget->parts.list.count; i++) {
        const tt_part *next = &parts[(after - parts + i) % budget->parts.list.count];
        if (next->wait > 0 && next->wait >= loss / 2) {
            return next;
        }
        longest = next->wait > (longest ? longest->wait : 0) ? next : longest;
    }
    return longest;
}

int64_t tt_all_waiting(const tt_budget *budget)
{
    int64_t wait = 0;
    TT_EACH (const tt_part, part, budget->parts.list) {
        wait = tt_sum(wait, part->wait);
    }
    return wait;
}
