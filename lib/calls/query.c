#include "calls/query.h"

#include "calls/calls.h"
#include "calls/mpi_calls.h"
#include "record/capture.h"
#include "record/failures.h"
#include "record/instances.h"
#include "record/steps.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

static bool lies_under_its_own_name(const tt_node *node)
{
    for (const tt_node *above = node->parent; above; above = above->parent) {
        if (above->name_hash == node->name_hash && TT_GET(above->entered)) {
            return true;
        }
    }
    return false;
}

static void add_readings(tt_totals *totals, const tt_readings *readings)
{
    tt_slot_set measured = readings ? TT_GET(readings->measured) : 0;
    totals->measured |= measured;
    for (; measured; measured &= measured - 1) {
        int slot = __builtin_ctz(measured);
        totals->readings[slot] += TT_GET(readings->slots[slot].total);
    }
}

static void add_node(tt_totals *totals, int64_t *latest_start, const tt_node *node)
{
    tt_tally tally = tt_node_tally(node);
    const tt_extra *extra = TT_GET(node->extra);
    totals->known |= TT_GET(node->entered);
    totals->open |= tally.state != TT_IDLE;
    totals->calls += tally.calls + (extra ? TT_GET(extra->recursive_stops) : 0);
    if (tally.calls > 0 && tally.started >= *latest_start) {
        *latest_start = tally.started;
        totals->latest = tally.latest;
    }
    if (!lies_under_its_own_name(node)) {
        totals->ticks = tt_sum(totals->ticks, tally.total);
        add_readings(totals, extra ? TT_GET(extra->readings) : NULL);
    }
}

static tt_totals totals_on(const tt_thread *thread, tt_name name)
{
    tt_totals totals = {0};
    int64_t latest_start = INT64_MIN;
    const tt_tree *tree = &thread->tree;
    if (thread == tt_this_thread) {
        for (const tt_node *node = tt_tree_named(tree, name); node; node = node->same_name) {
            add_node(&totals, &latest_start, node);
        }
        return totals;
    }
    /* Another thread's tables may be growing under us; its list of nodes is safe. */
    for (const tt_node *node = tree->root; node; node = TT_GET(node->next_created)) {
        if (node->name_hash == name.hash && node->parent != tree->strays &&
            tt_node_is_named(node, name.bytes, name.length)) {
            add_node(&totals, &latest_start, node);
        }
    }
    return totals;
}

tt_totals tt_query(int thread_number, const char *name, size_t length)
{
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        if (thread->number == thread_number) {
            return totals_on(thread, tt_name_of(name, length));
        }
    }
    return (tt_totals){0};
}

int ticktree_query(const char *name, int64_t *calls, double *seconds)
{
    tt_totals all = {0};
    bool has_name = name && *name;
    for (const tt_thread *thread = tt_first_thread(); thread && has_name; thread = TT_GET(thread->next)) {
        tt_totals totals = totals_on(thread, tt_name_of(name, strnlen(name, TICKTREE_MAX_NAME + 1)));
        all.known |= totals.known;
        all.calls += totals.calls;
        all.ticks = tt_max(all.ticks, totals.ticks);
    }
    if (calls) {
        *calls = all.calls;
    }
    if (seconds) {
        *seconds = all.known ? tt_ticks_to_seconds(all.ticks) : 0;
    }
    if (!has_name) {
        return TICKTREE_ERROR_ARGUMENT;
    }
    return all.known ? TICKTREE_OK : TICKTREE_ERROR_NOT_FOUND;
}

int tt_my_thread_number(void)
{
    const tt_thread *thread = tt_ensure_started() ? tt_thread_adopt() : NULL;
    return thread ? thread->number : -1;
}

int tt_my_depth(void)
{
    const tt_thread *thread = tt_thread_if_known();
    if (!thread) {
        return 0;
    }
    int64_t depth = thread->tree.current->depth - thread->tree.base->depth;
    for (int64_t i = 0; i < thread->tree.shadow_count; i++) {
        depth += thread->tree.shadows[i].folded ? 0 : thread->tree.shadows[i].repeats;
    }
    return (int)tt_min(depth, INT32_MAX);
}

void tt_reset(const char *name, size_t length, bool close)
{
    if (!tt_ensure_started()) {
        return;
    }
    int64_t now = tt_ticks();
    for (tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        if (close) {
            tt_thread_close_regions(thread);
            TT_SET(tt_serial.node, NULL);
        }
        for (tt_node *node = thread->tree.root; node; node = TT_GET(node->next_created)) {
            if (!name || tt_node_is_named(node, name, length)) {
                tt_node_clear(node, now);
            }
        }
    }
    if (!name) {
        tt_instances_reset();
        tt_steps_reset();
        tt_mpi_calls_reset();
        tt_failures_reset();
        tt_capture_set_origin();
    }
}

int ticktree_reset(void)
{
    tt_reset(NULL, 0, false);
    return TICKTREE_OK;
}
