#include "record/stack.h"

#include "record/failures.h"
#include "record/readings.h"
#include "record/shadows.h"
#include "record/steps.h"

#include <ticktree/ticktree.h>

static void set_flags(tt_node *node, uint64_t flags)
{
    TT_SET(node->phase, TT_PEEK(node->phase) | flags);
}

static bool has_name(const tt_node *node, tt_name name)
{
    return node->name_hash == name.hash && tt_node_is_named(node, name.bytes, name.length);
}

/* Ends a running or detached call at `end`. */
static void finish_call(tt_node *node, int64_t end)
{
    uint64_t idle = TT_PEEK(node->phase) & ~(uint64_t)(TT_STATE_MASK | TT_WATCHED | TT_ENDED_A_LOAN);
    tt_node_account(node, end - TT_PEEK(node->started), idle + TT_ONE_CALL);
    tt_node_end_probes(node);
}

void tt_stack_skip(tt_tree *tree, tt_name name)
{
    tt_shadow_push(tree, name.hash, NULL);
}

/* It walks the stack and the name's nodes in step, and so takes as long as the shorter. */
tt_node *tt_stack_find_open(const tt_tree *tree, tt_name name)
{
    if (tree->current != tree->base && has_name(tree->current, name)) {
        return tree->current;
    }
    tt_node *namesake = tt_tree_named(tree, name);
    for (tt_node *node = tree->current; namesake && node != tree->base; node = node->parent) {
        if (tt_node_state(namesake) == TT_RUNNING) {
            return namesake;
        }
        if (has_name(node, name)) {
            return node;
        }
        namesake = namesake->same_name;
    }
    return NULL;
}

/* Of several, the one that left the stack last. */
static tt_node *find_detached(const tt_tree *tree, tt_name name)
{
    tt_node *found = NULL;
    tt_node *node = tree->detached_count > 0 ? tt_tree_named(tree, name) : NULL;
    for (; node; node = node->same_name) {
        if (tt_node_state(node) == TT_DETACHED &&
            (!found || TT_PEEK(node->started) > TT_PEEK(found->started))) {
            found = node;
        }
    }
    return found;
}

void tt_stack_abandon(tt_tree *tree, tt_node *node)
{
    tt_extra *extra = TT_PEEK(node->extra);
    finish_call(node, TT_PEEK(extra->detached_at));
    TT_ADD(extra->abandoned, 1);
    tree->detached_count--;
}

static void stop_detached(tt_tree *tree, tt_node *node, int64_t now)
{
    tt_extra *extra = TT_PEEK(node->extra);
    tt_node_update_probes(node);
    finish_call(node, now);
    TT_ADD(extra->outside, tt_max(now - TT_PEEK(extra->detached_at), 0));
    TT_ADD(extra->overlaps, 1);
    tree->detached_count--;
}

static int fold(tt_tree *tree, tt_node *open)
{
    tt_extra *extra = tt_node_extra(&tree->arena, open);
    bool changes_routine = TT_PEEK(tree->borrower) || open != tree->current;
    int64_t now = changes_routine ? tt_ticks() : 0;
    tt_loan_end(tree, now);
    tt_shadow_push(tree, open->name_hash, extra ? open : NULL);
    tt_loan_begin(tree, now);
    if (!extra) {
        return tt_fail(TT_FAILURE_MEMORY);
    }
    TT_ADD(extra->recursive_starts, 1);
    return TICKTREE_OK;
}

tt_node *tt_stack_prepare(tt_tree *tree, tt_name name, tt_restart restart, int *status)
{
    *status = TICKTREE_OK;
    tt_node *node = *tree->guess;
    if (!has_name(node, name)) {
        node = tt_tree_find(tree, tree->current, name);
    }
    tt_node *open = node || restart == TT_RESTART_NESTS ? NULL : tt_stack_find_open(tree, name);
    if (restart == TT_RESTART_IS_REFUSED && (open || find_detached(tree, name))) {
        *status = TICKTREE_ERROR_STATE;
        return NULL;
    }
    if (open) {
        *status = fold(tree, open);
        return NULL;
    }
    if (!node) {
        node = tt_tree_child(tree, tree->current, name, status);
    }
    if (!node) {
        tt_stack_skip(tree, name);
        return NULL;
    }
    if (tt_node_state(node) == TT_DETACHED) {
        tt_stack_abandon(tree, node);
    }
    if (TT_PEEK(node->phase) & TT_DORMANT) {
        tt_steps_wake(node);
    }
    *tree->guess = node;
    return node;
}

void tt_stack_begin(tt_tree *tree, tt_node *node, unsigned probes, bool watch)
{
    TT_SET(node->entered, true);
    if (probes) {
        tt_node_start_probes(&tree->arena, node, probes);
    }
    uint64_t flags = (probes || watch ? TT_WATCHED : 0) | (TT_PEEK(tree->borrower) ? TT_ENDED_A_LOAN : 0);
    tt_stack_enter(tree, node, TT_PEEK(node->phase) | flags);
    tt_loan_end(tree, TT_PEEK(node->started));
}

static void detach_current(tt_tree *tree, tt_node *closer, int64_t now)
{
    tt_node *node = tree->current;
    tt_stack_trace(tree, node, now);
    tt_node_update_probes(node);
    tt_extra *extra = tt_node_extra(&tree->arena, node);
    if (extra) {
        TT_SET(extra->detached_at, now);
        TT_SET(extra->closed_by, closer);
        set_flags(node, TT_DETACHED);
        tree->detached_count++;
    } else {
        finish_call(node, now);
        tree->lost_starts++;
    }
    tree->current = node->parent;
    tree->guess = &node->guess_next;
}

/* Takes off the stack all that lies above `node`, and all but the first `shadows` shadows. */
static void unwind(tt_tree *tree, tt_node *node, int64_t shadows, tt_node *closer, int64_t now)
{
    while (tree->shadow_count > shadows) {
        const tt_shadow *shadow = tt_top_shadow(tree);
        if (shadow->folded) {
            tt_abort_if_strict("no stop for a second start of ", shadow->folded->name,
                               shadow->folded->length);
            TT_ADD(TT_PEEK(shadow->folded->extra)->abandoned_recursions, shadow->repeats);
        } else {
            tree->lost_starts += shadow->repeats;
        }
        tt_shadow_pop(tree);
    }
    while (tree->current != node) {
        tt_abort_if_strict("a region ended with this one still open inside it: ", tree->current->name,
                           tree->current->length);
        detach_current(tree, closer, now);
    }
}

void tt_stack_unwind_to(tt_tree *tree, tt_node *node, const tt_node *last_host, int64_t now)
{
    int64_t shadows = tree->shadow_count;
    while (shadows > 0 && tree->shadows[shadows - 1].host->depth > last_host->depth) {
        shadows--;
    }
    unwind(tree, node, shadows, NULL, now);
}

static void stop_shadow(tt_tree *tree, int64_t index, int64_t now)
{
    tt_shadow *shadow = &tree->shadows[index];
    unwind(tree, shadow->host, index + 1, shadow->folded, now);
    if (shadow->folded) {
        TT_ADD(TT_PEEK(shadow->folded->extra)->recursive_stops, 1);
    }
    if (--shadow->repeats == 0) {
        tt_shadow_pop(tree);
    }
}

static void stop_node(tt_tree *tree, tt_node *node, int64_t shadows, int64_t now)
{
    unwind(tree, node, shadows, node, now);
    tt_stack_trace(tree, node, now);
    tt_node_update_probes(node);
    finish_call(node, now);
    tree->current = node->parent;
    tree->guess = &node->guess_next;
}

static int count_stray(tt_tree *tree, tt_name name)
{
    if (tree->lost_starts > 0) {
        tree->lost_starts--;
        return TICKTREE_OK;
    }
    tt_abort_if_strict("a stop without a start: ", name.bytes, name.length);
    int status = TICKTREE_OK;
    tt_node *stray = tt_tree_child(tree, tree->strays, name, &status);
    if (stray) {
        TT_ADD(stray->phase, TT_ONE_CALL);
    }
    return TICKTREE_ERROR_UNBALANCED;
}

/* For a name that is on the stack. All that the search passes is unwound, so it is never passed again. */
static int stop_open(tt_tree *tree, tt_name name, int64_t now, tt_node **stopped)
{
    int64_t shadows = tree->shadow_count;
    for (tt_node *node = tree->current;; node = node->parent) {
        for (; shadows > 0 && tree->shadows[shadows - 1].host == node; shadows--) {
            if (tree->shadows[shadows - 1].name_hash == name.hash) {
                stop_shadow(tree, shadows - 1, now);
                return name.length > TICKTREE_MAX_NAME ? TICKTREE_ERROR_LIMIT : TICKTREE_OK;
            }
        }
        if (node != tree->base && has_name(node, name)) {
            stop_node(tree, node, shadows, now);
            *stopped = node;
            return TICKTREE_OK;
        }
    }
}

int tt_stack_stop(tt_tree *tree, tt_name name, tt_node **stopped)
{
    int64_t now = tt_time_of_stop(tree->current);
    *stopped = NULL;
    if (tt_has_shadow(tree, name.hash) || tt_stack_find_open(tree, name)) {
        tt_loan_end(tree, now);
        int status = stop_open(tree, name, now, stopped);
        tt_loan_begin(tree, now);
        return status;
    }
    *stopped = find_detached(tree, name);
    if (!*stopped) {
        return count_stray(tree, name);
    }
    stop_detached(tree, *stopped, now);
    return TICKTREE_OK;
}

void tt_stack_abandon_all(tt_tree *tree)
{
    if (tree->current != tree->base || tree->shadow_count > 0) {
        int64_t now = tt_ticks();
        tt_loan_end(tree, now);
        unwind(tree, tree->base, 0, NULL, now);
    }
    for (tt_node *node = tree->root; tree->detached_count > 0; node = TT_PEEK(node->next_created)) {
        if (tt_node_state(node) == TT_DETACHED) {
            tt_stack_abandon(tree, node);
        }
    }
    tree->lost_starts = 0;
}
