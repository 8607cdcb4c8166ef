/* Uneven work over the threads of a rank. */
#include "analysis/regions.h"
#include "base/units.h"
#include "findings/causes.h"

enum {
    LEAST_SHARE_OF_WAITING = 4 /* a region in a construct is named for 1/4 of it */
};

static const double least_loss = 0.08; /* of the run */

static int64_t at_barriers(const tt_summary *summary, int64_t index)
{
    const tt_summary_region *region = tt_summary_at(summary, index);
    return region->stats[TT_OPENMP_BARRIER] ? tt_time_per_rank(summary, region, TT_OPENMP_BARRIER) : 0;
}

/* The construct, or the region in it, whose own barriers take longest. What uneven work explains is left out.
 */
static int64_t where_threads_wait(const tt_analysis *analysis, int64_t construct)
{
    const tt_summary *summary = analysis->summary;
    int64_t *own = TT_NEW(analysis->arena, int64_t, summary->regions.count);
    int64_t end = construct + 1;
    own[construct] = at_barriers(summary, construct);
    for (; end < summary->regions.count && summary->regions.items[end].parent >= construct; end++) {
        int64_t parent = summary->regions.items[end].parent;
        own[end] = at_barriers(summary, end) - analysis->thread_losses[end + 1].own;
        own[parent] = tt_sum(own[parent], -at_barriers(summary, end));
    }
    own[construct] = tt_max(own[construct], at_barriers(summary, construct) / LEAST_SHARE_OF_WAITING);
    int64_t longest = construct;
    for (int64_t index = construct; index < end; index++) {
        bool has_all_threads =
            summary->regions.items[index].threads >= summary->regions.items[construct].threads;
        longest = has_all_threads && own[index] > own[longest] ? index : longest;
    }
    return longest;
}

void tt_find_uneven_threads(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    int64_t *charges = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    for (int64_t at = 1; at <= summary->regions.count; at++) {
        int64_t loss = analysis->thread_losses[at].own;
        bool is_measured = summary->regions.items[at - 1].stats[TT_OPENMP_UNEVEN] != NULL;
        charges[at] = is_measured ? tt_uncharged(budget, at - 1, loss) : loss;
    }
    const int64_t *stakes = tt_gather_stakes(budget, charges, tt_worth_a_finding(budget, least_loss));
    for (int64_t index = TT_NONE; index < summary->regions.count; index++) {
        int64_t stake = stakes[index + 1];
        if (stake == 0) {
            continue;
        }
        const tt_summary_region *region = tt_summary_at(summary, index);
        const char *times = "";
        if (region->kind == TT_KIND_OPENMP) {
            int64_t place = where_threads_wait(analysis, index);
            times = place == index
                        ? " they wait for each other at its barriers or its end;"
                        : tt_format(analysis->arena, " they wait for each other at barriers, most in %s;",
                                    tt_region_phrase(analysis, place));
        } else if (region->stats[TT_OPENMP_UNEVEN]) {
            times = charges[index + 1] > stake / 2 ? " the others wait for the busiest;" : "";
        } else if (region->stats[TT_THREAD_MEAN] && charges[index + 1] > stake / 2) {
            times = tt_format(analysis->arena, " the slowest takes %s, against a mean of %s;",
                              tt_duration(region->stats[TT_WALL]->mean).text,
                              tt_duration(region->stats[TT_THREAD_MEAN]->mean).text);
        }
        tt_charge(budget, TT_FINDING_THREAD_IMBALANCE, index, stake,
                  "%s is uneven over threads:%s even work would save up to %s.",
                  index == TT_NONE ? "The work" : tt_region_phrase(analysis, index), times,
                  tt_stake_phrase(analysis, stake));
    }
}
