/* The two halves of TICKTREE_SCOPE. The name may be gone by the block's end, so its hash stands for it. */
#include "calls/calls.h"
#include "calls/guesses.h"
#include "calls/left_out.h"

#include <ticktree/ticktree.h>

enum {
    NO_SCOPE = 0
};

static TT_NOINLINE uint64_t open_unguessed(const char *name)
{
    size_t length = name ? strnlen(name, TICKTREE_MAX_NAME + 1) : 0;
    tt_start(name, length, (tt_rules){0});
    return length > 0 ? tt_hash_bytes(name, length) : NO_SCOPE;
}

uint64_t ticktree_scope_open_(const char *name)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    if (!tt_is_surely_named(node, name) || TT_UNLIKELY(node->length == 0)) {
        return open_unguessed(name);
    }
    tt_start_guess(thread, node, (tt_rules){0});
    return node->name_hash;
}

static TT_NOINLINE void close_general(uint64_t scope)
{
    tt_thread *thread = tt_thread_if_known();
    if (scope == NO_SCOPE || !thread || (TT_PEEK(tt_detours.reasons) & TT_DETOUR_OFF)) {
        return;
    }
    tt_tree *tree = &thread->tree;
    const tt_node *named = tree->current->name_hash == scope ? tree->current : tt_tree_hashed(tree, scope);
    if (named) {
        tt_stop(named->name, named->length);
        return;
    }
    tt_name hashed = {"", 0, scope};
    bool is_done = tt_may_leave_out() && tt_stop_left_out(thread, hashed);
    if (!is_done && (tree->shadow_count > 0 || tree->lost_starts > 0)) {
        /* The start was not recorded, and left only a shadow. */
        tt_node *stopped = NULL;
        tt_stack_stop(tree, hashed, &stopped);
        if (thread->in_parallel) {
            tt_withdraw_stopped_serial_nodes();
        }
    }
}

void ticktree_scope_close_(uint64_t scope)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    if (tt_is_plainly(node, TT_RUNNING) && TT_LIKELY(node->name_hash == scope)) {
        tt_stop_fast(thread, node);
    } else {
        close_general(scope);
    }
}
