/* Uneven work over the threads of a rank. */
#include "base/units.h"
#include "findings/causes.h"

static const double least_loss = 0.08; /* of the run */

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
            times = " they wait for each other at its barriers or its end;";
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
