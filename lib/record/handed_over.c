#include "record/handed_over.h"

#include "record/failures.h"
#include "record/steps.h"

#include <ticktree/ticktree.h>

/* A call that is longer than the parent's so far was not spent there. */
static void mark_handed_over(tt_extra *extra, const tt_node *parent, int64_t ticks)
{
    TT_ADD(extra->handed_over, ticks);
    if (tt_node_state(parent) == TT_RUNNING && ticks <= tt_ticks() - TT_PEEK(parent->started)) {
        TT_ADD(extra->handed_over_inside, ticks);
    }
}

static int add_call(tt_tree *tree, tt_node *node, int64_t ticks, tt_front_end front_end)
{
    if (ticks > INT64_MAX / 2 - TT_PEEK(node->total)) {
        return TICKTREE_ERROR_LIMIT;
    }
    tt_extra *extra = tt_node_extra(&tree->arena, node);
    if (!extra) {
        return tt_fail(TT_FAILURE_MEMORY);
    }
    mark_handed_over(extra, node->parent, ticks);
    if (TT_PEEK(node->phase) & TT_DORMANT) {
        tt_steps_wake(node);
    }
    if (tt_node_state(node) == TT_IDLE) {
        TT_SET(node->started, tt_ticks()); /* tells which of a name's nodes has its latest call */
        TT_SET(node->front_end, (uint8_t)front_end);
    }
    TT_SET(node->entered, true);
    tt_node_account(node, ticks, TT_PEEK(node->phase) + TT_ONE_CALL);
    return TICKTREE_OK;
}

static bool has_calls_anywhere(const tt_tree *tree, tt_name name)
{
    const tt_node *node = tt_tree_named(tree, name);
    while (node && tt_node_tally(node).calls == 0) {
        node = node->same_name;
    }
    return node != NULL;
}

/* A drop-in sees no time in a path without calls, so the name's total would lack it. */
static bool needs_a_call(const tt_tree *tree, const tt_node *node, tt_name name)
{
    tt_tally tally = tt_node_tally(node);
    return tally.calls == 0 && tally.state == TT_IDLE && has_calls_anywhere(tree, name);
}

/* Adds the time as one call, and then divides that, or joins it to the latest. */
static int add_equal_calls(tt_tree *tree, tt_node *node, int64_t ticks, int calls, tt_front_end front_end)
{
    tt_tally before = tt_node_tally(node);
    int64_t each = calls > 0 ? ticks / calls : before.latest + ticks;
    int64_t shortest = TT_PEEK(node->shortest);
    if (calls > 0 || before.calls > 0) {
        shortest = calls == 0 && before.calls == 1 ? each : tt_min(shortest, each);
    }
    int status = add_call(tree, node, ticks, front_end);
    if (status == TICKTREE_OK) {
        TT_SET(node->shortest, shortest);
        TT_SET(node->longest, tt_max(before.longest, each));
        TT_SET(node->latest, each);
        TT_SET(node->squares,
               before.squares + (double)ticks * (double)(calls > 0 ? each : each + before.latest));
        TT_SET(node->phase, TT_PEEK(node->phase) + (uint64_t)calls * TT_ONE_CALL - TT_ONE_CALL);
    }
    return status;
}

int tt_hand_over(tt_tree *tree, tt_name name, int64_t ticks, int calls, tt_front_end front_end)
{
    int status = TICKTREE_OK;
    /* Under an open node of its name, the call would pass for a recursion, whose time is left out. */
    tt_node *node = tt_stack_find_open(tree, name);
    node = node ? node : tt_tree_child(tree, tree->current, name, &status);
    if (!node) {
        return status;
    }
    bool is_one_call = calls == 1 || (calls == 0 && needs_a_call(tree, node, name));
    return is_one_call ? add_call(tree, node, ticks, front_end)
                       : add_equal_calls(tree, node, ticks, calls, front_end);
}
