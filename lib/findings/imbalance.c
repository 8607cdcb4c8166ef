/* Uneven work over ranks or threads. A finding points at the region that works, not the one that waits.
 * Arrays here are indexed by region + 1, so that the whole run is 0. */
#include "analysis/imbalance.h"
#include "base/units.h"
#include "findings/causes.h"
#include "findings/steps.h"

#include <inttypes.h>

enum {
    RANK_SHARE_OF_RUN = 20,   /* uneven ranks must cost 1/20 of the run */
    MOVING_SHARE_OF_RUN = 10, /* or more, if the slow one moves, as it does under mere noise */
    MUCH_WAITING_SHARE = 6,   /* unless all waiting comes to 1/6 of the run */
    THREAD_SHARE_OF_RUN = 10,
    WAIT_SHARE_OF_RUN = 10, /* waiting that no region explains */
    LEAST_LOSS_NS = 5000000,
};

#define CALLS_VARY                                                                                           \
    "its calls vary in length while its totals are even, so the slow rank changes from call to call"

static int64_t threshold(const tt_summary *summary, int64_t share)
{
    return tt_max(tt_summary_elapsed(summary) / share, LEAST_LOSS_NS);
}

static int64_t least_rank_loss(const tt_summary *summary)
{
    return threshold(summary, RANK_SHARE_OF_RUN);
}

static int64_t mean_wait(const tt_summary_region *region)
{
    return region->stats[TT_WAIT] ? region->stats[TT_WAIT]->mean : 0;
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
        if (region->kind == TT_KIND_USER && (at > 0 || tt_sees_mpi(summary))) {
            losses[at] = tt_max(tt_steady_loss(summary, region), tt_step_loss(region));
        }
        if (tt_sees_mpi(summary)) {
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

static tt_integers deepest_losers(const tt_analysis *analysis, const int64_t *losses, int64_t least)
{
    tt_integers regions = losers_from(analysis, losses, least);
    while (regions.count > TT_MOST_SUSPECTS && least < INT64_MAX / 4) {
        least = 4 * tt_max(least, 1);
        regions = losers_from(analysis, losses, least);
    }
    return regions;
}

static const char *slow_rank_phrase(const tt_analysis *analysis, const tt_summary_region *region)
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
                     tt_duration(tt_mean_work(summary, region)).text);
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

static void report_uneven_ranks(const tt_analysis *analysis, int64_t region, int64_t loss, int64_t waiter,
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
        tt_add_finding(analysis, TT_FINDING_IMBALANCE, region, loss,
                       "%s is unbalanced: even work would save up to %s; %s.", name, stake, who);
    } else if (waiter == region) {
        int64_t wait = tt_summary_at(summary, waiter)->stats[TT_WALL]->mean;
        tt_add_finding(analysis, TT_FINDING_IMBALANCE, TT_NONE, wait,
                       "Ranks seem to wait %s in %s, for work that no region times; or else some ranks have "
                       "no work in it. Link ticktree-pmpi to tell which.",
                       tt_stake_phrase(analysis, wait), name);
    } else if (tt_sees_mpi(summary)) {
        tt_add_finding(analysis, TT_FINDING_IMBALANCE, region, loss,
                       "%s is unbalanced: ranks wait %s for it in %s; %s.", name, stake,
                       tt_region_phrase(analysis, waiter), who);
    } else {
        tt_add_finding(
            analysis, TT_FINDING_IMBALANCE, region, loss,
            "%s is unbalanced: ranks seem to wait %s for it in %s; %s. Link ticktree-pmpi to measure the "
            "waiting.",
            name, stake, tt_region_phrase(analysis, waiter), who);
    }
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
    tt_integers erratic = deepest_losers(analysis, swings, wait / 8);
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
        report_uneven_ranks(analysis, erratic, wait, waiter, CALLS_VARY);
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
    tt_add_finding(analysis, TT_FINDING_IMBALANCE, TT_NONE, wait,
                   "Ranks wait %s for each other, longest in %s%s. %s.", tt_stake_phrase(analysis, wait),
                   tt_region_phrase(analysis, waiter), who, advice);
}

static void find_with_mpi(const tt_analysis *analysis, const int64_t *losses)
{
    const tt_summary *summary = analysis->summary;
    tt_integers causes = deepest_losers(analysis, losses, least_rank_loss(summary));
    int64_t unexplained = mean_wait(&summary->whole);
    TT_EACH (const int64_t, cause, causes) {
        int64_t loss = losses[*cause + 1];
        int64_t waiter =
            mean_wait(&summary->whole) >= loss / 2 ? where_ranks_wait(summary, *cause, loss) : TT_NONE;
        report_uneven_ranks(analysis, *cause, loss, waiter,
                            slow_rank_phrase(analysis, tt_summary_at(summary, *cause)));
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
    tt_integers uneven = deepest_losers(analysis, losses, threshold(summary, THREAD_SHARE_OF_RUN));
    TT_EACH (const int64_t, index, uneven) {
        const tt_summary_region *region = tt_summary_at(summary, *index);
        tt_add_finding(
            analysis, TT_FINDING_THREAD_IMBALANCE, *index, losses[*index + 1],
            "%s is uneven over threads: the slowest takes %s, against a mean of %s; even work would save "
            "up to %s.",
            tt_region_phrase(analysis, *index), tt_duration(region->stats[TT_WALL]->mean).text,
            tt_duration(region->stats[TT_THREAD_MEAN]->mean).text,
            tt_stake_phrase(analysis, losses[*index + 1]));
    }
}

typedef struct {
    int64_t index;
    const tt_summary_region *region;
    double waiting; /* the part of its spread that is taken for waiting, from 0 to 1 */
    bool is_judged;
} suspect;
typedef TT_LIST(suspect) suspect_list;

/* The steadiest that is left; of those about as steady, the earliest. */
static suspect *likeliest_cause(const suspect_list *suspects)
{
    suspect *likeliest = NULL;
    TT_EACH (suspect, next, *suspects) {
        if (!next->is_judged && next->waiting < 0.5 &&
            (!likeliest || tt_steadiness(next->region) > tt_steadiness(likeliest->region) + 0.05)) {
            likeliest = next;
        }
    }
    return likeliest;
}

/* Spends the spread of `cause` on the waiters that follow it, first on those that are far less steady.
 * Returns the one that took most. */
static int64_t claim_waiters(const tt_summary *summary, const suspect_list *suspects, const suspect *cause)
{
    int64_t main_waiter = TT_NONE;
    double largest_part = 0;
    double left = 1;
    for (int64_t i = 1; i < 2 * suspects->count && left > 0.1; i++) {
        suspect *waiter = &suspects->items[(cause - suspects->items + i) % suspects->count];
        bool has_its_turn =
            i >= suspects->count || tt_steadiness(waiter->region) < tt_steadiness(cause->region) / 2;
        double multiple = has_its_turn && !waiter->is_judged
                              ? tt_opposite_spread(summary, cause->region, waiter->region)
                              : 0;
        if (multiple <= 0) {
            continue;
        }
        double room = (1 - waiter->waiting) / multiple;
        double part = left < room ? left : room;
        waiter->waiting += part * multiple;
        left -= part;
        if (part > largest_part) {
            largest_part = part;
            main_waiter = waiter->index;
        }
    }
    return main_waiter;
}

/* All ranks enter it, a few pass straight through, and most stay about as long as the slowest. Of two ranks,
 * one must pass through, which makes the loss nearly all of the mean. */
static bool looks_like_a_wait(const tt_summary *summary, const tt_summary_region *region, int64_t loss)
{
    int64_t two_thirds = region->stats[TT_WALL]->mean / 3 * 2;
    return region->ranks == summary->whole.ranks && tt_steadiness(region) < 0.1 &&
           (region->ranks == 2 ? loss >= two_thirds : loss < two_thirds);
}

static void find_uneven_totals(const tt_analysis *analysis, const int64_t *losses)
{
    const tt_summary *summary = analysis->summary;
    /* A lower bar for suspects, or a waiter could pass it where its cause just fails to. */
    tt_integers uneven = deepest_losers(analysis, losses, least_rank_loss(summary) / 4);
    suspect_list suspects = {0};
    for (int64_t i = uneven.count - 1; i >= 0; i--) { /* into program order */
        *TT_PUSH(analysis->arena, &suspects) =
            (suspect){.index = uneven.items[i], .region = tt_summary_at(summary, uneven.items[i])};
    }
    for (suspect *cause = likeliest_cause(&suspects); cause; cause = likeliest_cause(&suspects)) {
        cause->is_judged = true;
        int64_t waiter = claim_waiters(summary, &suspects, cause);
        int64_t loss = losses[cause->index + 1];
        /* Only a waiter among them shows that the ranks which skip a region are idle. */
        if (waiter == TT_NONE || tt_summary_at(summary, waiter)->ranks <= cause->region->ranks) {
            const tt_stat *wall = cause->region->stats[TT_WALL];
            loss = tt_max(wall->max - wall->mean, tt_step_loss(cause->region));
        }
        if (waiter == TT_NONE && looks_like_a_wait(summary, cause->region, loss)) {
            waiter = cause->index;
        }
        report_uneven_ranks(analysis, cause->index, loss, waiter, slow_rank_phrase(analysis, cause->region));
    }
}

/* With no steps marked either, a moving slow rank leaves only calls of uneven length. */
static void find_opposite_swings(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    int64_t least = 2 * least_rank_loss(summary);
    tt_integers erratic = {0};
    for (int64_t i = 0; i < summary->regions.count && erratic.count < TT_MOST_SUSPECTS; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        const tt_stat *wall = region->stats[TT_WALL];
        if (region->ranks == summary->whole.ranks && tt_swing(region) >= least && wall->max >= least &&
            wall->max - wall->mean < least / 2) {
            *TT_PUSH(analysis->arena, &erratic) = i;
        }
    }
    TT_EACH (const int64_t, worker, erratic) {
        TT_EACH (const int64_t, waiter, erratic) {
            const tt_summary_region *waits = tt_summary_at(summary, *waiter);
            if (tt_varies_against(summary, tt_summary_at(summary, *worker), waits)) {
                report_uneven_ranks(analysis, *worker, tt_time_beyond_shortest(waits), *waiter, CALLS_VARY);
                return;
            }
        }
    }
}

static void infer_imbalance(const tt_analysis *analysis, const int64_t *losses)
{
    find_uneven_totals(analysis, losses);
    if (!analysis->summary->steps) {
        find_opposite_swings(analysis);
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
        if (tt_sees_mpi(analysis->summary)) {
            find_with_mpi(analysis, losses);
        } else {
            infer_imbalance(analysis, losses);
        }
    }
}
