/* Imbalance without the MPI wrappers, where waiting looks like work. It shows as the mirror image of the
 * uneven region: as wide a spread, with the ranks reversed. */
#include "analysis/imbalance.h"

typedef struct {
    int64_t index;
    const tt_summary_region *region;
    double waiting; /* the part of its spread that is taken for waiting, from 0 to 1 */
    bool is_judged;
} suspect;
typedef TT_LIST(suspect) suspect_list;

/* Near 0 for a region that waits, since the late rank passes straight through it. */
static double steadiness(const tt_summary_region *region)
{
    double calls = tt_ratio(region->calls, region->ranks * region->threads);
    return tt_ratio(region->shortest_call, region->stats[TT_WALL]->mean) * calls;
}

/* The steadiest that is left; of those about as steady, the earliest. */
static suspect *likeliest_cause(const suspect_list *suspects)
{
    suspect *likeliest = NULL;
    TT_EACH (suspect, next, *suspects) {
        if (!next->is_judged && next->waiting < 0.5 &&
            (!likeliest || steadiness(next->region) > steadiness(likeliest->region) + 0.05)) {
            likeliest = next;
        }
    }
    return likeliest;
}

/* The spread of `worker` as a multiple of that of `waiter`, if one mirrors the other; else 0. */
static double mirrored_spread(const tt_summary *summary, const tt_summary_region *worker,
                              const tt_summary_region *waiter)
{
    if (tt_slow_rank_moves(summary, waiter) && tt_slow_rank_moves(summary, worker)) {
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

/* Spends the spread of `cause` on the mirror images that follow it, first on those that are far less steady.
 * Returns the one that took most. */
static int64_t claim_waiters(const tt_summary *summary, const suspect_list *suspects, const suspect *cause)
{
    int64_t main_waiter = TT_NONE;
    double largest_part = 0;
    double left = 1;
    for (int64_t i = 1; i < 2 * suspects->count && left > 0.1; i++) {
        suspect *waiter = &suspects->items[(cause - suspects->items + i) % suspects->count];
        bool has_its_turn =
            i >= suspects->count || steadiness(waiter->region) < steadiness(cause->region) / 2;
        double multiple =
            has_its_turn && !waiter->is_judged ? mirrored_spread(summary, cause->region, waiter->region) : 0;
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
    return region->ranks == summary->whole.ranks && steadiness(region) < 0.1 &&
           (region->ranks == 2 ? loss >= two_thirds : loss < two_thirds);
}

static void find_uneven_totals(const tt_analysis *analysis, const int64_t *losses)
{
    const tt_summary *summary = analysis->summary;
    /* A lower bar for suspects, or a waiter could pass it where its cause just fails to. */
    tt_integers uneven = tt_deepest_losers(analysis, losses, tt_least_rank_loss(summary) / 4);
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
        tt_report_uneven_ranks(analysis, cause->index, loss, waiter,
                               tt_slow_rank_phrase(analysis, cause->region));
    }
}

static bool is_within(double a, double b, double factor)
{
    return a < b * factor && b < a * factor;
}

static int64_t time_beyond_shortest(const tt_summary_region *region)
{
    return tt_round((double)region->stats[TT_WALL]->mean * (1 - steadiness(region)));
}

/* If a share p of the calls of `worker` take d longer, the other 1 - p of the calls of `waiter` do. Both then
 * have the variance p(1 - p)d^2, which is the product of their mean excesses over their shortest calls. */
static bool swings_against(const tt_summary *summary, const tt_summary_region *worker,
                           const tt_summary_region *waiter)
{
    const tt_summary_region *parent = tt_summary_at(summary, worker->parent);
    double swing = (double)tt_swing(worker);
    double excesses = (double)time_beyond_shortest(worker) * (double)time_beyond_shortest(waiter);
    bool parent_swings_too = parent->calls == worker->calls && tt_swing(parent) > tt_swing(worker);
    return waiter->parent == worker->parent && waiter->calls == worker->calls && !parent_swings_too &&
           steadiness(waiter) < steadiness(worker) / 2 && is_within((double)tt_swing(waiter), swing, 1.5) &&
           is_within(excesses, swing * swing, 2);
}

/* With no steps marked either, a moving slow rank leaves only calls of uneven length. */
static void find_opposite_swings(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    int64_t least = 2 * tt_least_rank_loss(summary);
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
            if (swings_against(summary, tt_summary_at(summary, *worker), waits)) {
                tt_report_uneven_ranks(analysis, *worker, time_beyond_shortest(waits), *waiter,
                                       TT_CALLS_VARY);
                return;
            }
        }
    }
}

bool tt_seems_to_wait_for(const tt_summary *summary, const tt_summary_region *waiter,
                          const tt_summary_region *worker)
{
    if (summary->whole.ranks < 2 || steadiness(waiter) >= steadiness(worker)) {
        return false;
    }
    return mirrored_spread(summary, worker, waiter) > 0.5 ||
           (!summary->steps && swings_against(summary, worker, waiter));
}

void tt_infer_imbalance(const tt_analysis *analysis, const int64_t *losses)
{
    find_uneven_totals(analysis, losses);
    if (!analysis->summary->steps) {
        find_opposite_swings(analysis);
    }
}
