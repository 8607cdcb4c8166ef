/* What a timer has recorded: one of the core's instances for each thread that uses it. */
#ifndef TT_DROPIN_FTIMINGS_RECORD_H
#define TT_DROPIN_FTIMINGS_RECORD_H

#include "measures.h"

/* What ftimings knows of an entry, beyond what the core does. */
typedef struct ft_mark {
    int64_t place; /* orders siblings */
    /* What a copy took over. */
    int64_t inherited_calls;
    ft_amounts inherited;
} ft_mark;

/* One thread's part. It lives in its instance's arena. */
typedef struct ft_lane {
    const void *thread;
    tt_instance *instance;
    _Atomic(struct ft_lane *) next;
    TT_LIST(ft_mark) marks; /* by an entry's number; under the lock */
    /* The probes' first readings, from which [Root] counts. */
    unsigned root_probes;
    tt_slot_set root_slots;
    int64_t root_readings[TT_SLOT_COUNT];
} ft_lane;

/* Records are reused but never freed, so that a stale timer can still read the serial number. */
typedef struct ft_record {
    _Atomic int64_t serial; /* 0 while unused */
    _Atomic(ft_lane *) lanes;
    _Atomic(const ft_timer *) owner; /* the one variable that may change it; null once it is retired */
    int64_t began;
    ft_amounts inherited_by_root; /* readings only: `began` holds the time */
    int64_t last_place;
    /* A retired record has no lanes, but keeps its last rows for copies of its timer. */
    const struct ft_rows *last_rows;
    int64_t retired_at;
    tt_arena last_rows_arena;
    struct ft_record *next_unused;
} ft_record;

/* Guards all records, and the lanes' marks. A known start or stop does not take it. */
extern TT_HIDDEN tt_lock ft_lock;

/* Its address stands for the calling thread. */
extern TT_HIDDEN TT_THREAD_LOCAL char ft_this_thread;

/* Null for a timer that holds nothing. */
TT_INLINE ft_record *ft_record_of(const ft_timer *timer)
{
    ft_record *record = TT_GET(timer->record);
    return TT_LIKELY(record && TT_GET(record->serial) == TT_GET(timer->serial)) ? record : NULL;
}

/* The caller's lane, or null if it has none or the record is not the timer's own. */
TT_INLINE ft_lane *ft_lane_of(const ft_timer *timer)
{
    const ft_record *record = ft_record_of(timer);
    if (TT_UNLIKELY(!record || TT_GET(record->owner) != timer)) {
        return NULL;
    }
    ft_lane *lane = TT_GET(record->lanes); /* a record with an owner has one */
    while (TT_UNLIKELY(lane->thread != &ft_this_thread)) {
        lane = TT_GET(lane->next);
        if (!lane) {
            return NULL;
        }
    }
    return lane;
}

/* The probes that a start must read. [Root] counts each from its first use. */
unsigned ft_lane_probes(ft_lane *lane, const ft_timer *timer);

/* The calls below need the lock. */

/* Finds or makes the caller's lane, in a new record unless the timer has its own. Null when memory runs out.
 */
ft_lane *ft_lane_open(ft_timer *timer);

/* Null for an entry that has none, and for TT_NONE. */
ft_mark *ft_mark_of(const ft_lane *lane, int64_t entry);

/* Marks a new entry of the caller's lane, as the last among its siblings. Null when memory runs out. */
ft_mark *ft_mark_add(ft_record *record, ft_lane *lane, int64_t entry);

/* Stops the caller's running entries, and frees the lanes. The record itself lasts until some more have been
 * retired. */
void ft_record_retire(ft_record *record);

#endif
