#include "calls/instance_calls.h"

#include "calls/calls.h"
#include "record/cost.h"
#include "record/instances.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

enum {
    INSTANCE_DETOURS = TT_DETOUR_PROBES | TT_DETOUR_AWAITS_MPI
};

tt_tree *tt_instance_create(void)
{
    bool is_reported = tt_ensure_started();
    if (is_reported) {
        tt_runtime_poll();
    }
    return tt_instance_make(is_reported);
}

static TT_NOINLINE bool start_unguessed(tt_tree *tree, const char *bytes, size_t length)
{
    if (length > TICKTREE_MAX_NAME) {
        return false;
    }
    tt_node *node = tt_tree_find(tree, tree->current, tt_name_of(bytes, length));
    if (!node || !tt_is_plainly(node, TT_IDLE) || !TT_PEEK(node->entered)) {
        return false;
    }
    *tree->guess = node;
    tt_stack_enter(tree, node, TT_PEEK(node->phase));
    return true;
}

bool tt_instance_start_known(tt_tree *tree, const char *bytes, size_t length)
{
    if (TT_UNLIKELY(TT_PEEK(tt_detours.reasons) & INSTANCE_DETOURS)) {
        return false;
    }
    tt_node *node = *tree->guess;
    if (tt_is_plainly(node, TT_IDLE) && TT_LIKELY(tt_node_is_named(node, bytes, length))) {
        tt_stack_enter(tree, node, TT_PEEK(node->phase));
        return true;
    }
    return start_unguessed(tree, bytes, length);
}

bool tt_instance_stop_current(tt_tree *tree, const char *bytes, size_t length)
{
    tt_node *node = tree->current;
    if (tt_is_plainly(node, TT_RUNNING) && TT_LIKELY(tt_node_is_named(node, bytes, length))) {
        tt_stack_leave(tree, node, TT_PEEK(node->phase), tt_ticks());
        return true;
    }
    return false;
}

void tt_instance_begin(tt_tree *tree, tt_node *node, unsigned probes)
{
    unsigned detours = TT_PEEK(tt_detours.reasons);
    if (!(detours & TT_DETOUR_OFF)) {
        tt_runtime_poll();
        probes |= detours & TT_DETOUR_PROBES;
    }
    if (probes) {
        tt_cost_learn_probes(probes);
    }
    tt_stack_begin(tree, node, probes, false);
}

tt_node *tt_instance_child(tt_tree *tree, tt_node *parent, tt_name name)
{
    int status = TICKTREE_OK;
    return tt_tree_child(tree, parent, name, &status);
}

void tt_instance_forget(tt_tree *tree, tt_node *node)
{
    if (tt_node_state(node) == TT_DETACHED) {
        TT_SET(node->phase, TT_IDLE);
        tree->detached_count--;
    }
    tt_node_clear(node, 0);
    TT_SET(node->entered, false);
    node->guess_child = &tt_no_node;
    node->guess_next = &tt_no_node;
}
