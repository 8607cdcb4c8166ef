/* Questions and resets by name, on the live trees, for the public calls and the drop-ins. */
#ifndef TT_CALLS_QUERY_H
#define TT_CALLS_QUERY_H

#include "record/tree.h"

/* A name's stopped calls on one thread, over all its call paths. In ticks. */
typedef struct tt_totals {
    bool known; /* it was started at some time, if only before a reset */
    bool open;  /* started and not stopped, even if its parent has been */
    int64_t calls;
    int64_t ticks;
    int64_t latest; /* the last timed call */
    tt_slot_set measured;
    int64_t readings[TT_SLOT_COUNT];
} tt_totals;

/* For a thread by its number. Quick for the caller's own; for another it walks that thread's tree. */
TT_SHARED tt_totals tt_query(int thread_number, const char *name, size_t length);

/* The caller's number, which it gets now if it has none; -1 if the library is off or out of memory. */
TT_SHARED int tt_my_thread_number(void);

/* The regions that the caller has open, and its starts that were skipped. */
TT_SHARED int tt_my_depth(void);

/* As ticktree_reset, for one name or, if that is null, for everything. With `close`, which needs a null
 * name, open regions are dropped instead of going on. */
TT_SHARED void tt_reset(const char *name, size_t length, bool close);

#endif
