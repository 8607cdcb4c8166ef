/* Questions by name, on the live trees, for the public calls and the drop-ins. */
#ifndef TT_CALLS_QUERY_H
#define TT_CALLS_QUERY_H

#include "profile/paths.h"
#include "record/tree.h"

/* A name's stopped calls on one thread, over all its call paths. In ticks. */
typedef struct tt_totals {
    bool known;            /* it was started at some time, if only before a reset */
    bool open;             /* started and not stopped, even if its parent has been */
    bool is_open_by_asker; /* and it was the asking front end that started it */
    int64_t calls;
    int64_t ticks;
    int64_t latest; /* the last timed call */
    tt_slot_set measured;
    int64_t readings[TT_SLOT_COUNT];
} tt_totals;

/* For a thread by its number, since the front end's last reset. Quick for the caller's own; for another it
 * walks that thread's tree. */
TT_SHARED tt_totals tt_query(tt_front_end front_end, int thread_number, const char *name, size_t length);

/* The caller's number, which it gets now if it has none; -1 if the library is off or out of memory. */
TT_SHARED int tt_my_thread_number(void);

/* The regions that the caller has open, and its starts that were skipped. */
TT_SHARED int tt_my_depth(void);

/* One more than the highest thread number so far. */
TT_SHARED int tt_thread_numbers_used(void);

/* The names on a thread that the front end knows, byte for byte and in order of first start, as a flat set.
 */
TT_SHARED tt_paths tt_thread_names(tt_arena *arena, tt_front_end front_end, int thread_number);

#endif
