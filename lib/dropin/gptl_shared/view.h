/* The call trees as both generations of GPTL see them: one timer for each thread and name, with finished
 * calls only, and no link from a worker's timers to the master's. */
#ifndef TT_DROPIN_GPTL_SHARED_VIEW_H
#define TT_DROPIN_GPTL_SHARED_VIEW_H

#include "dropin/dropin.h"

typedef struct tt_timer_parent {
    int64_t timer; /* on the same thread; TT_NONE for the top level */
    int64_t starts;
} tt_timer_parent;

typedef struct tt_timer {
    const char *name; /* printable */
    int64_t thread;
    tt_row row;
    bool is_running;
    int64_t depth; /* from 0; TT_NONE if it was met at several */
    /* In order of discovery, so the first is always an earlier timer or the top level. After a reset a
     * parent may have no starts. */
    TT_LIST(tt_timer_parent) parents;
    const struct tt_timer *on_next_thread;
} tt_timer;

/* In order of first start. */
typedef TT_LIST(tt_timer) tt_timers;

/* The timers of one name, linked by `on_next_thread`. */
typedef struct tt_timer_chain {
    tt_timer *first;
    tt_timer *last;
} tt_timer_chain;

typedef struct tt_timer_view {
    const tt_profile *profile;
    int64_t thread_count;
    tt_timers *threads;            /* by number */
    TT_LIST(tt_timer_chain) names; /* thread 0's first */
} tt_timer_view;

/* What has been recorded since the front end's last reset, with at least `thread_count` threads, idle or not.
 */
tt_timer_view tt_view_timers(tt_arena *arena, tt_front_end front_end, int64_t thread_count);

/* Whether a thread other than 0 has the name. */
bool tt_chain_is_threaded(const tt_timer_chain *chain);

/* What the starts and stops of a thread's timers cost, in nanoseconds. */
int64_t tt_thread_overhead(const tt_timer_view *view, int64_t thread);

/* A probe's total, or 0 if it was not read. */
int64_t tt_reading_total(const tt_row *row, const char *reading);

TT_INLINE double tt_in_seconds(int64_t nanoseconds)
{
    return (double)nanoseconds / 1e9;
}

/* Writes the text and then blanks up to `width` bytes. */
void tt_out_padded(tt_out *out, const char *text, int64_t width);

#endif
