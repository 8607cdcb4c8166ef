/* What threads lose in serial code, at locks and in the runtime. Their waiting at barriers is uneven work,
 * which threads.c reports. */
#include "analysis/regions.h"
#include "base/units.h"
#include "findings/causes.h"

static const double least_loss = 0.08; /* of the run */

static int64_t loss_of(const tt_summary *summary, const tt_summary_region *region, tt_metric metric)
{
    return region->stats[metric] ? tt_time_per_rank(summary, region, metric) : 0;
}

/* By region + 1: a loss less that of the regions under it. */
static int64_t *own_losses(const tt_analysis *analysis, tt_metric metric)
{
    const tt_summary *summary = analysis->summary;
    int64_t *own = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    for (int64_t index = summary->regions.count - 1; index >= TT_NONE; index--) {
        const tt_summary_region *region = tt_summary_at(summary, index);
        int64_t loss = loss_of(summary, region, metric);
        int64_t in_children = own[index + 1];
        own[index + 1] = tt_max(loss - in_children, 0);
        if (index != TT_NONE) {
            own[region->parent + 1] = tt_sum(own[region->parent + 1], tt_max(loss, in_children));
        }
    }
    return own;
}

/* Threads that queue for a lock reach the next barrier one by one, and the first ones wait there as long. */
static void add_waiting_behind_locks(const tt_summary *summary, int64_t *own)
{
    for (int64_t index = 0; index < summary->regions.count; index++) {
        int64_t construct = index;
        while (own[index + 1] > 0 && construct != TT_NONE &&
               summary->regions.items[construct].kind != TT_KIND_OPENMP) {
            construct = summary->regions.items[construct].parent;
        }
        if (own[index + 1] > 0 && construct != TT_NONE) {
            const tt_summary_region *team = &summary->regions.items[construct];
            double share =
                tt_ratio(loss_of(summary, team, TT_OPENMP_BARRIER), loss_of(summary, team, TT_OPENMP_LOCK));
            own[index + 1] =
                tt_sum(own[index + 1], tt_round((double)own[index + 1] * (share < 1 ? share : 1)));
        }
    }
}

typedef struct {
    tt_finding_kind kind;
    const char *before_region;
    const char *before_stake;
    const char *advice;
} cause;

static void charge(tt_budget *budget, const int64_t *own, cause what)
{
    const tt_analysis *analysis = budget->analysis;
    const int64_t *stakes = tt_gather_stakes(budget, own, tt_worth_a_finding(budget, least_loss));
    for (int64_t index = TT_NONE; index < analysis->summary->regions.count; index++) {
        int64_t stake = stakes[index + 1];
        if (stake == 0) {
            continue;
        }
        const char *place = tt_region_phrase(analysis, index);
        if (own[index + 1] < stake / 2) {
            place = index == TT_NONE ? "many small regions"
                                     : tt_format(analysis->arena, "the parts of %s", place);
        }
        tt_charge(budget, what.kind, index, stake, "%s %s%s %s.%s", what.before_region, place,
                  what.before_stake, tt_stake_phrase(analysis, stake), what.advice);
    }
}

void tt_find_openmp_losses(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    if (!summary->whole.stats[TT_OPENMP]) {
        return;
    }
    bool may_be_mpi = summary->run.ranks > 1 && !summary->whole.stats[TT_MPI];
    charge(budget, own_losses(analysis, TT_OPENMP_SERIAL),
           (cause){TT_FINDING_OPENMP_SERIAL, "Threads idle during",
                   ", which does not use them all; if it did, that would save up to",
                   may_be_mpi
                       ? " Time in MPI looks the same: link or preload ticktree-pmpi to tell them apart."
                       : ""});

    int64_t *at_locks = own_losses(analysis, TT_OPENMP_LOCK);
    add_waiting_behind_locks(summary, at_locks);
    charge(budget, at_locks,
           (cause){TT_FINDING_OPENMP_LOCK,
                   "Threads queue for a critical section, a lock or their ordered turn in", ", which costs",
                   ""});

    charge(budget, own_losses(analysis, TT_OPENMP_RUNTIME),
           (cause){TT_FINDING_OPENMP_OVERHEAD, "Starting and synchronising the threads of", " takes",
                   " Give them more work between barriers, and a core each."});
}
