/* The threads that record. A thread that ends hands its record to a successor, so their number is bounded by
 * the threads alive at once. Records are never freed. */
#ifndef TT_RECORD_THREADS_H
#define TT_RECORD_THREADS_H

#include "base/lock.h"
#include "probes/openmp.h"
#include "probes/placement.h"
#include "record/tree.h"

enum {
    TT_TWIN_BITS = 7
};

typedef struct tt_thread {
    tt_tree tree;

    /* An OpenMP worker's regions sit under the initial thread's innermost serial one. It follows
     * tt_serial; other threads follow `own_anchor`, which never changes. */
    _Atomic(tt_node *) *follows;
    const tt_node *anchor; /* what `follows` held when tree.base was chosen */
    _Atomic(tt_node *) own_anchor;
    tt_openmp_query in_parallel; /* set on the initial thread alone, which publishes tt_serial */
    /* On that thread, tt_detours.any when there is nothing to mind but teams; on others, a value that it
     * never has. So one comparison tells both. */
    uint64_t detours_when_leading;

    /* With ticktree-openmp: */
    int teams; /* that it is in */
    bool is_at_barrier;
    int64_t at_barrier_since;

    struct tt_thread_trace *trace; /* the tree's, for other threads: it never changes */

    /* For calls/left_out.c: */
    uint64_t *verdicts; /* on names; a hash table, or null */
    int verdict_count;
    int64_t left_out_steps; /* open calls of the step's region */

    int number;
    bool is_worker;
    bool retired;
    tt_seat seat;
    void *signal_stack;
    struct tt_hooked_calls *hooked_calls;   /* or null */
    _Atomic(struct tt_messages *) messages; /* or null */
    _Atomic(struct tt_thread *) next;       /* by rising number */
    struct tt_twin {
        const tt_node *foreign;
        tt_node *own;
    } twins[1 << TT_TWIN_BITS]; /* a cache */
} tt_thread;

/* Until a thread first records, this is a record in which nothing matches. */
extern TT_HIDDEN TT_THREAD_LOCAL tt_thread *tt_this_thread;

extern TT_HIDDEN struct tt_published {
    _Alignas(TT_CACHE_LINE) _Atomic(tt_node *) node;
} tt_serial;

/* The caller's record, made or inherited if need be. Null when memory runs out. */
tt_thread *tt_thread_adopt(void);

/* The caller's record, or null if it has none yet. */
tt_thread *tt_thread_if_known(void);

/* The start of the list. Async-signal-safe. */
tt_thread *tt_first_thread(void);

/* For changing the tree of a thread that is not recording. It may be ending: OpenMP ends threads at will. */
extern TT_HIDDEN tt_lock tt_idle_trees_lock;

/* Closes what such a thread has open. */
void tt_thread_close_regions(tt_thread *thread);

/* Async-signal-safe. */
tt_seat tt_thread_seat(const tt_thread *thread);

/* Before a start on a worker with nothing open: moves its base under the initial thread's open region. */
void tt_thread_follow(tt_thread *thread, tt_name starting);

/* The thread's node with the path of another thread's. Null past a limit, or out of memory. */
tt_node *tt_thread_twin(tt_thread *thread, const tt_node *foreign);

/* For a worker whose team is known, and which then follows nobody: makes the twin of `construct` the next
 * node to start, and returns it. Null if that is not possible. */
tt_node *tt_thread_place(tt_thread *thread, const tt_node *construct);

#endif
