/* Starts and stops on the calling thread's tree, in three stages:
 *
 * - the short form of the fast path, inline, on the cycle counter; it calls nothing but omp_in_parallel;
 * - its long form, for a node that was guessed rightly all the same: it minds clocks, probes and traces;
 * - the general path, which takes anything. */
#ifndef TT_CALLS_CALLS_H
#define TT_CALLS_CALLS_H

#include "record/detours.h"
#include "record/stack.h"
#include "record/threads.h"

/* How a drop-in's starts differ from the native ones, whose rules are {0}. */
typedef struct tt_rules {
    uint8_t restart;    /* a tt_restart; the whole fits a register */
    bool is_needed;     /* for the ledger, so no option leaves it out */
    uint16_t front_end; /* a tt_front_end */
    unsigned probes;    /* read in addition to those that the options ask for */
} tt_rules;

/* These take any name, null included, and any state; they leave errno alone. */
int tt_start_general(const char *bytes, size_t length, tt_rules rules, int32_t handle);
int tt_stop_general(const char *bytes, size_t length);

/* For a start that was not guessed: a hash look-up, and then the general path. */
int tt_start_unguessed(const char *bytes, size_t length, tt_rules rules);

/* The long form, for the node that the caller's name or handle has matched: the guess, or the innermost. */
int tt_start_matched(tt_node *node, tt_rules rules);
int tt_stop_matched(tt_node *node);

/* As ticktree_start_n and ticktree_stop_n, for drop-ins. */
TT_SHARED int tt_start(const char *bytes, size_t length, tt_rules rules);
TT_SHARED int tt_stop(const char *bytes, size_t length);

/* The same for the Fortran module, whose names may end in blanks. In the core, they need one jump less. */
TT_SHARED int tt_start_padded(const char *name, size_t length);
TT_SHARED int tt_stop_padded(const char *name, size_t length);

/* ticktree_start and ticktree_start_n for GPTL. Passing its rules to tt_start would cost it more. */
TT_SHARED int tt_start_gptl(const char *name);
TT_SHARED int tt_start_gptl_n(const char *name, size_t length);

/* For drop-ins whose names need work first, which a right guess spares them. Any other call returns
 * TT_NOT_GUESSED, and does nothing. */
enum {
    TT_NOT_GUESSED = -1
};

/* MITgcm's: the Fortran string must be the name in upper case. */
TT_SHARED int tt_start_if_upper_case(const char *name, size_t length, tt_rules rules);
TT_SHARED int tt_stop_if_upper_case(const char *name, size_t length);

/* GPTL's: the handle must be tt_checksum_of the terminated name. */
TT_SHARED int tt_start_gptl_if_checksum(const char *name, int handle);
TT_SHARED int tt_stop_if_checksum(const char *name, int handle);

TT_INLINE int tt_checksum_of(uint64_t name_hash)
{
    return (int)(name_hash >> 34) + 1;
}

/* As ticktree_add, for `calls` that took `seconds` in all. With none, the latest call grows. */
TT_SHARED int tt_add(const char *name, double seconds, int calls, tt_front_end front_end);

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
    return TT_LIKELY((uint8_t)TT_OWN(node->phase) == state);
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
    tt_stack_enter_plainly(&thread->tree, node, 0, tt_ticks());
    return true;
}

TT_INLINE void tt_withdraw_if_serial(const tt_thread *thread, const tt_node *stopped)
{
    if (TT_LIKELY(TT_OWN(tt_serial.node) == stopped)) {
        TT_SET(tt_serial.node, thread->tree.current);
    }
}

/* For the current node, if it is plainly running. */
TT_INLINE int tt_stop_fast_at(tt_thread *thread, tt_node *node, int64_t now)
{
    tt_stack_leave_plainly(&thread->tree, node, 0, now);
    tt_withdraw_if_serial(thread, node);
    return 0;
}

TT_INLINE int tt_stop_fast(tt_thread *thread, tt_node *node)
{
    return tt_stop_fast_at(thread, node, tt_ticks());
}

/* The short form. `node` is the one that the caller's name or handle has matched. */
TT_INLINE int tt_start_guess(tt_thread *thread, tt_node *node, tt_rules rules)
{
    if (TT_UNLIKELY(rules.probes) || !tt_is_plainly(node, TT_IDLE)) {
        return tt_start_matched(node, rules);
    }
    uint64_t detours = TT_OWN(tt_detours.any);
    if (detours == thread->detours_when_leading) {
        tt_stack_enter_plainly(&thread->tree, node, 0, tt_cycle_counter());
        /* Last, so that only the node has to outlive the call. */
        if (TT_UNLIKELY(thread->in_parallel())) {
            return 0;
        }
        TT_SET(tt_serial.node, node);
        return 0;
    }
    if (TT_LIKELY(!detours)) {
        TT_SET(tt_serial.node, node);
    } else if (detours != TT_CARE_FOR_THREADS || TT_PEEK(*thread->follows) != thread->anchor) {
        return tt_start_matched(node, rules);
    }
    tt_stack_enter_plainly(&thread->tree, node, 0, tt_cycle_counter());
    return 0;
}

TT_INLINE int tt_stop_innermost(tt_thread *thread, tt_node *node)
{
    if (!tt_is_plainly(node, TT_OWN(tt_detours.state_for_short_stop))) {
        return tt_stop_matched(node);
    }
    tt_stack_leave_untraced(&thread->tree, node, 0, tt_cycle_counter());
    tt_withdraw_if_serial(thread, node);
    return 0;
}

#endif
