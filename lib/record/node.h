/* One call path of one tree.
 *
 * Only the tree's thread writes a node, but any thread or signal handler may read it. Shared fields are
 * therefore atomics with plain loads and stores (no locked instruction), and `phase` works as a sequence
 * lock. A node never moves, and its name and parent never change. */
#ifndef TT_RECORD_NODE_H
#define TT_RECORD_NODE_H

#include "base/arena.h"
#include "probes/probes.h"
#include "record/front_end.h"

#include <stdatomic.h>

#define TT_PEEK(field) atomic_load_explicit(&(field), memory_order_relaxed) /* by the field's writer */
#define TT_GET(field) atomic_load_explicit(&(field), memory_order_acquire)
#define TT_SET(field, value) atomic_store_explicit(&(field), value, memory_order_release)
#define TT_ADD(field, amount) TT_SET(field, TT_PEEK(field) + (amount))

/* TT_PEEK, TT_ADD and TT_SET for the fast path. Compilers never fold an atomic access into another
 * instruction, even where the processor orders every access, and that would cost a start and a stop a fifth
 * more. */
#if defined(__x86_64__) && !defined(TT_SANITIZED)
#define TT_OWN(field) (*(const __typeof__(TT_PEEK(field)) *)&(field))
#define TT_BUMP(field, amount)                                                                               \
    __asm__ volatile("addq %1, %0" : "+m"(field) : "er"((int64_t)(amount)) : "memory")
#define TT_STORE_DOUBLE(field, value) __asm__ volatile("movsd %1, %0" : "=m"(field) : "x"(value) : "memory")
#else
#define TT_STORE_DOUBLE(field, value) TT_SET(field, value)
#define TT_OWN(field) TT_PEEK(field)
#define TT_BUMP(field, amount) TT_ADD(field, (__typeof__(TT_PEEK(field)))(amount))
#endif

/* `phase` is the number of timed calls above a byte of state and flags. The fast path compares that whole
 * byte, so any flag sends a call down the general path at no cost to the others. */
enum {
    TT_IDLE = 0,
    TT_RUNNING = 1,
    TT_UPDATING = 2,
    TT_DETACHED = 3, /* its parent stopped first, and it may yet be stopped itself */
    TT_STATE_MASK = 3,
    TT_HOSTS_SHADOWS = 4, /* starts without a node of their own are open inside it */
    TT_WATCHED = 8,       /* this call's stop has more to do, such as reading probes */
    TT_ENDS_STEP = 16,
    TT_ENDED_A_LOAN = 32, /* which its stop begins again; see shadows.h */
    TT_DORMANT = 64,      /* the steps pass it over until its next start */
    TT_ONE_CALL = 256
};

typedef enum tt_pause_cause {
    TT_PAUSE_BY_USER,
    TT_PAUSE_IN_MPI_STARTUP, /* MPI_Init, MPI_Finalize and their like */
    TT_PAUSE_CAUSES
} tt_pause_cause;

typedef enum tt_thread_loss_kind {
    TT_LOST_AT_BARRIER,
    TT_LOST_AT_LOCK,
    TT_LOST_IN_RUNTIME,
    TT_THREAD_LOSS_KINDS
} tt_thread_loss_kind;

typedef enum tt_file_action {
    TT_FILE_READ,
    TT_FILE_WRITE,
    TT_FILE_OPEN, /* or close */
    TT_FILE_SYNC,
    TT_FILE_ACTIONS
} tt_file_action;

typedef struct tt_readings {
    tt_slot_set started; /* the slots read at the running call's start */
    unsigned probes;
    int capacity;
    _Atomic tt_slot_set measured;
    struct {
        int64_t at_start;
        _Atomic int64_t total;
    } slots[];
} tt_readings;

/* How far a node had come at a front end's last reset; see baseline.h. */
typedef struct tt_baseline {
    bool name_is_forgotten;
    int64_t calls;
    int64_t total;
    int64_t shortest; /* these two: of the calls since then that the node's own extremes no longer cover */
    int64_t longest;
    int64_t recursive_starts;
    int64_t recursive_stops;
    int64_t abandoned;
    int64_t abandoned_recursions;
    int64_t overlaps;
    int64_t bytes;
    int64_t *readings; /* by slot; or null */
} tt_baseline;

/* Of a wrapped MPI call that polls: see calls/mpi_polls.h. Only the tree's thread reads it. */
typedef struct tt_polls {
    uint64_t finds;
    struct tt_node *loop;
    uint64_t loop_began_after; /* that many of the thread's finds */
    int64_t shortest_earlier_loop;
} tt_polls;

/* What few nodes need. */
typedef struct tt_extra {
    _Atomic int64_t recursive_starts;
    _Atomic int64_t recursive_stops;
    _Atomic int64_t abandoned; /* timed calls that were never stopped */
    _Atomic int64_t abandoned_recursions;
    _Atomic int64_t overlaps;
    _Atomic int64_t outside;            /* ticks after the parent had stopped */
    _Atomic int64_t handed_over;        /* ticks that were measured elsewhere */
    _Atomic int64_t handed_over_inside; /* of those, the ones that may lie in the parent's calls */
    _Atomic int64_t borrowed;           /* self time from other nodes, or less than 0 to them */
    _Atomic int64_t paused[TT_PAUSE_CAUSES];
    _Atomic int64_t lost[TT_THREAD_LOSS_KINDS]; /* of its self time, in OpenMP */
    _Atomic int64_t team_ticks;                 /* of a construct's stopped calls, times their teams' sizes */
    _Atomic int team_size;                      /* of its latest call */
    _Atomic int64_t detached_at;
    _Atomic(struct tt_node *) closed_by;
    _Atomic(tt_readings *) readings;
    _Atomic(tt_baseline *) baselines; /* by front end; null until a drop-in resets */
    _Atomic int64_t bytes;
    struct tt_node *twin; /* of an instance's entry: where its last call went in the thread's tree */
    struct tt_node *file_calls[TT_FILE_ACTIONS]; /* the leaves under it */
    /* Of a wrapped MPI call: */
    uint64_t path_hash;
    const char *wrappers_name;
    /* With call sites, a node that never starts has the call's plain name, and heads the list of its sites.
     */
    _Atomic(struct tt_node *) whole_call;
    _Atomic(struct tt_node *) next_site;
    uint64_t calls_at_sites;
    tt_polls polls;
} tt_extra;

enum {
    TT_NO_HANDLE =
        0x7A5C3E19,         /* no likelier than a real handle to be passed by mistake, as 0 or -1 would be */
    TT_LEAST_NAME_ROOM = 48 /* so that a name can be compared in whole blocks */
};

/* Which front ends may take a name as it stands. */
enum {
    TT_SPELLED_TRIMMED = 1,   /* no blank ends it */
    TT_SPELLED_UPPER_CASE = 2 /* and none starts it, and it has no small letter */
};

typedef struct tt_node {
    /* What was started after it, last time. Coming first spares a stop an addition. */
    struct tt_node *guess_next;
    _Atomic uint64_t phase;
    _Atomic int64_t started;
    _Atomic int64_t total;
    _Atomic int64_t shortest;
    _Atomic int64_t longest;
    _Atomic int64_t latest;
    _Atomic double squares;

    struct tt_node *guess_child; /* what was started first inside it, last time */
    struct tt_node *parent;
    uint64_t name_hash;
    int32_t handle;
    uint32_t index; /* in order of creation; the root has 0 */
    uint16_t length;
    uint16_t depth;
    _Atomic uint8_t kind;      /* a tt_kind */
    _Atomic bool entered;      /* false for a worker's copy of the path that it sits under */
    _Atomic uint8_t front_end; /* the tt_front_end that starts it */
    uint8_t spelling;
    _Atomic(struct tt_node *) next_created;
    struct tt_node *same_name; /* an earlier node of that name */
    _Atomic(tt_extra *) extra;

    char name[];
} tt_node;

/* A guess that never matches. */
extern TT_HIDDEN union tt_nameless {
    tt_node node;
    _Alignas(TT_CACHE_LINE) char room[sizeof(tt_node) + TT_LEAST_NAME_ROOM];
} tt_nameless;
#define tt_no_node tt_nameless.node

TT_INLINE unsigned tt_node_state(const tt_node *node)
{
    return TT_GET(node->phase) & TT_STATE_MASK;
}

/* Adds a timed call, while the node is in state TT_UPDATING. */
TT_INLINE void tt_node_add_call(tt_node *node, int64_t ticks)
{
    if (TT_UNLIKELY(ticks < TT_OWN(node->shortest))) {
        ticks = tt_max(ticks, 0); /* the clock may step back */
        TT_SET(node->shortest, ticks);
    }
    if (TT_UNLIKELY(ticks > TT_OWN(node->longest))) {
        TT_SET(node->longest, ticks);
    }
    TT_SET(node->latest, ticks);
    TT_BUMP(node->total, ticks);
    TT_STORE_DOUBLE(node->squares, TT_OWN(node->squares) + (double)ticks * (double)ticks);
}

/* The same from any state. The node is in phase `after` then. */
TT_INLINE void tt_node_account(tt_node *node, int64_t ticks, uint64_t after)
{
    TT_SET(node->phase, (after & ~(uint64_t)TT_STATE_MASK) | TT_UPDATING);
    tt_node_add_call(node, ticks);
    TT_SET(node->phase, after);
}

/* Adds to an idle node's latest call. A reader may see the total ahead of the extremes. */
TT_INLINE void tt_node_lengthen_call(tt_node *node, int64_t ticks, int64_t shortest_earlier_call)
{
    int64_t before = TT_PEEK(node->latest);
    int64_t after = before + ticks;
    TT_ADD(node->total, ticks);
    TT_ADD(node->squares, (double)ticks * (double)(before + after));
    TT_SET(node->latest, after);
    TT_SET(node->longest, tt_max(TT_PEEK(node->longest), after));
    TT_SET(node->shortest, tt_min(shortest_earlier_call, after));
}

/* For an MPI call's site, the node that has the call's plain name; else the node itself. */
TT_INLINE const tt_node *tt_without_site(const tt_node *node)
{
    const tt_extra *extra = TT_GET(node->extra);
    const tt_node *whole = extra ? TT_GET(extra->whole_call) : NULL;
    return whole ? whole : node;
}

/* A consistent copy of a node's timed calls, in ticks. */
typedef struct tt_tally {
    unsigned state;
    int64_t calls;
    int64_t started;
    int64_t total;
    int64_t shortest;
    int64_t longest;
    int64_t latest;
    double squares;
} tt_tally;

/* For any thread. Async-signal-safe. */
tt_tally tt_node_tally(const tt_node *node);

/* The ticks of the call that is running or detached at `now`; else 0. */
int64_t tt_unstopped_ticks(const tt_node *node, const tt_tally *tally, int64_t now);

/* Zeroes what the node has recorded. A running call goes on, from `now`. */
void tt_node_clear(tt_node *node, int64_t now);

/* Returns null when memory runs out. Another thread may call it too, with an arena that lasts. */
tt_extra *tt_node_extra(tt_arena *arena, tt_node *node);

#endif
