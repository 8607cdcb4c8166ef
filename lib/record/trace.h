/* TICKTREE_TRACE: a thread's single calls, in bounded memory.
 *
 * A call is recorded at its stop, so a start costs nothing. Short, middling and long calls have a ring each,
 * so that a hot inner region cannot push out the calls that give a step its shape. A ring keeps its first
 * calls for good, and then its latest. At a step's end, trace_steps.c may copy that step's calls aside.
 *
 * Only the thread writes its rings; any thread or handler may read them. */
#ifndef TT_RECORD_TRACE_H
#define TT_RECORD_TRACE_H

#include "profile/profile.h"
#include "record/node.h"

enum {
    TT_RINGS = 3,
    TT_RING_CALLS = 1024,
    TT_TYPICAL_STEPS = 3, /* the first of the steps' sample, so the same on every rank */
    TT_TRACED_STEPS = TT_SLOWEST_STEPS + TT_TYPICAL_STEPS
};

typedef struct tt_traced_call {
    _Atomic(const tt_node *) node; /* null if it was taken back */
    _Atomic int64_t started;
    _Atomic int64_t ended;
    _Atomic uint64_t key; /* of a call that no rank leaves before the last has come; else 0 */
} tt_traced_call;

typedef struct tt_ring {
    _Atomic int64_t count; /* of all that it has had */
    tt_traced_call calls[2 * TT_RING_CALLS];
} tt_ring;

/* Some calls of a ring, by their numbers in it. */
typedef struct tt_stretch {
    int64_t first;
    int64_t end;
    int64_t lost; /* just before `first` */
    tt_traced_call calls[TT_RING_CALLS];
} tt_stretch;

typedef struct tt_thread_trace {
    int64_t middling; /* ticks, as is the next */
    int64_t lengthy;
    tt_ring *latest; /* that has the latest call; or null */
    tt_ring rings[TT_RINGS];

    /* For trace_steps.c, under its lock: */
    int64_t step_began_at[TT_RINGS];
    tt_stretch steps[TT_TRACED_STEPS][TT_RINGS];
} tt_thread_trace;

/* Null when memory runs out. Its pages are touched only as they fill. */
tt_thread_trace *tt_trace_new(void);

TT_INLINE tt_traced_call *tt_ring_call(tt_ring *ring, int64_t number)
{
    return &ring->calls[(number & (TT_RING_CALLS - 1)) + (number >= TT_RING_CALLS ? TT_RING_CALLS : 0)];
}

/* The number of the oldest call after the first ones that a ring of `count` still has, and nobody is
 * replacing. */
TT_INLINE int64_t tt_ring_oldest(int64_t count)
{
    return tt_max(count - TT_RING_CALLS + 1, TT_RING_CALLS);
}

TT_INLINE void tt_ring_add(tt_thread_trace *trace, tt_ring *ring, const tt_node *node, int64_t started,
                           int64_t ended)
{
    tt_traced_call *call = tt_ring_call(ring, TT_OWN(ring->count));
    TT_SET(call->node, node);
    TT_SET(call->started, started);
    TT_SET(call->ended, ended);
    TT_SET(call->key, 0);
    TT_BUMP(ring->count, 1);
    trace->latest = ring;
}

/* A branch, since stores whose addresses waited for the clock would hold up the program's next loads. */
TT_INLINE void tt_trace_call(tt_thread_trace *trace, const tt_node *node, int64_t started, int64_t ended)
{
    if (TT_LIKELY(ended - started < trace->middling)) {
        tt_ring_add(trace, &trace->rings[0], node, started, ended);
    } else {
        tt_ring_add(trace, &trace->rings[ended - started < trace->lengthy ? 1 : 2], node, started, ended);
    }
}

/* The same, as one with the latest call if that is of the same node. */
void tt_trace_call_again(tt_thread_trace *trace, const tt_node *node, int64_t started, int64_t ended);

/* For the call that has just stopped. */
void tt_trace_set_key(tt_thread_trace *trace, const tt_node *node, uint64_t key);

#endif
