#include "record/visits.h"

#include "record/shadows.h"
#include "record/stack.h"
#include "record/steps.h"

static void add_time(tt_node *node, int64_t ticks, unsigned state_after)
{
    uint64_t flags = TT_PEEK(node->phase) & ~(uint64_t)TT_STATE_MASK;
    TT_SET(node->phase, flags | TT_UPDATING);
    TT_SET(node->total, tt_max(TT_PEEK(node->total) + ticks, 0));
    TT_SET(node->phase, flags | state_after);
}

void tt_visit_begin(tt_tree *tree, tt_node *node, int64_t now)
{
    if (tt_node_state(node) == TT_DETACHED) {
        tt_stack_abandon(tree, node);
    }
    if (TT_PEEK(node->phase) & TT_DORMANT) {
        tt_steps_wake(node);
    }
    tt_stack_enter_at(tree, node, TT_PEEK(node->phase), now);
}

void tt_visit_end(tt_tree *tree, int64_t now)
{
    tt_node *node = tree->current;
    tt_stack_trace(tree, node, now);
    add_time(node, tt_max(now - TT_PEEK(node->started), 0), TT_IDLE);
    tree->current = node->parent;
    tree->guess = &node->guess_next;
}

static tt_node *common_ancestor(tt_node *a, tt_node *b)
{
    while (a != b) {
        if (a->depth > b->depth) {
            a = a->parent;
        } else {
            b = b->parent;
        }
    }
    return a;
}

static tt_node *child_towards(const tt_node *ancestor, tt_node *node)
{
    while (node->parent != ancestor) {
        node = node->parent;
    }
    return node;
}

/* A call that is part of a recursion has more state than its time. Probes just read on through the task. */
static bool can_suspend(const tt_tree *tree, const tt_node *shared, int most)
{
    for (const tt_node *node = tree->current; node != shared; node = node->parent) {
        if ((TT_PEEK(node->phase) & (TT_HOSTS_SHADOWS | TT_ENDED_A_LOAN)) || most-- == 0) {
            return false;
        }
    }
    return true;
}

tt_node *tt_move_to(tt_tree *tree, tt_node *target, int64_t *elapsed, int most_suspended, int64_t now)
{
    tt_node *shared = common_ancestor(tree->current, target);
    if (target == tree->current || !can_suspend(tree, shared, most_suspended)) {
        return NULL;
    }
    tt_loan_end(tree, now);
    while (tree->current != shared) {
        elapsed[tree->current->depth - shared->depth - 1] = tt_max(now - TT_PEEK(tree->current->started), 0);
        tt_visit_end(tree, now);
    }
    while (tree->current != target) {
        tt_visit_begin(tree, child_towards(tree->current, target), now);
    }
    tt_loan_begin(tree, now);
    return shared;
}

void tt_move_back(tt_tree *tree, tt_node *target, tt_node *shared, tt_node *left, const int64_t *elapsed,
                  int64_t now)
{
    /* The task may have left regions open, or stopped some that it did not start. */
    tt_node *visited = common_ancestor(tree->current, target);
    if (visited->depth < shared->depth) {
        return;
    }
    tt_loan_end(tree, now);
    tt_stack_unwind_to(tree, visited, shared, now);
    while (tree->current != shared) {
        tt_visit_end(tree, now);
    }
    for (; tree->current != left; elapsed++) {
        tt_node *node = child_towards(tree->current, left);
        tt_visit_begin(tree, node, now - *elapsed);
        add_time(node, -*elapsed, TT_RUNNING);
    }
    tt_loan_begin(tree, now);
}
