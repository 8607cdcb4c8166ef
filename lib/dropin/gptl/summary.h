/* The summary over ranks: a rank's timers as a merge, and the layout of all ranks' merge. No MPI in here. */
#ifndef TT_DROPIN_GPTL_SUMMARY_H
#define TT_DROPIN_GPTL_SUMMARY_H

#include "dropin/gptl/events.h"

typedef struct tt_gptl_summary {
    tt_gptl_event_list events; /* rank 0's, on every rank */
    int rank;
    int ranks;
    int most_threads; /* these two are over all ranks */
    bool has_errors;
    tt_merge *merge;
} tt_gptl_summary;

/* `context` is a tt_gptl_summary. The first sets its merge to this rank's; the second, which is the
 * generation's own, needs all ranks'. */
void tt_gptl_summary_fill(tt_arena *arena, void *context);
void tt_gptl_summary_write(tt_out *out, const void *context);

/* A timer is known by its path in the merge. The first is 1. */
int64_t tt_gptl_next_timer(const tt_gptl_summary *summary, int64_t path);
const char *tt_gptl_timer_name(const tt_out *out, const tt_gptl_summary *summary, int64_t path);

/* The most or the least of a quantity. All is 0 if no thread counts. */
typedef struct tt_gptl_extreme {
    double value;
    int rank; /* that has it, as is the next */
    int thread;
    int ranks; /* that count, as are the next two */
    int64_t threads;
    double sum;
} tt_gptl_extreme;

/* Extremes 0 and 1 are the most and the least wall time; each event has two more. */
int tt_gptl_extreme_count(const tt_gptl_summary *summary);
tt_gptl_extreme tt_gptl_extreme_at(const tt_gptl_summary *summary, int64_t timer, int extreme);

#endif
