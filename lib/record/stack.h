/* Starting and stopping the nodes of a tree: recursion, overlap and mistakes included.
 * Only the tree's owner may call these. They return ticktree's status codes. */
#ifndef TT_RECORD_STACK_H
#define TT_RECORD_STACK_H

#include "record/clock.h"
#include "record/trace.h"
#include "record/tree.h"

/* What a start of a name that is already open does. */
typedef enum tt_restart {
    TT_RESTART_FOLDS,      /* counts a recursive call of the open node */
    TT_RESTART_IS_REFUSED, /* nothing, also while it is detached; returns TICKTREE_ERROR_STATE */
    TT_RESTART_NESTS       /* makes a node under the current one, as for any other name */
} tt_restart;

/* The first half of a call. `phase` is the node's, in state TT_IDLE. */
TT_INLINE void tt_stack_enter(tt_tree *tree, tt_node *node, uint64_t phase)
{
    tree->current = node;
    tree->guess = &node->guess_child;
    TT_SET(node->started, tt_ticks());
    TT_SET(node->phase, phase + TT_RUNNING);
}

/* The first half, for a call whose start was read from the clock already. */
TT_INLINE void tt_stack_enter_at(tt_tree *tree, tt_node *node, uint64_t phase, int64_t now)
{
    tree->current = node;
    tree->guess = &node->guess_child;
    TT_SET(node->started, now);
    TT_SET(node->phase, phase + TT_RUNNING);
}

/* Both halves in the fewest instructions. They set and clear `flags`, which are the only ones that the node
 * has. */
TT_INLINE void tt_stack_enter_plainly(tt_tree *tree, tt_node *node, int flags, int64_t now)
{
    tree->current = node;
    tree->guess = &node->guess_child;
    TT_SET(node->started, now);
    TT_BUMP(node->phase, TT_RUNNING + flags);
}

TT_INLINE void tt_stack_leave_untraced(tt_tree *tree, tt_node *node, int flags, int64_t now)
{
    int64_t ticks = now - TT_OWN(node->started);
    TT_BUMP(node->phase, TT_UPDATING - TT_RUNNING);
    tt_node_add_call(node, ticks);
    TT_BUMP(node->phase, TT_ONE_CALL - TT_UPDATING - flags);
    tree->current = node->parent;
    tree->guess = &node->guess_next;
}

/* For a call of the node that ends, or is suspended, at `now`. */
TT_INLINE void tt_stack_trace(const tt_tree *tree, const tt_node *node, int64_t now)
{
    if (TT_UNLIKELY(tree->trace != NULL)) {
        tt_trace_call(tree->trace, node, TT_OWN(node->started), now);
    }
}

TT_INLINE void tt_stack_leave_plainly(tt_tree *tree, tt_node *node, int flags, int64_t now)
{
    tt_stack_leave_untraced(tree, node, flags, now);
    tt_stack_trace(tree, node, now);
}

/* The first half of any start. Returns the idle child of `current` to pass to tt_stack_begin; or null if
 * the start is already dealt with, as *status says. */
tt_node *tt_stack_prepare(tt_tree *tree, tt_name name, tt_restart restart, int *status);

/* `watch` sends the call's stop down the general path even without probes. */
void tt_stack_begin(tt_tree *tree, tt_node *node, unsigned probes, bool watch);

/* Records nothing for a start, but lets its stop match. */
void tt_stack_skip(tt_tree *tree, tt_name name);

/* If a timed call ends, *stopped is its node; else null. */
int tt_stack_stop(tt_tree *tree, tt_name name, tt_node **stopped);

/* Closes a detached node as never stopped. */
void tt_stack_abandon(tt_tree *tree, tt_node *node);

/* The innermost open node of a name, or null. */
tt_node *tt_stack_find_open(const tt_tree *tree, tt_name name);

/* Takes off the stack the nodes inside `node`, and the shadows inside `last_host`, which is it or lies above.
 */
void tt_stack_unwind_to(tt_tree *tree, tt_node *node, const tt_node *last_host, int64_t now);

/* Closes all that is open as never stopped. */
void tt_stack_abandon_all(tt_tree *tree);

#endif
