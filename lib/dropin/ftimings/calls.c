/* start and stop. */
#include "changes.h"
#include "names.h"

#include <errno.h>

void ft_timer_enable(ft_timer *timer, int enabled)
{
    TT_SET(timer->enabled, enabled);
}

static bool lies_under(const tt_node *node, const tt_node *above)
{
    while (node->depth > above->depth) {
        node = node->parent;
    }
    return node == above;
}

/* The node keeps its place among its siblings. */
static void drop_subtree(ft_lane *lane, tt_node *top)
{
    for (tt_node *node = top; node; node = TT_PEEK(node->next_created)) {
        ft_mark *mark = ft_mark_of(lane, node);
        if (mark && lies_under(node, top)) {
            *mark = (ft_mark){.place = node == top ? mark->place : 0};
            tt_instance_forget(lane->tree, node);
        }
    }
}

static void mark_started(ft_timer *timer, ft_lane *lane, tt_node *node, bool replace)
{
    tt_lock_take(&ft_lock);
    ft_mark_add(ft_record_of(timer), lane, node);
    if (replace) {
        drop_subtree(lane, node);
    }
    tt_lock_release(&ft_lock);
}

static void start_in_lane(ft_timer *timer, ft_lane *lane, tt_name name, bool replace)
{
    int status = TICKTREE_OK;
    tt_node *node = tt_stack_prepare(lane->tree, name, TT_RESTART_NESTS, &status);
    if (!node) {
        return;
    }
    if (replace || !TT_PEEK(node->entered)) {
        mark_started(timer, lane, node, replace);
    }
    ft_lane_begin(lane, node, ft_probes_of(timer));
}

static TT_NOINLINE void start_general(ft_timer *timer, const char *bytes, size_t length, bool replace)
{
    int saved_errno = errno;
    ft_lane *lane = ft_lane_for_change(timer);
    if (lane) {
        start_in_lane(timer, lane, ft_name_of(bytes, length), replace);
    }
    errno = saved_errno;
}

void ft_timer_start(ft_timer *timer, const char *name, size_t length)
{
    if (!TT_PEEK(timer->enabled)) {
        return;
    }
    const ft_lane *lane = ft_lane_of(timer);
    length = tt_trimmed_length(name, length);
    if (TT_UNLIKELY(!lane || timer->measures || !tt_instance_start_known(lane->tree, name, length))) {
        start_general(timer, name, length, false);
    }
}

void ft_timer_replace(ft_timer *timer, const char *name, size_t length)
{
    if (TT_PEEK(timer->enabled)) {
        start_general(timer, name, length, true);
    }
}

/* The name to give the core: the caller's, unless it is unknown and only differs late from the current. */
static tt_name name_to_stop(const tt_tree *tree, tt_name name)
{
    const tt_node *current = tree->current;
    if (current == tree->root || !ft_names_begin_alike(tt_node_name(current), name)) {
        return name;
    }
    for (const tt_node *node = tt_tree_named(tree, name); node; node = node->same_name) {
        if (tt_node_state(node) != TT_IDLE) {
            return name;
        }
    }
    return tt_node_name(current);
}

static void stop_in_tree(tt_tree *tree, tt_name name)
{
    int64_t known_nodes = TT_PEEK(tree->node_count);
    tt_node *stopped = NULL;
    int status = tt_stack_stop(tree, name, &stopped);
    /* The core counts a stray name in a node of its own, so a new node means a new mistake. */
    if (status == TICKTREE_ERROR_UNBALANCED && TT_PEEK(tree->node_count) > known_nodes) {
        tt_say("ftimings: the stop of \"%.*s\" is ignored, as it is not running; the current entry is \"%s\"",
               (int)name.length, name.bytes, tree->current == tree->root ? "[Root]" : tree->current->name);
    }
}

static TT_NOINLINE void stop_general(ft_timer *timer, const char *bytes, size_t length)
{
    int saved_errno = errno;
    const ft_lane *lane = ft_lane_for_change(timer);
    if (lane) {
        stop_in_tree(lane->tree, name_to_stop(lane->tree, ft_name_of(bytes, length)));
    }
    errno = saved_errno;
}

void ft_timer_stop(ft_timer *timer, const char *name, size_t length)
{
    if (!TT_PEEK(timer->enabled)) {
        return;
    }
    const ft_lane *lane = ft_lane_of(timer);
    length = tt_trimmed_length(name, length);
    if (TT_UNLIKELY(!lane || !tt_instance_stop_current(lane->tree, name, length))) {
        stop_general(timer, name, length);
    }
}

void ft_timer_stop_innermost(ft_timer *timer)
{
    static const char root[] = "[Root]";
    if (!TT_PEEK(timer->enabled)) {
        return;
    }
    const ft_lane *lane = ft_lane_of(timer);
    tt_tree *tree = lane ? lane->tree : NULL;
    if (tree && TT_UNLIKELY(TT_PEEK(tree->current->phase) & TT_HOSTS_SHADOWS)) {
        /* A start past one of the limits, of which only the hash is known. */
        stop_in_tree(tree, (tt_name){"", 0, tree->shadows[tree->shadow_count - 1].name_hash});
    } else if (!tree || tree->current == tree->root) {
        stop_general(timer, root, sizeof root - 1);
    } else if (!tt_instance_stop_current(tree, tree->current->name, tree->current->length)) {
        stop_in_tree(tree, tt_node_name(tree->current));
    }
}
