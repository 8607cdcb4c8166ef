#include "analysis/imbalance.h"

static const double least_opposite_spread = 0.5;

bool tt_sees_mpi(const tt_summary *summary)
{
    return summary->whole.stats[TT_WAIT] != NULL;
}

/* Ranks that skip a region count as idle, unless they are busier than those in it: they then run another
 * component of a coupled model. */
static int64_t mean_work(const tt_summary *summary, const tt_summary_region *region)
{
    const tt_stat *work = tt_work_of(region);
    const tt_bin *slowest = &summary->bins.items[tt_bin_of(work->max_rank, summary->run.ranks)];
    if (tt_sees_mpi(summary) && slowest->work < tt_work_of(&summary->whole)->mean) {
        return work->mean;
    }
    return tt_round(tt_ratio(region->ranks, summary->whole.ranks) * (double)work->mean);
}

static int64_t steady_loss(const tt_summary *summary, const tt_summary_region *region)
{
    return tt_max(tt_work_of(region)->max - mean_work(summary, region), 0);
}

static int64_t step_loss(const tt_summary_region *region)
{
    return region->step_imbalance ? region->step_imbalance->lost : 0;
}

static bool slow_rank_moves(const tt_summary *summary, const tt_summary_region *region)
{
    return step_loss(region) / 2 > steady_loss(summary, region);
}

int64_t tt_call_variation(const tt_summary_region *region)
{
    const tt_stat *deviation = region->stats[TT_CALL_DEVIATION];
    double calls = tt_ratio(region->calls, region->ranks * region->threads);
    return deviation ? tt_round((double)deviation->mean * calls) : 0;
}

/* Near 0 for a region that waits, since the late rank passes straight through it. */
double tt_steadiness(const tt_summary_region *region)
{
    double calls = tt_ratio(region->calls, region->ranks * region->threads);
    return tt_ratio(region->shortest_call, region->stats[TT_WALL]->mean) * calls;
}

/* The spread of `worker` as a multiple of that of `waiter`, if their ranks are in reverse order; else 0. */
static double opposite_spread(const tt_summary *summary, const tt_summary_region *worker,
                              const tt_summary_region *waiter)
{
    if (slow_rank_moves(summary, waiter) && slow_rank_moves(summary, worker)) {
        const tt_stat *in_work = worker->stats[TT_STEP_DEVIATION];
        const tt_stat *in_wait = waiter->stats[TT_STEP_DEVIATION];
        return in_work && in_wait ? tt_ratio(in_work->mean, in_wait->mean) : 0;
    }
    const tt_stat *works = worker->stats[TT_WALL];
    const tt_stat *waits = waiter->stats[TT_WALL];
    bool is_skipped = worker->ranks < waiter->ranks; /* the least work is then none, on an unknown rank */
    bool is_reversed =
        waits->min_rank == works->max_rank || (!is_skipped && waits->max_rank == works->min_rank);
    return is_reversed ? tt_ratio(works->max - (is_skipped ? 0 : works->min), waits->max - waits->min) : 0;
}

static bool is_within(double a, double b, double factor)
{
    return a < b * factor && b < a * factor;
}

int64_t tt_time_beyond_shortest(const tt_summary_region *region)
{
    return tt_round((double)region->stats[TT_WALL]->mean * (1 - tt_steadiness(region)));
}

/* If a share p of the calls of `worker` take d longer, the other 1 - p of the calls of `waiter` do. Both then
 * have the variance p(1 - p)d^2, which is the product of their mean excesses over their shortest calls. */
bool tt_varies_against(const tt_summary *summary, const tt_summary_region *worker,
                       const tt_summary_region *waiter)
{
    const tt_summary_region *parent = tt_summary_at(summary, worker->parent);
    double variation = (double)tt_call_variation(worker);
    double excesses = (double)tt_time_beyond_shortest(worker) * (double)tt_time_beyond_shortest(waiter);
    bool parent_varies_too =
        parent->calls == worker->calls && tt_call_variation(parent) > tt_call_variation(worker);
    return waiter->parent == worker->parent && waiter->calls == worker->calls && !parent_varies_too &&
           tt_steadiness(waiter) < tt_steadiness(worker) / 2 &&
           is_within((double)tt_call_variation(waiter), variation, 1.5) &&
           is_within(excesses, variation * variation, 2);
}

bool tt_seems_to_wait_for(const tt_summary *summary, const tt_summary_region *waiter,
                          const tt_summary_region *worker)
{
    if (summary->whole.ranks < 2 || tt_steadiness(waiter) >= tt_steadiness(worker)) {
        return false;
    }
    return opposite_spread(summary, worker, waiter) > least_opposite_spread ||
           (!summary->steps && tt_varies_against(summary, worker, waiter));
}
