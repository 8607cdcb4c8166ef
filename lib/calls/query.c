#include "calls/query.h"

#include "record/baseline.h"
#include "record/clock.h"
#include "record/threads.h"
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

static void add_readings(tt_totals *totals, const tt_readings *readings, const tt_baseline *since)
{
    tt_slot_set measured = readings ? TT_GET(readings->measured) : 0;
    totals->measured |= measured;
    for (; measured; measured &= measured - 1) {
        int slot = __builtin_ctz(measured);
        totals->readings[slot] += tt_reading_since(readings, since, slot);
    }
}

static void add_node(tt_totals *totals, int64_t *latest_start, const tt_node *node, tt_front_end front_end)
{
    const tt_baseline *since = tt_baseline_of(node, front_end);
    tt_tally tally = tt_tally_since(node, front_end);
    const tt_extra *extra = TT_GET(node->extra);
    totals->known |= tt_is_known_to(node, front_end);
    totals->open |= tally.state != TT_IDLE;
    totals->is_open_by_asker |= tally.state != TT_IDLE && TT_PEEK(node->front_end) == front_end;
    totals->calls += tally.calls + (extra ? TT_GET(extra->recursive_stops) - since->recursive_stops : 0);
    if (tally.calls > 0 && tally.started >= *latest_start) {
        *latest_start = tally.started;
        totals->latest = tally.latest;
    }
    if (!lies_under_its_own_name(node)) {
        totals->ticks = tt_sum(totals->ticks, tally.total);
        add_readings(totals, extra ? TT_GET(extra->readings) : NULL, since);
    }
}

/* An MPI call's plain name stands for all of its sites. */
static void add_with_sites(tt_totals *totals, int64_t *latest_start, const tt_node *node,
                           tt_front_end front_end)
{
    add_node(totals, latest_start, node, front_end);
    const tt_extra *extra = tt_without_site(node) == node ? TT_GET(node->extra) : NULL;
    for (const tt_node *site; extra && (site = TT_GET(extra->next_site)); extra = TT_GET(site->extra)) {
        add_node(totals, latest_start, site, front_end);
    }
}

static tt_totals totals_on(const tt_thread *thread, tt_name name, tt_front_end front_end)
{
    tt_totals totals = {0};
    int64_t latest_start = INT64_MIN;
    const tt_tree *tree = &thread->tree;
    if (thread == tt_this_thread) {
        for (const tt_node *node = tt_tree_named(tree, name); node; node = node->same_name) {
            add_with_sites(&totals, &latest_start, node, front_end);
        }
        return totals;
    }
    /* Another thread's tables may be growing under us; its list of nodes is safe. */
    for (const tt_node *node = tree->root; node; node = TT_GET(node->next_created)) {
        if (node->name_hash == name.hash && node->parent != tree->strays &&
            tt_node_is_named(node, name.bytes, name.length)) {
            add_with_sites(&totals, &latest_start, node, front_end);
        }
    }
    return totals;
}

static const tt_thread *thread_numbered(int number)
{
    const tt_thread *thread = tt_first_thread();
    while (thread && thread->number != number) {
        thread = TT_GET(thread->next);
    }
    return thread;
}

tt_totals tt_query(tt_front_end front_end, int thread_number, const char *name, size_t length)
{
    const tt_thread *thread = thread_numbered(thread_number);
    return thread ? totals_on(thread, tt_name_of(name, length), front_end) : (tt_totals){0};
}

int ticktree_query(const char *name, int64_t *calls, double *seconds)
{
    tt_totals all = {0};
    bool has_name = name && *name;
    for (const tt_thread *thread = tt_first_thread(); thread && has_name; thread = TT_GET(thread->next)) {
        tt_totals totals =
            totals_on(thread, tt_name_of(name, strnlen(name, TICKTREE_MAX_NAME + 1)), TT_FRONT_END_NATIVE);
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
    for (const tt_node *node = thread->tree.current; thread->teams > 0 && node != thread->tree.base;
         node = node->parent) {
        depth -= TT_PEEK(node->kind) == TT_KIND_OPENMP;
    }
    for (int64_t i = 0; i < thread->tree.shadow_count; i++) {
        depth += thread->tree.shadows[i].folded ? 0 : thread->tree.shadows[i].repeats;
    }
    return (int)tt_min(depth, INT32_MAX);
}

int tt_thread_numbers_used(void)
{
    int used = 0;
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        used = thread->number + 1;
    }
    return used;
}

tt_paths tt_thread_names(tt_arena *arena, tt_front_end front_end, int thread_number)
{
    const tt_thread *thread = thread_numbered(thread_number);
    tt_paths names = {0};
    for (const tt_node *node = thread ? thread->tree.root : NULL; node; node = TT_GET(node->next_created)) {
        if (tt_is_known_to(node, front_end) && TT_GET(node->kind) != TT_KIND_OPENMP) {
            tt_paths_add(arena, &names, TT_NONE, tt_without_site(node)->name);
        }
    }
    return names;
}
