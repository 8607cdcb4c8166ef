/* Whether a run is slower than its baselines, beyond the noise, and which regions are responsible.
 * docs/gating-performance.md gives the rules. */
#ifndef TT_ANALYSIS_COMPARE_H
#define TT_ANALYSIS_COMPARE_H

#include "analysis/align.h"
#include "analysis/amount.h"

typedef struct tt_compare_rules {
    double threshold;         /* a smaller relative change does not count */
    bool threshold_was_given; /* it then stands for the noise that is otherwise assumed */
    tt_amount floor;          /* a region that takes less in each run is not judged */
} tt_compare_rules;

#define TT_DEFAULT_COMPARE_RULES ((tt_compare_rules){0.05, false, {.share = 0.01}})

typedef enum tt_verdict {
    TT_VERDICT_SAME,
    TT_VERDICT_NOISY,      /* past the threshold, but within the noise */
    TT_VERDICT_SLIGHT,     /* past the threshold, but with too little of the run at stake */
    TT_VERDICT_OUTWEIGHED, /* slower, but the whole run gained more than that */
    TT_VERDICT_FASTER,
    TT_VERDICT_SLOWER,
    TT_VERDICT_WAITS,         /* slower only by waiting for other ranks */
    TT_VERDICT_SEEMS_TO_WAIT, /* the same, inferred without the MPI wrappers */
    TT_VERDICT_NEW,
    TT_VERDICT_GONE
} tt_verdict;

/* One path of the alignment. Times are nanoseconds on its basis. */
typedef struct tt_change {
    double before; /* the mean of the baselines that have the path */
    double after;
    double noise; /* the largest change that chance explains */
    double stake; /* the change over the whole of the new run */
    bool noise_is_assumed;
    bool matters; /* it reaches the floor */
    tt_verdict verdict;
    bool responsible; /* for a regression, which nothing deeper explains */
} tt_change;

TT_INLINE bool tt_is_in_both(const tt_change *change)
{
    return change->verdict != TT_VERDICT_NEW && change->verdict != TT_VERDICT_GONE;
}

typedef struct tt_comparison {
    tt_alignment alignment; /* its last run is the new one */
    tt_compare_rules rules;
    int64_t floor;
    int64_t least_stake;
    double run_stake;        /* the change of the whole run, from start to end, at the new run's length */
    double extra_delay;      /* what irregular delays add to the new run, beyond those of the baselines */
    double extra_starvation; /* likewise, what want of a core adds */
    tt_change *changes;
    tt_integers responsible; /* paths, the most at stake first; empty unless there is a regression */
    tt_integers undecided;   /* likewise, the deepest that grew but cannot be told from the noise */
} tt_comparison;

/* `runs` are one or more baselines, then the new run. See alignment.problem first. */
tt_comparison tt_compare(tt_arena *arena, const tt_summary *const *runs, int64_t run_count,
                         tt_compare_rules rules);

#endif
