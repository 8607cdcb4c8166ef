/* timing.summary: one rank's share of it, the merge of shares, and its layout. No MPI in here. */
#ifndef TT_DROPIN_GPTL_SUMMARY_H
#define TT_DROPIN_GPTL_SUMMARY_H

#include "dropin/gptl/events.h"

/* The largest or smallest total of any thread. */
typedef struct tt_gptl_extreme {
    double value;
    int32_t rank;
    int32_t thread;
} tt_gptl_extreme;

typedef struct tt_gptl_range {
    tt_gptl_extreme most;
    tt_gptl_extreme least;
} tt_gptl_range;

/* One name over some ranks. */
typedef struct tt_gptl_entry {
    int64_t calls;
    int64_t ranks;
    int64_t running; /* threads that are inside it */
    double mean;     /* of each rank's slowest thread */
    double spread;   /* the sum of the squares of their distances from the mean */
    /* Wall time, then each event. */
    tt_gptl_range ranges[];
} tt_gptl_entry;

typedef struct tt_gptl_totals {
    int64_t ranks;
    int64_t most_threads;
    int64_t errors;
    int64_t name_count;
} tt_gptl_totals;

/* Some consecutive ranks. To begin with, all is zero but `events`. */
typedef struct tt_gptl_summary {
    const tt_gptl_event_list *events; /* rank 0's, on every rank */
    tt_gptl_totals totals;
    int64_t own_threads;
    tt_paths names;
    TT_LIST(tt_gptl_entry *) entries; /* parallel to `names` */
} tt_gptl_summary;

/* Adds what this process has recorded. */
void tt_gptl_summary_add_own(tt_arena *arena, tt_gptl_summary *summary, int rank);

/* A summary as bytes, for a rank that has the same events. */
tt_out tt_gptl_summary_pack(tt_arena *arena, const tt_gptl_summary *summary);

/* Adds the packed summary of later ranks. Keeps no pointer into it. `packed` is aligned to 8 bytes. */
void tt_gptl_summary_add_packed(tt_arena *arena, tt_gptl_summary *summary, const char *packed);

/* `context` is the summary of all ranks. */
void tt_gptl_summary_write(tt_out *out, const void *context);

#endif
