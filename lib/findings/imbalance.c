/* Uneven work over ranks. A finding points at the region that works, not the one that waits. */
#include "analysis/imbalance.h"
#include "base/units.h"
#include "findings/blame.h"
#include "findings/causes.h"
#include "findings/hot_spots.h"
#include "findings/waits.h"

/* Shares of the run. */
static const double least_loss = 0.05;
static const double least_moving_loss = 0.07; /* higher, since noise looks the same; unless there is: */
static const double much_waiting = 0.17;

static bool has_regions(const tt_budget *budget)
{
    return budget->parts.list.items[0].has_child_regions;
}

static const char *quick_ranks_phrase(const tt_budget *budget, const tt_part *part, const tt_integers *slow)
{
    tt_integers quick = {0};
    for (int64_t rank = 0, at = 0; rank < budget->parts.bins; rank++) {
        if (at < slow->count && slow->items[at] == rank) {
            at++;
        } else if (budget->parts.is_working[rank]) {
            *TT_PUSH(budget->analysis->arena, &quick) = rank;
        }
    }
    return tt_format(budget->analysis->arena, "%s %s less, down to %s against %s",
                     tt_rank_list_phrase(budget->analysis, &quick), quick.count == 1 ? "works" : "work",
                     tt_duration(part->min).text, tt_duration(part->max).text);
}

/* With the measured times, whatever other findings have taken of them. */
static const char *slow_ranks_phrase(const tt_budget *budget, int64_t region, const tt_part *worst,
                                     const tt_integers *slow)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_part *part = tt_part_of(&analysis->parts, worst->region);
    if (3 * slow->count > 2 * budget->parts.working_ranks && slow->count < budget->parts.working_ranks) {
        return quick_ranks_phrase(budget, part, slow);
    }
    const char *where = part->region == TT_NONE   ? (has_regions(budget) ? " outside all regions" : "")
                        : part->has_child_regions ? " in it, outside its regions"
                                                  : " in it";
    if (part->region != region && part->region != TT_NONE) {
        where = tt_format(analysis->arena, " in %s alone", tt_region_phrase(analysis, part->region));
    }
    int64_t most = budget->parts.has_each_rank ? part->by_bin[worst->max_rank] : part->max;
    return tt_format(analysis->arena, "%s %s %s%s, against a mean of %s", tt_rank_list_phrase(analysis, slow),
                     slow->count == 1 ? "works" : "work up to", tt_duration(most).text, where,
                     tt_duration(part->mean).text);
}

static const char *cost_phrase(const tt_budget *budget, const tt_part *waiter, int64_t stake)
{
    const tt_analysis *analysis = budget->analysis;
    if (!waiter) {
        return tt_format(analysis->arena, "even work would save up to %s", tt_stake_phrase(analysis, stake));
    }
    return tt_format(analysis->arena, "ranks %s %s for it%s in %s",
                     tt_sees_mpi(analysis->summary) ? "wait" : "seem to wait",
                     tt_stake_phrase(analysis, stake), waiter->wait < stake / 5 * 4 ? ", much of it" : "",
                     tt_region_phrase(analysis, waiter->region));
}

static const char *doubt_phrase(const tt_budget *budget, const tt_part *waiter)
{
    const tt_analysis *analysis = budget->analysis;
    if (tt_sees_mpi(analysis->summary)) {
        return "";
    }
    if (!waiter) {
        return " Or ranks wait in it for each other: link ticktree-pmpi to tell which.";
    }
    if (waiter->may_be_work) {
        return tt_format(analysis->arena,
                         " The data cannot tell that from the reverse, with %s as the cause: link "
                         "ticktree-pmpi to tell which.",
                         tt_region_phrase(analysis, waiter->region));
    }
    return TT_LINK_THE_WRAPPERS;
}

/* The part with the largest charge among those that a region's stake was gathered from. */
static const tt_part *worst_part_under(const tt_budget *budget, int64_t region, const int64_t *charges,
                                       const int64_t *stakes)
{
    const tt_summary *summary = budget->analysis->summary;
    const tt_part *worst = NULL;
    TT_EACH (const tt_part, part, budget->parts.list) {
        int64_t owner = part->region;
        while (owner > region && stakes[owner + 1] == 0) {
            owner = summary->regions.items[owner].parent;
        }
        if (owner == region && (!worst || charges[part->region + 1] > charges[worst->region + 1])) {
            worst = part;
        }
    }
    return worst;
}

/* As periodic work, a stall and drift all do. */
static bool comes_in_some_calls(const tt_budget *budget, const tt_part *part)
{
    const tt_summary_region *region = tt_summary_at(budget->analysis->summary, part->region);
    const tt_stat *deviation = region->stats[TT_CALL_DEVIATION];
    double calls = tt_ratio(region->calls, region->ranks * region->threads);
    return part->region != TT_NONE &&
           (!deviation || (double)deviation->max * calls > (double)(part->max - part->min) / 3 ||
            region->ranks < budget->parts.working_ranks);
}

static void report_uneven_work(tt_budget *budget, const tt_blamed *blamed, int64_t region,
                               const tt_part *worst, int64_t stake)
{
    const tt_analysis *analysis = budget->analysis;
    bool moves = blamed->moving[worst->region + 1] > blamed->steady[worst->region + 1] / 2;
    if (moves && stake < tt_worth_a_finding(budget, least_moving_loss) &&
        tt_all_waiting(budget) < tt_worth_a_finding(budget, much_waiting)) {
        return;
    }
    tt_integers ranks = moves ? (tt_integers){0} : tt_slow_ranks_of(budget, worst);
    const char *who = "the slow rank changes from step to step";
    if (!moves) {
        who = slow_ranks_phrase(budget, region, worst, &ranks);
        if (!analysis->summary->steps && comes_in_some_calls(budget, worst)) {
            who = tt_format(analysis->arena, "%s, and more in some calls than in others; to see when, %s",
                            who, TT_MARK_THE_STEPS);
        }
    } else if (!analysis->summary->steps) {
        who = tt_format(analysis->arena,
                        "its calls vary in length while its totals are even, so the slow rank seems to "
                        "change from call to call; to be sure, %s",
                        TT_MARK_THE_STEPS);
    }
    tt_finding_kind kind = moves ? TT_FINDING_MOVING_IMBALANCE : TT_FINDING_IMBALANCE;
    const char *name = region == TT_NONE ? "The work" : tt_region_phrase(analysis, region);
    if (worst->region == TT_NONE) {
        kind = TT_FINDING_UNTIMED_IMBALANCE;
        name = has_regions(budget) ? "Work that no region times" : name;
    }
    const tt_part *waiter =
        tt_all_waiting(budget) >= stake / 2 ? tt_where_ranks_wait(budget, worst, stake) : NULL;
    const char *function =
        tt_uneven_function_phrase(analysis, worst->region, &ranks, worst->max - worst->mean);
    tt_finding *finding =
        tt_charge(budget, kind, region, stake, "%s is uneven over ranks: %s; %s.%s%s", name,
                  cost_phrase(budget, waiter, stake), who, function, doubt_phrase(budget, waiter));
    finding->ranks = ranks;
}

void tt_find_imbalance(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    if (budget->parts.working_ranks < 2) {
        return;
    }
    tt_blamed blamed = tt_blame_steady_ranks(budget);
    tt_find_pipeline(budget, &blamed);
    if (!tt_sees_mpi(summary) && !summary->steps) {
        tt_blame_varying_calls(budget, &blamed);
    } else {
        tt_blame_moving_ranks(budget, &blamed);
    }

    tt_find_unexplained_waiting(budget, &blamed);

    int64_t *charges = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    for (int64_t at = 0; at <= summary->regions.count; at++) {
        charges[at] = tt_sum(blamed.steady[at], blamed.moving[at]);
    }
    const int64_t *stakes = tt_gather_stakes(budget, charges, tt_worth_a_finding(budget, least_loss));
    for (int64_t region = TT_NONE; region < summary->regions.count; region++) {
        if (stakes[region + 1] > 0) {
            report_uneven_work(budget, &blamed, region, worst_part_under(budget, region, charges, stakes),
                               stakes[region + 1]);
        }
    }
}
