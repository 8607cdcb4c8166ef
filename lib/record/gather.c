#include "record/gather.h"

#include "base/text.h"
#include "record/baseline.h"
#include "record/clock.h"
#include "record/pauses.h"
#include "record/shadows.h"
#include "record/steps.h"

enum {
    NODES_AHEAD = 8, /* that are fetched from memory while one is read */
    USUAL_NODE_SIZE = 3 * TT_CACHE_LINE
};

/* A node as it was read, once. */
typedef struct tt_seen_node {
    const tt_node *node;
    tt_tally tally;
    int64_t unstopped;
    tt_paused paused;
    int64_t borrowed;           /* in a loan that still lasts */
    int64_t in_children;        /* timed */
    int64_t handed_to_children; /* and perhaps spent here */
    bool has_row;
    bool is_needed;   /* it or something under it has a row */
    bool is_left_out; /* its children count as its parent's */
} seen_node;

static tt_thread_profile *last_thread(const tt_gatherer *gatherer)
{
    return &gatherer->profile->threads.items[gatherer->profile->threads.count - 1];
}

tt_thread_profile *tt_gather_thread(tt_gatherer *gatherer, int64_t number)
{
    gatherer->may_repeat |= gatherer->is_for_drop_in;
    if (gatherer->profile->threads.count > 0) {
        gatherer->may_repeat = true;
        TT_EACH (const tt_row, row, last_thread(gatherer)->rows) {
            gatherer->row_of.items[row->region] = 0;
        }
    }
    tt_thread_profile *thread = TT_PUSH(gatherer->arena, &gatherer->profile->threads);
    thread->number = number;
    thread->place = (tt_place){TT_NONE, TT_NONE, TT_NONE, TT_NONE, ""};
    return thread;
}

/* The index that a region has, or that it gets if it is new. */
static int64_t look_up_region(tt_gatherer *gatherer, tt_region region)
{
    tt_paths *paths = &gatherer->paths;
    TT_RESERVE(gatherer->arena, &paths->list, gatherer->profile->regions.capacity);
    while (paths->list.count < gatherer->profile->regions.count) {
        const tt_region *earlier = &gatherer->profile->regions.items[paths->list.count];
        tt_paths_append(gatherer->arena, paths, earlier->parent, earlier->name);
    }
    return tt_paths_add(gatherer->arena, paths, region.parent, region.name);
}

/* One tree's paths differ, unless a name had to be mended or is a file call's, which is in no hash table. */
static int64_t add_region(tt_gatherer *gatherer, const tt_node *node, int64_t parent)
{
    tt_arena *arena = gatherer->arena;
    tt_profile *profile = gatherer->profile;
    const tt_node *named = gatherer->is_for_drop_in ? tt_without_site(node) : node;
    tt_region region = {named->name, parent, TT_GET(node->kind)};
    if (!tt_is_plain(named->name, named->length)) {
        region.name = tt_valid_utf8(arena, named->name);
    }
    gatherer->may_repeat |= region.name != named->name || tt_is_file_call(region.kind);
    int64_t index = gatherer->may_repeat ? look_up_region(gatherer, region) : profile->regions.count;
    if (index == profile->regions.count) {
        if (region.name == named->name) { /* side by side, names are far quicker to go through */
            region.name = tt_copy(arena, named->name, named->length + 1, 1);
        }
        *TT_PUSH(arena, &profile->regions) = region;
        *TT_PUSH(arena, &gatherer->row_of) = 0;
    }
    profile->regions.items[index].kind = tt_kind_of_both(profile->regions.items[index].kind, region.kind);
    return index;
}

/* A thread has one row for each region, so its last may have to join an earlier one. */
static void settle_last_row(tt_gatherer *gatherer)
{
    tt_thread_profile *thread = last_thread(gatherer);
    tt_row *last = &thread->rows.items[thread->rows.count - 1];
    int64_t *known = &gatherer->row_of.items[last->region];
    if (*known) {
        tt_row_add(gatherer->arena, &thread->rows.items[*known - 1], last);
        *last = (tt_row){0};
        thread->rows.count--;
    } else {
        *known = thread->rows.count;
    }
}

static void add_note(const tt_gatherer *gatherer, tt_note note)
{
    if (note.count > 0) {
        tt_arena *arena = gatherer->arena;
        note.subject = tt_copy_text(arena, tt_valid_utf8(arena, note.subject));
        note.detail = tt_copy_text(arena, tt_valid_utf8(arena, note.detail));
        *TT_PUSH(arena, &gatherer->profile->notes) = note;
    }
}

static void add_readings(tt_arena *arena, tt_row *row, const tt_readings *readings, const tt_baseline *since)
{
    tt_slot_set measured = readings ? TT_GET(readings->measured) : 0;
    TT_RESERVE(arena, &row->readings, __builtin_popcount(measured));
    for (; measured; measured &= measured - 1) {
        int slot = __builtin_ctz(measured);
        *TT_PUSH(arena, &row->readings) =
            (tt_reading){tt_slot_name(slot), tt_reading_since(readings, since, slot)};
    }
}

static void add_extra(const tt_gatherer *gatherer, tt_row *row, const tt_node *node, const tt_extra *extra)
{
    const tt_baseline *since = tt_baseline_of(node, gatherer->front_end);
    int64_t abandoned = TT_GET(extra->abandoned) - since->abandoned;
    int64_t recursive_stops = TT_GET(extra->recursive_stops) - since->recursive_stops;
    int64_t abandoned_recursions = TT_GET(extra->abandoned_recursions) - since->abandoned_recursions;
    row->recursive = recursive_stops + abandoned_recursions;
    row->calls += row->recursive;
    row->starts += tt_max(TT_GET(extra->recursive_starts) - since->recursive_starts, row->recursive);
    row->stops = tt_max(row->stops - abandoned, 0) + recursive_stops;
    row->bytes = tt_max(TT_GET(extra->bytes) - since->bytes, 0); /* a receive may end after a reset */
    row->handed_over = tt_min(tt_ticks_to_ns(TT_GET(extra->handed_over)), row->wall);
    row->barrier = tt_ticks_to_ns(TT_GET(extra->lost[TT_LOST_AT_BARRIER]));
    row->lock = tt_ticks_to_ns(TT_GET(extra->lost[TT_LOST_AT_LOCK]));
    row->runtime = tt_ticks_to_ns(TT_GET(extra->lost[TT_LOST_IN_RUNTIME]));
    row->team = tt_ticks_to_ns(TT_GET(extra->team_ticks)) + TT_GET(extra->team_size) * row->unstopped;
    add_readings(gatherer->arena, row, TT_GET(extra->readings), since);

    const tt_node *closer = TT_GET(extra->closed_by);
    tt_note note = {TT_NOTE_NEVER_STOPPED, node->name, closer ? closer->name : "", row->region,
                    abandoned + abandoned_recursions + row->pending};
    add_note(gatherer, note);
    note.kind = TT_NOTE_OVERLAP;
    note.count = TT_GET(extra->overlaps) - since->overlaps;
    add_note(gatherer, note);
}

static int64_t own_borrowings(const seen_node *seen)
{
    const tt_extra *extra = TT_GET(seen->node->extra);
    return seen->borrowed + (extra ? TT_GET(extra->borrowed) : 0);
}

/* Handed-over calls that fit one by one, but not all together, were made somewhere else. */
static int64_t self_ticks(const seen_node *seen, int64_t ticks)
{
    int64_t self = tt_max(ticks - seen->in_children + own_borrowings(seen), 0);
    return seen->handed_to_children <= self ? self - seen->handed_to_children : self;
}

/* In place, since copying a row takes as long as filling it. */
static void fill_row(tt_row *row, const seen_node *seen, double ns_per_tick)
{
    tt_tally timed = seen->tally;
    row->starts = timed.calls + (timed.state != TT_IDLE);
    row->stops = timed.calls;
    row->open = timed.state == TT_RUNNING;
    row->pending = timed.state == TT_DETACHED;
    row->ticks = timed.total + seen->unstopped;
    if (row->pending) {
        timed.shortest = timed.calls > 0 ? tt_min(timed.shortest, seen->unstopped) : seen->unstopped;
        timed.longest = tt_max(timed.longest, seen->unstopped);
        timed.total += seen->unstopped;
        timed.squares += (double)seen->unstopped * (double)seen->unstopped;
        timed.calls++;
    }
    row->calls = timed.calls;
    row->wall = tt_scale_ticks(row->ticks, ns_per_tick);
    row->unstopped = tt_scale_ticks(seen->unstopped, ns_per_tick);
    row->self = tt_scale_ticks(self_ticks(seen, row->ticks), ns_per_tick);
    row->paused = tt_scale_ticks(seen->paused.ticks[TT_PAUSE_BY_USER], ns_per_tick);
    row->mpi_startup = tt_scale_ticks(seen->paused.ticks[TT_PAUSE_IN_MPI_STARTUP], ns_per_tick);
    row->shortest = tt_scale_ticks(timed.shortest, ns_per_tick);
    row->longest = tt_scale_ticks(timed.longest, ns_per_tick);
    row->deviation = tt_scale_ticks(tt_deviation(timed.calls, timed.total, timed.squares), ns_per_tick);
}

static void add_to_parent(seen_node *parent, const seen_node *child)
{
    int64_t timed = child->tally.total + child->unstopped;
    const tt_extra *extra = TT_GET(child->node->extra);
    if (extra) {
        timed = tt_max(timed - TT_GET(extra->outside) - TT_GET(extra->handed_over), 0);
        parent->handed_to_children = tt_sum(parent->handed_to_children, TT_GET(extra->handed_over_inside));
    }
    parent->in_children = tt_sum(parent->in_children, timed);
    parent->is_needed |= child->is_needed;
}

static void pass_to_parent(seen_node *parent, seen_node *left_out)
{
    parent->borrowed += own_borrowings(left_out);
    parent->in_children = tt_sum(parent->in_children, left_out->in_children);
    parent->handed_to_children = tt_sum(parent->handed_to_children, left_out->handed_to_children);
    parent->is_needed |= left_out->is_needed;
    *left_out = (seen_node){.node = left_out->node, .is_left_out = true};
}

/* Thousands of nodes fit no cache. They mostly lie one after the other, and a wrong guess does no harm. */
static void prefetch_after(const tt_node *node)
{
    for (size_t at = 0; at < USUAL_NODE_SIZE; at += TT_CACHE_LINE) {
        __builtin_prefetch((const char *)node + (size_t)NODES_AHEAD * USUAL_NODE_SIZE + at);
    }
}

static void read_nodes(const tt_gatherer *gatherer, const tt_tree *tree, seen_node *nodes, int64_t count)
{
    const tt_node *node = tree->root;
    for (int64_t i = 0; i < count; i++, node = TT_GET(node->next_created)) {
        prefetch_after(node);
        nodes[i].node = node;
        nodes[i].tally = tt_tally_since(node, gatherer->front_end);
    }
    int64_t now = tt_ticks();
    tt_loan loan = tt_lasting_loan(tree, now);
    if (loan.borrower && tt_max(loan.borrower->index, loan.lender->index) < count) {
        nodes[loan.borrower->index].borrowed += loan.ticks;
        nodes[loan.lender->index].borrowed -= loan.ticks;
    }
    /* Backwards, since a child is always created after its parent. */
    for (seen_node *seen = nodes + count - 1; seen->node != tree->strays; seen--) {
        bool is_hidden = gatherer->is_for_drop_in && tt_is_file_call(TT_GET(seen->node->kind));
        if (seen->node->parent == tree->strays || is_hidden) {
            continue;
        }
        bool was_called = seen->tally.calls > 0 || seen->tally.total > 0 || seen->tally.state != TT_IDLE;
        seen->has_row =
            was_called || (gatherer->is_for_drop_in && tt_is_known_to(seen->node, gatherer->front_end));
        seen->is_needed |= seen->has_row;
        seen->unstopped = tt_unstopped_ticks(seen->node, &seen->tally, now);

        seen->paused = tt_paused_in(seen->node, &seen->tally, now);
        if (gatherer->is_for_drop_in && TT_GET(seen->node->kind) == TT_KIND_OPENMP) {
            pass_to_parent(&nodes[seen->node->parent->index], seen);
        } else {
            add_to_parent(&nodes[seen->node->parent->index], seen);
        }
    }
}

static seen_node *blank_nodes(tt_gatherer *gatherer, int64_t count)
{
    if (count <= gatherer->seen.capacity) {
        return memset(gatherer->seen.items, 0, (size_t)count * sizeof(seen_node));
    }
    TT_RESERVE(gatherer->arena, &gatherer->seen, count);
    return gatherer->seen.items;
}

tt_integers tt_gather_tree(tt_gatherer *gatherer, const tt_tree *tree)
{
    tt_arena *arena = gatherer->arena;
    int64_t count = TT_GET(tree->node_count);
    tt_integers regions = {TT_NEW(arena, int64_t, count), count, count};
    TT_RESERVE(arena, &last_thread(gatherer)->rows, count);
    TT_RESERVE(arena, &gatherer->profile->regions, count);
    TT_RESERVE(arena, &gatherer->row_of, count);

    seen_node *nodes = blank_nodes(gatherer, count);
    read_nodes(gatherer, tree, nodes, count);
    double ns_per_tick = 1e9 / tt_ticks_per_second();
    for (int64_t i = 0; i < count; i++) {
        const tt_node *node = nodes[i].node;
        prefetch_after(node);
        regions.items[i] = TT_NONE;
        if (node->parent == tree->strays) {
            add_note(gatherer, (tt_note){TT_NOTE_STRAY_STOP, node->name, "", TT_NONE, nodes[i].tally.calls});
        } else if (node->parent && nodes[i].is_left_out) {
            regions.items[i] = regions.items[node->parent->index];
        } else if (node->parent && nodes[i].is_needed) {
            regions.items[i] = add_region(gatherer, node, regions.items[node->parent->index]);
        }
        if (nodes[i].has_row) {
            tt_row *row = TT_PUSH(arena, &last_thread(gatherer)->rows);
            row->region = regions.items[i];
            fill_row(row, &nodes[i], ns_per_tick);
            if (TT_GET(node->extra)) {
                add_extra(gatherer, row, node, TT_GET(node->extra));
            }
            settle_last_row(gatherer);
        }
    }
    return regions;
}
