/* Ranks that were ready to run, and had no core. */
#include "analysis/imbalance.h"
#include "findings/causes.h"

#include <math.h>

enum {
    LEAST_STARVED_NS = 250000000, /* less comes and goes on any shared machine */
    MANY_RANKS_SHARE = 4,         /* if the mean rank has 1/4 of the worst one's */
    LEAST_SHARE_OF_WORK = 4       /* a rank with under 1/4 of the slowest one's work holds up nobody */
};

static const double least_starved = 0.1; /* of the run */

static int64_t starved_time_of(const tt_budget *budget, int64_t bin)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_merged_run *run = &analysis->merge->run;
    if (analysis->summary->bins.items[bin].work < run->work.max / LEAST_SHARE_OF_WORK) {
        return 0;
    }
    bool has_the_worst = bin == tt_bin_of(run->starved.max_rank, run->ranks);
    return has_the_worst ? run->starved.max : run->bins[bin].starved / tt_max(run->bins[bin].ranks, 1);
}

/* A thread that spins at a barrier queues too, to no harm. */
static double share_outside_barriers(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    int64_t time =
        summary->whole.stats[TT_OPENMP_BARRIER] ? summary->whole.stats[TT_OPENMP_BARRIER]->mean : 0;
    for (int64_t i = 0; i < summary->regions.count; i++) {
        time = tt_sum(time, analysis->thread_losses[i + 1].is_barrier
                                ? tt_work_of(&summary->regions.items[i])->mean
                                : 0);
    }
    return 1 - tt_ratio(time, tt_summary_elapsed(summary));
}

int64_t tt_notable_starvation(const tt_budget *budget)
{
    int64_t most = 0;
    for (int64_t bin = 0; bin < budget->parts.bins; bin++) {
        most = tt_max(most, starved_time_of(budget, bin));
    }
    bool is_expected = tt_finding_of_kind(budget->analysis->summary, TT_FINDING_SHARED_CORE) != NULL;
    int64_t least = tt_max(tt_worth_a_finding(budget, least_starved), is_expected ? 0 : LEAST_STARVED_NS);
    return tt_round((double)most * share_outside_barriers(budget->analysis)) >= least ? most : 0;
}

int64_t tt_take_starvation(tt_budget *budget)
{
    if (budget->starved == 0) {
        return 0;
    }
    const tt_merged_run *run = &budget->analysis->merge->run;
    double shares[TT_MAX_BINS] = {0};
    for (int64_t bin = 0; bin < budget->parts.bins; bin++) {
        int64_t elapsed = run->bins[bin].elapsed / tt_max(run->bins[bin].ranks, 1);
        shares[bin] = fmin(tt_ratio(starved_time_of(budget, bin), elapsed), 1);
    }
    return tt_take_slowness(budget, shares);
}

/* The share of their time that the job's own threads must spend queueing, on the fullest host. */
static double share_by_own_crowding(const tt_summary *summary)
{
    double share = 0;
    TT_EACH (const tt_host, host, summary->hosts) {
        share = host->cpus_used > 0 ? fmax(share, 1 - tt_ratio(host->cpus_used, host->busy_threads)) : share;
    }
    return tt_finding_of_kind(summary, TT_FINDING_SHARED_CORE) ? fmax(share, 0) : 0;
}

static tt_integers starved_ranks(const tt_budget *budget)
{
    tt_integers ranks = {0};
    if (!budget->parts.has_each_rank) {
        *TT_PUSH(budget->analysis->arena, &ranks) = budget->analysis->merge->run.starved.max_rank;
        return ranks;
    }
    for (int64_t rank = 0; rank < budget->parts.bins; rank++) {
        if (starved_time_of(budget, rank) > budget->starved / 2) {
            *TT_PUSH(budget->analysis->arena, &ranks) = rank;
        }
    }
    return ranks;
}

void tt_report_starvation(tt_budget *budget, int64_t in_work)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    double share = tt_ratio(budget->starved, budget->parts.run_time);
    if (share - share_by_own_crowding(summary) < least_starved || budget->starved < LEAST_STARVED_NS) {
        return;
    }
    int64_t mean = tt_spread_stat(&analysis->merge->run.starved).mean;
    tt_integers ranks = starved_ranks(budget);
    const char *who = "";
    if (summary->run.ranks > 1) {
        bool has_others = !budget->parts.has_each_rank && mean > budget->starved / MANY_RANKS_SHARE;
        who = tt_format(analysis->arena, " on %s%s", tt_rank_list_phrase(analysis, &ranks),
                        has_others ? " and many others" : "");
    }
    int64_t stake = tt_min(tt_sum(in_work, tt_take_idle(budget, mean - in_work)), budget->starved);
    tt_finding *finding = tt_charge(
        budget, TT_FINDING_STARVED, TT_NONE, stake,
        "The program was starved of CPU%s: ready to run, but without a core, for up to %s. Look for other "
        "processes or a CPU limit on the host before you tune it.",
        who, tt_stake_phrase(analysis, budget->starved));
    finding->ranks = ranks;
}
