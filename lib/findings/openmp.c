/* What threads lose in serial code, at locks and in the runtime. Their waiting at barriers is uneven work,
 * which threads.c reports. */
#include "base/units.h"
#include "findings/causes.h"

static const double least_loss = 0.08; /* of the run */

/* Without ticktree-pmpi, time in MPI passes for serial code. */
static bool may_hide_mpi(const tt_summary *summary)
{
    return summary->run.ranks > 1 && !summary->whole.stats[TT_MPI];
}

/* Waiting for other ranks is no serial code: it is what the others have beyond the quickest, at least. */
static int64_t less_waiting(const tt_part *part, int64_t loss)
{
    if (!part) {
        return loss;
    }
    return part->is_meeting ? 0 : tt_round((double)loss * tt_ratio(part->min, part->mean));
}

typedef struct {
    tt_metric loss;
    tt_finding_kind kind;
    const char *before_region;
    const char *before_stake;
    const char *advice;
} cause;

static void charge(tt_budget *budget, cause what)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    int64_t *own = tt_own_openmp_losses(analysis, what.loss);
    for (int64_t index = TT_NONE; index < summary->regions.count; index++) {
        own[index + 1] = tt_uncharged(budget, index, own[index + 1]);
        if (what.loss == TT_OPENMP_SERIAL && may_hide_mpi(summary)) {
            own[index + 1] = less_waiting(tt_part_of(&budget->parts, index), own[index + 1]);
        }
    }
    const int64_t *stakes = tt_gather_stakes(budget, own, tt_worth_a_finding(budget, least_loss));
    for (int64_t index = TT_NONE; index < summary->regions.count; index++) {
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
    const tt_summary *summary = budget->analysis->summary;
    if (!summary->whole.stats[TT_OPENMP]) {
        return;
    }
    const char *doubt = may_hide_mpi(summary)
                            ? " Time in MPI looks the same: link or preload ticktree-pmpi to tell them apart."
                            : "";
    charge(budget, (cause){TT_OPENMP_SERIAL, TT_FINDING_OPENMP_SERIAL, "Threads idle during",
                           "; using them all there would save up to", doubt});
    charge(budget, (cause){TT_OPENMP_LOCK, TT_FINDING_OPENMP_LOCK,
                           "Threads queue for a critical section, a lock or their ordered turn in",
                           ", which costs", ""});
    charge(budget,
           (cause){TT_OPENMP_RUNTIME, TT_FINDING_OPENMP_OVERHEAD, "Starting and synchronising the threads of",
                   " takes", " Give them more work between barriers, and a core each."});
}
