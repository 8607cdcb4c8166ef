/* The traces in a run's rank files, for Perfetto and for the page. */
#ifndef TT_REPORT_TIMELINE_H
#define TT_REPORT_TIMELINE_H

#include "analysis/clocks.h"
#include "base/out.h"
#include "profile/summary.h"
#include "report/rank_source.h"

typedef struct tt_traces {
    const tt_rank_source *ranks;
    tt_clocks clocks;
} tt_traces;

/* Reads the ranks once, to align their clocks. Null if none has a trace. */
const tt_traces *tt_find_traces(tt_arena *arena, const tt_rank_source *ranks);

typedef struct tt_slice {
    int64_t region;
    int64_t start; /* in the common time */
    int64_t end;
    bool is_open;
} tt_slice;
typedef TT_LIST(tt_slice) tt_slices;

/* By start. They nest: a call that outlasted its parent is cut at the parent's end. */
tt_slices tt_slices_of(tt_arena *arena, const tt_traces *traces, const tt_profile *profile,
                       const tt_thread_profile *thread);

/* Of the steps that all ranks keep, the one nearest the run's median; 0 if there is none. */
int64_t tt_typical_step(const tt_summary *summary, const tt_trace *trace);

/* Chrome's JSON. */
void tt_write_perfetto(tt_out *out, const tt_summary *summary, const tt_traces *traces);

/* Some of the kept steps, cut down for the page. */
void tt_write_step_timelines(tt_out *out, const tt_summary *summary, const tt_traces *traces);

#endif
