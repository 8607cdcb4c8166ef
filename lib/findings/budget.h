/* The time that no finding has been charged with yet. Causes are charged one after another, each from what
 * the earlier ones left, so no second counts twice. */
#ifndef TT_FINDINGS_BUDGET_H
#define TT_FINDINGS_BUDGET_H

#include "findings/finding.h"

typedef struct tt_budget {
    const tt_analysis *analysis;
    tt_parts parts;  /* a copy of the analysis's, less what has been charged */
    int64_t idle;    /* of the mean working rank: all that even work could save */
    int64_t time;    /* of the run */
    int64_t starved; /* the time that the worst rank lacked a core, if that is enough to upset the others */
} tt_budget;

tt_budget tt_open_budget(const tt_analysis *analysis);

/* That share of the run less its pauses, or the least time that is worth a finding. */
int64_t tt_worth_a_finding(const tt_budget *budget, double share);

/* The share of their time for which starved ranks could delay each other, by losing their cores in turn. */
double tt_starvation_noise(const tt_budget *budget);

/* Adds a finding, with its stake cut to what is left of the run. */
tt_finding *tt_charge(tt_budget *budget, tt_finding_kind kind, int64_t region, int64_t stake,
                      const char *format, ...) TT_PRINTF(5, 6);

/* Takes up to `time` from the idle time, and returns what it took. */
int64_t tt_take_idle(tt_budget *budget, int64_t time);

/* The share of a loss in a region's own time that earlier findings have left. */
int64_t tt_uncharged(const tt_budget *budget, int64_t region, int64_t loss);

/* The ranks that spend most in a part; of a run with several ranks to a bin, only the slowest. */
tt_integers tt_slow_ranks_of(const tt_budget *budget, const tt_part *part);

/* Takes time that some steps had extra from a region's part. Returns the ranks that had it, or none for all.
 */
tt_integers tt_take_extra(tt_budget *budget, int64_t region, int64_t extra, bool is_known_on_all);

/* Takes a share of all work, by bin. Returns the most that it took from one rank. */
int64_t tt_take_slowness(tt_budget *budget, const double *shares);

/* By region + 1: given what each region's own time was charged, the stakes of the regions to name. Those are
 * the deepest that reach `least`; a parent gathers what its children leave. The others get 0. */
int64_t *tt_gather_stakes(const tt_budget *budget, const int64_t *charges, int64_t least);

/* The next meeting in program order that waits about that long; or the one that waits longest; or null. */
const tt_part *tt_where_ranks_wait(const tt_budget *budget, const tt_part *after, int64_t loss);

/* Of the mean working rank, charged or not. */
int64_t tt_all_waiting(const tt_budget *budget);

#endif
