#include "record/stack.h"

#include "record/failures.h"
#include "record/readings.h"

#include <ticktree/ticktree.h>

enum {
    FIRST_SHADOWS = 64,
    MAX_SHADOWS = 1 << 20
};

static void set_flags(tt_node *node, uint64_t flags)
{
    TT_SET(node->phase, TT_PEEK(node->phase) | flags);
}

static void clear_flags(tt_node *node, uint64_t flags)
{
    TT_SET(node->phase, TT_PEEK(node->phase) & ~flags);
}

static bool has_name(const tt_node *node, tt_name name)
{
    return node->name_hash == name.hash && tt_node_is_named(node, name.bytes, name.length);
}

/* Ends a running or detached call at `end`. */
static void finish_call(tt_node *node, int64_t end)
{
    uint64_t idle = TT_PEEK(node->phase) & ~(uint64_t)(TT_STATE_MASK | TT_WATCHED);
    tt_node_account(node, end - TT_PEEK(node->started), idle + TT_ONE_CALL);
    tt_node_end_probes(node);
}

static tt_shadow *top_shadow(const tt_tree *tree)
{
    return tree->shadow_count > 0 ? &tree->shadows[tree->shadow_count - 1] : NULL;
}

static bool make_room_for_shadow(tt_tree *tree)
{
    if (tree->shadow_count < tree->shadow_capacity) {
        return true;
    }
    int64_t capacity = tt_max(2 * tree->shadow_capacity, FIRST_SHADOWS);
    tt_shadow *shadows = NULL;
    if (capacity <= MAX_SHADOWS) {
        shadows = tt_try_alloc(&tree->arena, (size_t)capacity * sizeof *shadows, _Alignof(tt_shadow));
    }
    if (!shadows) {
        return false;
    }
    if (tree->shadows) {
        memcpy(shadows, tree->shadows, (size_t)tree->shadow_count * sizeof *shadows);
    }
    tree->shadows = shadows;
    tree->shadow_capacity = capacity;
    return true;
}

static void push_shadow(tt_tree *tree, uint64_t name_hash, tt_node *folded)
{
    tt_shadow *top = top_shadow(tree);
    if (top && top->host == tree->current && top->name_hash == name_hash && top->folded == folded) {
        top->repeats++;
    } else if (make_room_for_shadow(tree)) {
        tree->shadows[tree->shadow_count++] = (tt_shadow){tree->current, folded, name_hash, 1};
        set_flags(tree->current, TT_HOSTS_SHADOWS);
    } else {
        tree->lost_starts++;
    }
}

static void pop_shadow(tt_tree *tree)
{
    tt_node *host = tree->shadows[--tree->shadow_count].host;
    if (tree->shadow_count == 0 || top_shadow(tree)->host != host) {
        clear_flags(host, TT_HOSTS_SHADOWS);
    }
}

void tt_stack_skip(tt_tree *tree, tt_name name)
{
    push_shadow(tree, name.hash, NULL);
}

static tt_node *find_open(const tt_tree *tree, tt_name name)
{
    /* Most names that get here are new, and need no walk: deep stacks stay linear. */
    if (!has_name(tree->current, name) && !tt_tree_named(tree, name)) {
        return NULL;
    }
    for (tt_node *node = tree->current; node != tree->base; node = node->parent) {
        if (has_name(node, name)) {
            return node;
        }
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
    push_shadow(tree, open->name_hash, extra ? open : NULL);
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
    tt_node *open = node || restart == TT_RESTART_NESTS ? NULL : find_open(tree, name);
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
    *tree->guess = node;
    return node;
}

void tt_stack_begin(tt_tree *tree, tt_node *node, unsigned probes, bool watch)
{
    TT_SET(node->entered, true);
    if (probes) {
        tt_node_start_probes(&tree->arena, node, probes);
    }
    tt_stack_enter(tree, node, TT_PEEK(node->phase) | (probes || watch ? TT_WATCHED : 0));
}

static void detach_current(tt_tree *tree, tt_node *closer, int64_t now)
{
    tt_node *node = tree->current;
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
        const tt_shadow *shadow = top_shadow(tree);
        if (shadow->folded) {
            tt_abort_if_strict("no stop for a second start of ", shadow->folded->name,
                               shadow->folded->length);
            TT_ADD(TT_PEEK(shadow->folded->extra)->abandoned_recursions, shadow->repeats);
        } else {
            tree->lost_starts += shadow->repeats;
        }
        pop_shadow(tree);
    }
    while (tree->current != node) {
        tt_abort_if_strict("a region ended with this one still open inside it: ", tree->current->name,
                           tree->current->length);
        detach_current(tree, closer, now);
    }
}

static void stop_shadow(tt_tree *tree, int64_t index, int64_t now)
{
    tt_shadow *shadow = &tree->shadows[index];
    unwind(tree, shadow->host, index + 1, shadow->folded, now);
    if (shadow->folded) {
        TT_ADD(TT_PEEK(shadow->folded->extra)->recursive_stops, 1);
    }
    if (--shadow->repeats == 0) {
        pop_shadow(tree);
    }
}

static void stop_node(tt_tree *tree, tt_node *node, int64_t shadows, int64_t now)
{
    unwind(tree, node, shadows, node, now);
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

int tt_stack_stop(tt_tree *tree, tt_name name, tt_node **stopped)
{
    int64_t now = tt_ticks();
    int64_t shadows = tree->shadow_count;
    *stopped = NULL;
    for (tt_node *node = tree->current;; node = node->parent) {
        for (; shadows > 0 && tree->shadows[shadows - 1].host == node; shadows--) {
            if (tree->shadows[shadows - 1].name_hash == name.hash) {
                stop_shadow(tree, shadows - 1, now);
                return name.length > TICKTREE_MAX_NAME ? TICKTREE_ERROR_LIMIT : TICKTREE_OK;
            }
        }
        if (node == tree->base) {
            break;
        }
        if (has_name(node, name)) {
            stop_node(tree, node, shadows, now);
            *stopped = node;
            return TICKTREE_OK;
        }
    }
    *stopped = find_detached(tree, name);
    if (!*stopped) {
        return count_stray(tree, name);
    }
    stop_detached(tree, *stopped, now);
    return TICKTREE_OK;
}

int tt_stack_add(tt_tree *tree, tt_name name, int64_t ticks, tt_front_end front_end)
{
    int status = TICKTREE_OK;
    /* Under an open node of its name, the call would pass for a recursion, whose time is left out. */
    tt_node *node = find_open(tree, name);
    node = node ? node : tt_tree_child(tree, tree->current, name, &status);
    if (!node) {
        return status;
    }
    if (ticks > INT64_MAX / 2 - TT_PEEK(node->total)) {
        return TICKTREE_ERROR_LIMIT;
    }
    if (tt_node_state(node) == TT_IDLE) {
        TT_SET(node->started, tt_ticks()); /* tells which of a name's nodes has its latest call */
        TT_SET(node->front_end, (uint8_t)front_end);
    }
    TT_SET(node->entered, true);
    tt_node_account(node, ticks, TT_PEEK(node->phase) + TT_ONE_CALL);
    return TICKTREE_OK;
}

void tt_stack_abandon_all(tt_tree *tree)
{
    if (tree->current != tree->base || tree->shadow_count > 0) {
        unwind(tree, tree->base, 0, NULL, tt_ticks());
    }
    for (tt_node *node = tree->root; tree->detached_count > 0; node = TT_PEEK(node->next_created)) {
        if (tt_node_state(node) == TT_DETACHED) {
            tt_stack_abandon(tree, node);
        }
    }
    tree->lost_starts = 0;
}
