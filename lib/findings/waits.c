#include "findings/waits.h"

#include "analysis/imbalance.h"
#include "base/units.h"

#include <inttypes.h>
#include <math.h>

enum {
    LATE_SHARE_OF_WAIT = 8, /* a rank that is always last works 1/8 of the wait more than the mean */
    MOST_PASSED_DOWN = 16   /* times its own work, that a pipeline is taken to pass on of other delays */
};

/* Shares of the run. */
static const double least_pipeline = 0.05;
static const double least_unexplained = 0.1;
static const double least_noise = 0.33;

static const double least_pipeline_correlation = 0.5; /* of the wait with the rank */
static const double most_of_the_waiting = 0.8;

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
void tt_find_pipeline(tt_budget *budget, tt_blamed *blamed)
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
    if (!receive ||
        tt_min(receive->wait, budget->idle / 2) < tt_worth_a_finding(budget, least_pipeline) / 2) {
        return;
    }
    /* Delays from elsewhere pass down the pipeline too, so the work in it is the bound, where that is timed.
     */
    int64_t region = tt_summary_at(analysis->summary, receive->region)->parent;
    int64_t stake = tt_sum(receive->wait, receive->wait);
    int64_t in_turn =
        tt_round((double)work_under(budget, region) * (double)(budget->parts.working_ranks - 1));
    stake = tt_take_idle(budget, in_turn > stake / MOST_PASSED_DOWN ? tt_min(stake, in_turn) : stake);
    blamed->noise = tt_sum(blamed->noise, tt_max(tt_sum(receive->wait, receive->wait) - stake, 0));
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
    for (int64_t i = 0;
         i < last->count && share <= most_of_the_waiting && 2 * (i + 1) <= budget->parts.working_ranks; i++) {
        /* Of ranks that come together, the lowest counts as the last. One that is always late works more. */
        int64_t work = summary->bins.items[tt_bin_of(last->items[i].rank, summary->run.ranks)].work;
        if (budget->parts.has_each_rank &&
            work - tt_work_of(&summary->whole)->mean < waiter->wait / LATE_SHARE_OF_WAIT) {
            break;
        }
        *TT_PUSH(budget->analysis->arena, &ranks) = last->items[i].rank;
        share += last->items[i].share;
    }
    tt_quantile(ranks.items, ranks.count, 0);
    return share > most_of_the_waiting ? ranks : (tt_integers){0};
}

static void report_unexplained_waiting(tt_budget *budget, int64_t wait)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_part *waiter = tt_where_ranks_wait(budget, budget->parts.list.items, INT64_MAX);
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
                      TT_MARK_THE_STEPS);
    }
    const tt_stat *paused = analysis->summary->whole.stats[TT_PAUSED];
    if (paused && paused->max - paused->mean > wait / 2) {
        who = "";
        advice =
            tt_format(analysis->arena,
                      "Rank %" PRId64 " paused its recording for %s longer than rank %" PRId64
                      " did: to leave a phase out, pause on all ranks, and let them meet before they resume",
                      paused->max_rank, tt_duration(paused->max - paused->min).text, paused->min_rank);
    }
    tt_finding *finding =
        tt_charge(budget, TT_FINDING_UNTIMED_IMBALANCE, TT_NONE, wait,
                  "Ranks %s %s for each other, longest in %s%s. %s.%s",
                  tt_sees_mpi(analysis->summary) ? "wait" : "seem to wait", tt_stake_phrase(analysis, wait),
                  tt_region_phrase(analysis, waiter->region), who, advice,
                  tt_sees_mpi(analysis->summary) ? "" : TT_LINK_THE_WRAPPERS);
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

void tt_find_unexplained_waiting(tt_budget *budget, tt_blamed *blamed)
{
    const tt_summary *summary = budget->analysis->summary;
    int64_t by_starvation = tt_round(tt_starvation_noise(budget) * (double)budget->parts.run_time);
    int64_t waiting =
        tt_max(tt_min(budget->idle - tt_idle_at_end(summary, &budget->parts), tt_all_waiting(budget)) -
                   by_starvation,
               0);
    int64_t unexplained = waiting - blamed->noise;
    int64_t untimed = tt_sum(blamed->steady[0], blamed->moving[0]);
    if (tt_sum(unexplained, untimed) >= tt_worth_a_finding(budget, least_unexplained) &&
        unexplained > untimed / 2) {
        report_unexplained_waiting(budget, tt_sum(tt_take_idle(budget, unexplained), untimed));
        blamed->steady[0] = 0;
        blamed->moving[0] = 0;
    } else if (waiting >= tt_worth_a_finding(budget, least_noise) && tt_sees_mpi(summary)) {
        report_noise(budget, tt_take_idle(budget, waiting));
    }
}
