/* Uneven work over ranks. A finding points at the region that works, not the one that waits. */
#include "analysis/imbalance.h"
#include "base/units.h"
#include "findings/blame.h"
#include "findings/causes.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_PASSED_DOWN = 16 /* times its own work, that a pipeline is taken to pass on of other delays */
};

/* Shares of the run. */
static const double least_loss = 0.05;
static const double least_moving_loss = 0.07; /* higher, since noise looks the same; unless there is: */
static const double much_waiting = 0.17;
static const double least_unexplained = 0.1;
static const double least_noise = 0.33;

static const double least_pipeline_correlation = 0.5; /* of the wait with the rank */
static const double mostly = 0.6;

static const char link_the_wrappers[] = " Link ticktree-pmpi to measure the waiting.";
static const char mark_the_steps[] = "mark the steps with ticktree_step or TICKTREE_STEP";

/* The next meeting in program order that waits about that long; or the one that waits longest; or null. */
static const tt_part *where_ranks_wait(const tt_budget *budget, const tt_part *after, int64_t loss)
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

static int64_t all_waiting(const tt_budget *budget)
{
    int64_t wait = 0;
    TT_EACH (const tt_part, part, budget->parts.list) {
        wait = tt_sum(wait, part->wait);
    }
    return wait;
}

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
    return tt_format(analysis->arena, "ranks %s %s for it in %s",
                     tt_sees_mpi(analysis->summary) ? "wait" : "seem to wait",
                     tt_stake_phrase(analysis, stake), tt_region_phrase(analysis, waiter->region));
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
    return link_the_wrappers;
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
        all_waiting(budget) < tt_worth_a_finding(budget, much_waiting)) {
        return;
    }
    tt_integers ranks = moves ? (tt_integers){0} : tt_slow_ranks_of(budget, worst);
    const char *who = "the slow rank changes from step to step";
    if (!moves) {
        who = slow_ranks_phrase(budget, region, worst, &ranks);
        if (!analysis->summary->steps && comes_in_some_calls(budget, worst)) {
            who = tt_format(analysis->arena, "%s, and more in some calls than in others; to see when, %s",
                            who, mark_the_steps);
        }
    } else if (!analysis->summary->steps) {
        who = tt_format(analysis->arena,
                        "its calls vary in length while its totals are even, so the slow rank changes from "
                        "call to call; to be sure, %s",
                        mark_the_steps);
    }
    tt_finding_kind kind = moves ? TT_FINDING_MOVING_IMBALANCE : TT_FINDING_IMBALANCE;
    const char *name = region == TT_NONE ? "The work" : tt_region_phrase(analysis, region);
    if (worst->region == TT_NONE) {
        kind = TT_FINDING_UNTIMED_IMBALANCE;
        name = has_regions(budget) ? "Work that no region times" : name;
    }
    const tt_part *waiter = all_waiting(budget) >= stake / 2 ? where_ranks_wait(budget, worst, stake) : NULL;
    tt_finding *finding = tt_charge(budget, kind, region, stake, "%s is uneven over ranks: %s; %s.%s", name,
                                    cost_phrase(budget, waiter, stake), who, doubt_phrase(budget, waiter));
    finding->ranks = ranks;
}

/* Of the time in a meeting with the rank's number, from -1 to 1. */
static double correlation_with_rank(const tt_parts *parts, const tt_part *part)
{
    double count = 0;
    double ranks = 0;
    double times = 0;
    for (int64_t bin = 0; bin < parts->bins; bin++) {
        count += parts->is_working[bin];
        ranks += parts->is_working[bin] ? (double)bin : 0;
        times += parts->is_working[bin] ? (double)part->by_bin[bin] : 0;
    }
    double products = 0;
    double rank_squares = 0;
    double time_squares = 0;
    for (int64_t bin = 0; bin < parts->bins; bin++) {
        if (parts->is_working[bin]) {
            double rank = (double)bin - ranks / count;
            double time = (double)part->by_bin[bin] - times / count;
            products += rank * time;
            rank_squares += rank * rank;
            time_squares += time * time;
        }
    }
    return rank_squares > 0 && time_squares > 0 ? products / sqrt(rank_squares * time_squares) : 0;
}

static int64_t work_under(const tt_budget *budget, int64_t region)
{
    int64_t work = 0;
    TT_EACH (const tt_part, part, budget->parts.list) {
        int64_t above = part->region;
        while (above > region) {
            above = tt_summary_at(budget->analysis->summary, above)->parent;
        }
        work = tt_sum(work, above == region && !part->is_meeting ? part->mean : 0);
    }
    return work;
}

/* In a pipeline the first rank has nobody to receive from, and each later one waits longer for its turn.
 * Those that are done then wait as long for the rest. */
static void find_pipeline(tt_budget *budget, tt_blamed *blamed)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_part *receive = NULL;
    TT_EACH (const tt_part, part, budget->parts.list) {
        const tt_summary_region *call = tt_summary_at(analysis->summary, part->region);
        bool is_one_way =
            tt_kinds[call->kind].meeting == TT_MEETS_PARTNERS && call->ranks < budget->parts.working_ranks;
        if (is_one_way && part->wait > (receive ? receive->wait : 0) &&
            fabs(correlation_with_rank(&budget->parts, part)) > least_pipeline_correlation) {
            receive = part;
        }
    }
    if (!receive || tt_min(receive->wait, budget->idle / 2) < tt_worth_a_finding(budget, least_loss) / 2) {
        return;
    }
    /* Delays from elsewhere pass down the pipeline too, so the work in it is the bound, where that is timed.
     */
    int64_t region = tt_summary_at(analysis->summary, receive->region)->parent;
    int64_t stake = tt_sum(receive->wait, receive->wait);
    int64_t in_turn =
        tt_round((double)work_under(budget, region) * (double)(budget->parts.working_ranks - 1));
    stake = tt_take_idle(budget, in_turn > stake / MOST_PASSED_DOWN ? tt_min(stake, in_turn) : stake);
    blamed->noise = tt_sum(blamed->noise, tt_max(2 * receive->wait - stake, 0));
    tt_charge(budget, TT_FINDING_PIPELINE, region, stake,
              "Ranks work one after another: each waits in %s for the one before it, and then for those "
              "after it, %s in all. "
              "No rank is slow. Pass the work on in smaller pieces, or give the waiting ranks other work.",
              tt_region_phrase(analysis, receive->region), tt_stake_phrase(analysis, stake));
}

/* Those who caused most of a call's waiting, if they are few. */
static tt_integers last_ranks_of(const tt_budget *budget, const tt_part *waiter)
{
    const tt_summary *summary = budget->analysis->summary;
    const tt_culprits *last = &tt_summary_at(summary, waiter->region)->last_ranks;
    tt_integers ranks = {0};
    double share = 0;
    for (int64_t i = 0; i < last->count && share <= mostly && 2 * (i + 1) <= budget->parts.working_ranks;
         i++) {
        /* Of ranks that come together, the lowest counts as the last. One that is always late works more. */
        int64_t work = summary->bins.items[tt_bin_of(last->items[i].rank, summary->run.ranks)].work;
        if (budget->parts.has_each_rank && work - tt_work_of(&summary->whole)->mean < waiter->wait / 8) {
            break;
        }
        *TT_PUSH(budget->analysis->arena, &ranks) = last->items[i].rank;
        share += last->items[i].share;
    }
    tt_quantile(ranks.items, ranks.count, 0);
    return share > (1 + mostly) / 2 ? ranks : (tt_integers){0};
}

static void report_unexplained_waiting(tt_budget *budget, int64_t wait)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_part *waiter = where_ranks_wait(budget, budget->parts.list.items, INT64_MAX);
    tt_integers ranks = last_ranks_of(budget, waiter);
    const char *who = tt_summary_at(analysis->summary, waiter->region)->last_ranks.count > 0
                          ? "; the last rank changes from call to call"
                          : "";
    if (ranks.count > 0) {
        who = tt_format(analysis->arena, "; %s %s", tt_rank_list_phrase(analysis, &ranks),
                        ranks.count == 1 ? "is mostly the last" : "are the last in turn");
    }
    const char *advice =
        "No region is that uneven over a whole step: ranks delay each other briefly and in turn";
    if (!analysis->summary->steps) {
        advice =
            tt_format(analysis->arena, "No timed region explains it: time the work before that call, and %s",
                      mark_the_steps);
    }
    tt_finding *finding =
        tt_charge(budget, TT_FINDING_UNTIMED_IMBALANCE, TT_NONE, wait,
                  "Ranks %s %s for each other, longest in %s%s. %s.%s",
                  tt_sees_mpi(analysis->summary) ? "wait" : "seem to wait", tt_stake_phrase(analysis, wait),
                  tt_region_phrase(analysis, waiter->region), who, advice,
                  tt_sees_mpi(analysis->summary) ? "" : link_the_wrappers);
    finding->ranks = ranks;
}

static void report_noise(tt_budget *budget, int64_t wait)
{
    tt_charge(budget, TT_FINDING_NOISE, TT_NONE, wait,
              "Ranks wait %s for each other, with no region or rank more to blame than the rest. That is how "
              "interruptions "
              "add up, when each holds up all ranks: leave a core of each host free, or let the ranks meet "
              "less often.",
              tt_stake_phrase(budget->analysis, wait));
}

void tt_find_imbalance(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    if (budget->parts.working_ranks < 2) {
        return;
    }
    tt_blamed blamed = tt_blame_steady_ranks(budget);
    find_pipeline(budget, &blamed);
    if (!tt_sees_mpi(summary) && !summary->steps) {
        tt_blame_varying_calls(budget, &blamed);
    } else {
        tt_blame_moving_ranks(budget, &blamed);
    }

    int64_t by_starvation = tt_round(tt_starvation_noise(budget) * (double)tt_summary_elapsed(summary));
    int64_t waiting = tt_max(
        tt_min(budget->idle - tt_idle_at_end(summary, &budget->parts), all_waiting(budget)) - by_starvation,
        0);
    int64_t unexplained = waiting - blamed.noise;
    int64_t untimed = tt_sum(blamed.steady[0], blamed.moving[0]);
    if (unexplained >= tt_worth_a_finding(budget, least_unexplained) && unexplained > untimed / 2) {
        report_unexplained_waiting(budget, tt_sum(tt_take_idle(budget, unexplained), untimed));
        blamed.steady[0] = 0;
        blamed.moving[0] = 0;
    } else if (waiting >= tt_worth_a_finding(budget, least_noise) && tt_sees_mpi(summary)) {
        report_noise(budget, tt_take_idle(budget, waiting));
    }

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
