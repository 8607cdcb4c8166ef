/* Reading an instance's entries, and dropping some. */
#include "calls/instance_state.h"

#include "record/clock.h"
#include "record/stack.h"

tt_name tt_instance_innermost(const tt_instance *instance)
{
    return tt_node_name(instance->tree.current);
}

bool tt_instance_is_open(const tt_instance *instance, tt_name name)
{
    const tt_node *node = tt_tree_named(&instance->tree, name);
    while (node && tt_node_state(node) == TT_IDLE) {
        node = node->same_name;
    }
    return node != NULL;
}

static void describe(const tt_node *node, int64_t now, tt_entry *entry)
{
    tt_tally tally = tt_node_tally(node);
    entry->number = node->index;
    entry->parent = node->parent->index;
    entry->name = tt_node_name(node);
    entry->running = tally.state == TT_RUNNING;
    entry->calls = tally.calls + (tally.state == TT_DETACHED);
    entry->ticks = tt_max(tally.total, 0) + tt_unstopped_ticks(node, &tally, now);
    entry->measured = 0;
}

static void add_readings(const tt_node *node, const tt_moment *now, tt_entry *entry)
{
    const tt_extra *extra = TT_GET(node->extra);
    const tt_readings *readings = extra ? TT_GET(extra->readings) : NULL;
    if (!readings) {
        return;
    }
    tt_slot_set running = now->slots && entry->running ? now->slots & readings->started : 0;
    entry->measured = TT_GET(readings->measured) | running;
    for (int slot = 0; slot < readings->capacity; slot++) {
        int64_t so_far = running & (1U << slot) ? now->readings[slot] - readings->slots[slot].at_start : 0;
        entry->readings[slot] = TT_GET(readings->slots[slot].total) + so_far;
    }
}

void tt_instance_visit(const tt_instance *instance, const tt_moment *now,
                       void (*visit)(const tt_entry *, void *), void *context)
{
    for (const tt_node *node = instance->tree.root; node; node = TT_GET(node->next_created)) {
        if (TT_GET(node->entered)) {
            tt_entry entry;
            describe(node, now->ticks, &entry);
            add_readings(node, now, &entry);
            visit(&entry, context);
        }
    }
}

bool tt_instance_find(const tt_instance *instance, const tt_name *path, int count, tt_entry *entry)
{
    const tt_node *node = instance->tree.root;
    for (int i = 0; node && i < count; i++) {
        node = tt_tree_find(&instance->tree, node, path[i]);
    }
    if (!node || !TT_PEEK(node->entered)) {
        return false;
    }
    describe(node, tt_ticks(), entry);
    return true;
}

static bool lies_under(const tt_node *node, const tt_node *above)
{
    while (node->depth > above->depth) {
        node = node->parent;
    }
    return node == above;
}

int64_t tt_instance_clear(tt_instance *instance, tt_name name)
{
    tt_tree *tree = &instance->tree;
    tt_node *top = tt_tree_find(tree, tree->current, name);
    if (!top || !TT_PEEK(top->entered)) {
        return TT_NONE;
    }
    for (tt_node *node = top; node; node = TT_PEEK(node->next_created)) {
        if (!TT_PEEK(node->entered) || !lies_under(node, top)) {
            continue;
        }
        if (tt_node_state(node) == TT_DETACHED) {
            tt_stack_abandon(tree, node);
        }
        tt_node_clear(node, 0);
        /* Only the general path makes an entry anew, so no guess may lead to one that was dropped. */
        TT_SET(node->entered, node == top);
        node->guess_child = &tt_no_node;
        node->guess_next = &tt_no_node;
    }
    return top->index;
}
