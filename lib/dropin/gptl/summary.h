/* timing.summary: a rank's timers as a merge, and the layout of all ranks' merge. No MPI in here. */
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

/* `context` is a tt_gptl_summary. The first sets its merge to this rank's; the second needs all ranks'. */
void tt_gptl_summary_fill(tt_arena *arena, void *context);
void tt_gptl_summary_write(tt_out *out, const void *context);

#endif
