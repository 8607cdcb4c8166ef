/* Starts and stops on the calling thread's tree: the fast path, inline, and the general one behind it. */
#ifndef TT_CALLS_CALLS_H
#define TT_CALLS_CALLS_H

#include "record/detours.h"
#include "record/stack.h"
#include "record/threads.h"

/* How a drop-in's starts differ from the native ones, whose rules are {0}. */
typedef struct tt_rules {
    uint16_t restart;   /* a tt_restart; the whole fits a register */
    uint16_t front_end; /* a tt_front_end */
    unsigned probes;    /* read in addition to those that the options ask for */
} tt_rules;

/* These take any name, null included, and any state; they leave errno alone. */
int tt_start_general(const char *bytes, size_t length, tt_rules rules, int32_t handle);
int tt_stop_general(const char *bytes, size_t length);

/* For a start that was not guessed: a hash look-up, and then the general path. */
int tt_start_unguessed(const char *bytes, size_t length, tt_rules rules);

/* As ticktree_start_n and ticktree_stop_n, for drop-ins. */
TT_SHARED int tt_start(const char *bytes, size_t length, tt_rules rules);
TT_SHARED int tt_stop(const char *bytes, size_t length);

/* The same for the Fortran module, whose names may end in blanks. In the core, they need one jump less. */
TT_SHARED int tt_start_padded(const char *name, size_t length);
TT_SHARED int tt_stop_padded(const char *name, size_t length);

/* ticktree_start and ticktree_start_n for GPTL. Passing its rules to tt_start would cost it more. */
TT_SHARED int tt_start_gptl(const char *name);
TT_SHARED int tt_start_gptl_n(const char *name, size_t length);

/* As ticktree_add. */
TT_SHARED int tt_add(const char *name, double seconds, tt_front_end front_end);

/* A start that records nothing, and that tt_stop matches. */
TT_SHARED int tt_skip(const char *bytes, size_t length);

/* Checks a caller's name, and starts the library and the thread's record if need be. Returns null if the
 * call has nothing more to do than return *status. */
tt_thread *tt_admit(const char *bytes, size_t length, tt_name *name, int *status);

/* After stops on the general path: makes tt_serial the innermost region that is still running. */
void tt_withdraw_stopped_serial_nodes(void);

TT_INLINE bool tt_has_no_detours(void)
{
    return TT_LIKELY(!TT_PEEK(tt_detours.reasons));
}

TT_INLINE bool tt_is_plainly(const tt_node *node, uint8_t state)
{
    return TT_LIKELY((uint8_t)TT_PEEK(node->phase) == state);
}

TT_INLINE void tt_publish_if_serial(const tt_thread *thread, tt_node *node)
{
    if (thread->in_parallel && TT_LIKELY(!thread->in_parallel())) {
        TT_SET(tt_serial.node, node);
    }
}

/* For an idle child of the current node. Returns false, having done nothing, on a worker that must first
 * follow the initial thread to another region. */
TT_INLINE bool tt_start_fast(tt_thread *thread, tt_node *node)
{
    if (TT_LIKELY(thread->in_parallel != NULL)) {
        tt_publish_if_serial(thread, node);
    } else if (TT_UNLIKELY(TT_PEEK(*thread->follows) != thread->anchor)) {
        return false;
    }
    tt_stack_enter(&thread->tree, node, TT_PEEK(node->phase));
    return true;
}

/* For the current node, if it is plainly running. */
TT_INLINE void tt_stop_fast_at(tt_thread *thread, tt_node *node, uint64_t phase, int64_t now)
{
    tt_stack_leave(&thread->tree, node, phase, now);
    if (TT_LIKELY(TT_PEEK(tt_serial.node) == node)) {
        TT_SET(tt_serial.node, node->parent);
    }
}

TT_INLINE int tt_stop_fast(tt_thread *thread, tt_node *node)
{
    tt_stop_fast_at(thread, node, TT_PEEK(node->phase), tt_ticks());
    return 0;
}

TT_INLINE int tt_start_inline(const char *bytes, size_t length, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    if (tt_has_no_detours() && tt_is_plainly(node, TT_IDLE) && TT_LIKELY(bytes != NULL) &&
        TT_LIKELY(tt_node_is_named(node, bytes, length)) && tt_start_fast(thread, node)) {
        return 0;
    }
    return tt_start_unguessed(bytes, length, rules);
}

TT_INLINE int tt_stop_inline(const char *bytes, size_t length)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    if (tt_is_plainly(node, TT_RUNNING) && TT_LIKELY(bytes != NULL) &&
        TT_LIKELY(tt_node_is_named(node, bytes, length))) {
        return tt_stop_fast(thread, node);
    }
    return tt_stop_general(bytes, length);
}

#endif
