/* Uneven work over ranks or threads. A finding points at the region that works, not the one that waits.
 * Arrays here are indexed by region + 1, so that the whole run is 0. */
#include "analysis/imbalance.h"
#include "base/units.h"

#include <inttypes.h>

enum {
    RANK_SHARE_OF_RUN = 20,   /* uneven ranks must cost 1/20 of the run */
    MOVING_SHARE_OF_RUN = 10, /* or more, if the slow one moves, as it does under mere noise */
    MUCH_WAITING_SHARE = 6,   /* unless all waiting comes to 1/6 of the run */
    THREAD_SHARE_OF_RUN = 10,
    WAIT_SHARE_OF_RUN = 10, /* waiting that no region explains */
    LEAST_LOSS_NS = 5000000
};

static int64_t threshold(const tt_summary *summary, int64_t share)
{
    return tt_max(tt_summary_elapsed(summary) / share, LEAST_LOSS_NS);
}

int64_t tt_least_rank_loss(const tt_summary *summary)
{
    return threshold(summary, RANK_SHARE_OF_RUN);
}

static bool sees_mpi(const tt_summary *summary)
{
    return summary->whole.stats[TT_WAIT] != NULL;
}

static int64_t mean_wait(const tt_summary_region *region)
{
    return region->stats[TT_WAIT] ? region->stats[TT_WAIT]->mean : 0;
}

/* Ranks that skip a region count as idle, unless they are busier than those in it: they then run another
 * component of a coupled model. */
static int64_t mean_work(const tt_summary *summary, const tt_summary_region *region)
{
    const tt_stat *work = tt_work_of(region);
    const tt_bin *slowest = &summary->bins.items[tt_bin_of(work->max_rank, summary->run.ranks)];
    if (sees_mpi(summary) && slowest->work < tt_work_of(&summary->whole)->mean) {
        return work->mean;
    }
    return tt_round(tt_ratio(region->ranks, summary->whole.ranks) * (double)work->mean);
}

static int64_t steady_loss(const tt_summary *summary, const tt_summary_region *region)
{
    return tt_max(tt_work_of(region)->max - mean_work(summary, region), 0);
}

int64_t tt_step_loss(const tt_summary_region *region)
{
    return region->step_imbalance ? region->step_imbalance->lost : 0;
}

bool tt_slow_rank_moves(const tt_summary *summary, const tt_summary_region *region)
{
    return tt_step_loss(region) / 2 > steady_loss(summary, region);
}

/* Uneven work costs nothing if other work evens it out. So with MPI in view, a region can lose no more
 * than its parent loses or waits. */
static int64_t *rank_losses(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    int64_t *losses = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    int64_t *room = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    const tt_stat *elapsed = summary->whole.stats[TT_WALL];
    int64_t idle = tt_sum(mean_wait(&summary->whole), elapsed->max - elapsed->mean);
    for (int64_t at = 0; at <= summary->regions.count; at++) {
        const tt_summary_region *region = tt_summary_at(summary, at - 1);
        if (region->kind == TT_KIND_USER && (at > 0 || sees_mpi(summary))) {
            losses[at] = tt_max(steady_loss(summary, region), tt_step_loss(region));
        }
        if (sees_mpi(summary)) {
            int64_t at_most = at > 0 ? room[region->parent + 1] : idle;
            losses[at] = tt_min(losses[at], at_most);
            room[at] = tt_min(tt_sum(losses[at], mean_wait(region)), at_most);
        }
    }
    return losses;
}

static tt_integers losers_from(const tt_analysis *analysis, const int64_t *losses, int64_t least)
{
    const tt_summary *summary = analysis->summary;
    int64_t *explained = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    tt_integers regions = {0};
    for (int64_t at = summary->regions.count; at >= 0; at--) {
        if (losses[at] - explained[at] >= tt_max(least, losses[at] / 2)) {
            *TT_PUSH(analysis->arena, &regions) = at - 1;
            explained[at] = losses[at];
        }
        if (at > 0) {
            int64_t parent = summary->regions.items[at - 1].parent + 1;
            explained[parent] = tt_sum(explained[parent], explained[at]);
        }
    }
    return regions;
}

tt_integers tt_deepest_losers(const tt_analysis *analysis, const int64_t *losses, int64_t least)
{
    tt_integers regions = losers_from(analysis, losses, least);
    while (regions.count > TT_MOST_SUSPECTS && least < INT64_MAX / 4) {
        least = 4 * tt_max(least, 1);
        regions = losers_from(analysis, losses, least);
    }
    return regions;
}

const char *tt_slow_rank_phrase(const tt_analysis *analysis, const tt_summary_region *region)
{
    const tt_summary *summary = analysis->summary;
    if (tt_slow_rank_moves(summary, region)) {
        return "the slow rank changes from step to step";
    }
    const tt_stat *work = tt_work_of(region);
    const char *host = "";
    if (summary->run.host_count > 1 && work->max_rank == summary->run.slowest_rank) {
        host = tt_format(analysis->arena, " (on %s)", summary->run.slowest_host);
    }
    return tt_format(analysis->arena, "rank %" PRId64 "%s works %s%s, against a mean of %s", work->max_rank,
                     host, tt_duration(work->max).text, region == &summary->whole ? "" : " in it",
                     tt_duration(mean_work(summary, region)).text);
}

/* The next call in program order that waits about that long; or the one that waits longest. */
static int64_t where_ranks_wait(const tt_summary *summary, int64_t after, int64_t loss)
{
    int64_t longest = TT_NONE;
    for (int64_t i = 1; i <= summary->regions.count; i++) {
        int64_t index = (after + i) % summary->regions.count;
        const tt_summary_region *region = &summary->regions.items[index];
        if (!tt_may_wait(region->kind) || mean_wait(region) == 0) {
            continue;
        }
        if (mean_wait(region) >= loss / 2) {
            return index;
        }
        if (longest == TT_NONE || mean_wait(region) > mean_wait(&summary->regions.items[longest])) {
            longest = index;
        }
    }
    return longest;
}

void tt_report_uneven_ranks(const tt_analysis *analysis, int64_t region, int64_t loss, int64_t waiter,
                            const char *who)
{
    const tt_summary *summary = analysis->summary;
    bool moves = tt_slow_rank_moves(summary, tt_summary_at(summary, region));
    bool may_be_noise = moves && mean_wait(&summary->whole) < threshold(summary, MUCH_WAITING_SHARE);
    int64_t least = threshold(summary, may_be_noise ? MOVING_SHARE_OF_RUN : RANK_SHARE_OF_RUN);
    /* A few slow steps have a finding of their own. */
    if (loss < least || loss - tt_loss_in_slow_steps(analysis, region) < least) {
        return;
    }
    const char *name = region == TT_NONE ? "The work" : tt_region_phrase(analysis, region);
    const char *stake = tt_stake_phrase(analysis, loss);
    if (waiter == TT_NONE) {
        tt_add_finding(analysis, "imbalance", region, loss,
                       "%s is unbalanced: even work would save up to %s; %s.", name, stake, who);
    } else if (waiter == region) {
        int64_t wait = tt_summary_at(summary, waiter)->stats[TT_WALL]->mean;
        tt_add_finding(analysis, "imbalance", TT_NONE, wait,
                       "Ranks seem to wait %s in %s, for work that no region times; or else some ranks have "
                       "no work in it. Link ticktree-pmpi to tell which.",
                       tt_stake_phrase(analysis, wait), name);
    } else if (sees_mpi(summary)) {
        tt_add_finding(analysis, "imbalance", region, loss,
                       "%s is unbalanced: ranks wait %s for it in %s; %s.", name, stake,
                       tt_region_phrase(analysis, waiter), who);
    } else {
        tt_add_finding(
            analysis, "imbalance", region, loss,
            "%s is unbalanced: ranks seem to wait %s for it in %s; %s. Link ticktree-pmpi to measure the "
            "waiting.",
            name, stake, tt_region_phrase(analysis, waiter), who);
    }
}

int64_t tt_swing(const tt_summary_region *region)
{
    const tt_stat *deviation = region->stats[TT_CALL_DEVIATION];
    double calls = tt_ratio(region->calls, region->ranks * region->threads);
    return deviation ? tt_round((double)deviation->mean * calls) : 0;
}

/* The same for its work. If its calls are steady though the waiting in them is not, the work varies. */
static int64_t swing_of_work(const tt_summary_region *region, int64_t swing_of_waiting)
{
    if (mean_wait(region) <= region->stats[TT_WALL]->mean / 10) {
        return tt_swing(region);
    }
    bool is_steady = region->stats[TT_CALL_DEVIATION] && tt_swing(region) < swing_of_waiting / 2;
    return is_steady ? tt_min(swing_of_waiting, tt_work_of(region)->mean) : 0;
}

/* With equal totals and no steps marked, a moving slow rank shows only as calls of uneven length. */
static int64_t most_erratic_region(const tt_analysis *analysis, int64_t wait)
{
    const tt_summary *summary = analysis->summary;
    int64_t *swings = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    int64_t *waiting = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    for (int64_t at = summary->regions.count; at > 0; at--) {
        const tt_summary_region *region = &summary->regions.items[at - 1];
        if (tt_is_mpi(region->kind)) {
            int64_t parent = region->parent + 1;
            waiting[parent] = tt_sum(waiting[parent], tt_min(tt_swing(region), mean_wait(region)));
        } else if (!region->step_imbalance) {
            swings[at] = swing_of_work(region, waiting[at]);
        }
    }
    tt_integers erratic = tt_deepest_losers(analysis, swings, wait / 8);
    int64_t found = TT_NONE;
    TT_EACH (const int64_t, index, erratic) {
        found = swings[*index + 1] > swings[found + 1] ? *index : found;
    }
    return found;
}

static void report_unexplained_waiting(const tt_analysis *analysis, int64_t wait)
{
    const tt_summary *summary = analysis->summary;
    int64_t erratic = most_erratic_region(analysis, wait);
    int64_t waiter = where_ranks_wait(summary, erratic, erratic == TT_NONE ? INT64_MAX : wait);
    if (erratic != TT_NONE) {
        tt_report_uneven_ranks(analysis, erratic, wait, waiter, TT_CALLS_VARY);
        return;
    }
    if (waiter == TT_NONE) {
        return;
    }
    const tt_culprits *last = &tt_summary_at(summary, waiter)->last_ranks;
    const char *who = "";
    if (last->count > 0) {
        who = last->items[0].share > 0.6
                  ? tt_format(analysis->arena, "; rank %" PRId64 " is mostly the last", last->items[0].rank)
                  : "; the last rank changes from call to call";
    }
    const char *advice =
        summary->steps ? "No region is that uneven over a whole step: ranks delay each other briefly and in "
                         "turn, as on shared cores"
                       : "No timed region explains it: time the work before that call, and mark the steps";
    tt_add_finding(analysis, "imbalance", TT_NONE, wait, "Ranks wait %s for each other, longest in %s%s. %s.",
                   tt_stake_phrase(analysis, wait), tt_region_phrase(analysis, waiter), who, advice);
}

static void find_with_mpi(const tt_analysis *analysis, const int64_t *losses)
{
    const tt_summary *summary = analysis->summary;
    tt_integers causes = tt_deepest_losers(analysis, losses, tt_least_rank_loss(summary));
    int64_t unexplained = mean_wait(&summary->whole);
    TT_EACH (const int64_t, cause, causes) {
        int64_t loss = losses[*cause + 1];
        int64_t waiter =
            mean_wait(&summary->whole) >= loss / 2 ? where_ranks_wait(summary, *cause, loss) : TT_NONE;
        tt_report_uneven_ranks(analysis, *cause, loss, waiter,
                               tt_slow_rank_phrase(analysis, tt_summary_at(summary, *cause)));
        unexplained = tt_max(unexplained - loss, 0);
    }
    if (unexplained >= tt_max(threshold(summary, WAIT_SHARE_OF_RUN), mean_wait(&summary->whole) / 2)) {
        report_unexplained_waiting(analysis, unexplained);
    }
}

static void find_uneven_threads(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    int64_t *losses = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    for (int64_t at = 1; at <= summary->regions.count; at++) {
        const tt_summary_region *region = &summary->regions.items[at - 1];
        if (region->stats[TT_THREAD_MEAN] && region->kind == TT_KIND_USER) {
            int64_t slowest = region->stats[TT_WALL]->mean - mean_wait(region);
            losses[at] = tt_max(slowest - region->stats[TT_THREAD_MEAN]->mean, 0);
        }
    }
    tt_integers uneven = tt_deepest_losers(analysis, losses, threshold(summary, THREAD_SHARE_OF_RUN));
    TT_EACH (const int64_t, index, uneven) {
        const tt_summary_region *region = tt_summary_at(summary, *index);
        tt_add_finding(
            analysis, "thread-imbalance", *index, losses[*index + 1],
            "%s is uneven over threads: the slowest takes %s, against a mean of %s; even work would save "
            "up to %s.",
            tt_region_phrase(analysis, *index), tt_duration(region->stats[TT_WALL]->mean).text,
            tt_duration(region->stats[TT_THREAD_MEAN]->mean).text,
            tt_stake_phrase(analysis, losses[*index + 1]));
    }
}

void tt_find_imbalance(const tt_analysis *analysis)
{
    /* Ranks that were cut short stopped at different points, which says nothing of their balance. */
    if (tt_notes_of_kind(analysis, TT_NOTE_ENDING).count > 0) {
        return;
    }
    find_uneven_threads(analysis);
    if (analysis->summary->whole.ranks > 1) {
        const int64_t *losses = rank_losses(analysis);
        if (sees_mpi(analysis->summary)) {
            find_with_mpi(analysis, losses);
        } else {
            tt_infer_imbalance(analysis, losses);
        }
    }
}
