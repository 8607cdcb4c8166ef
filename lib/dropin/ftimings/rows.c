#include "rows.h"

#include "names.h"

#include <errno.h>
#include <stdlib.h>

/* One reading serves all rows, so that running entries add up. */
typedef struct {
    int64_t ticks;
    tt_slot_set slots;
    int64_t readings[TT_SLOT_COUNT];
} moment;

static int64_t row_for(tt_arena *arena, ft_rows *rows, int64_t parent, tt_name name)
{
    int64_t index = tt_paths_add(arena, &rows->paths, parent, name.bytes);
    if (index == rows->list.count) {
        *TT_PUSH(arena, &rows->list) = (ft_row){.name = name, .parent = parent, .place = INT64_MAX};
    }
    return index;
}

/* `now` has no slots for another thread's node, whose running readings only that thread may see. */
static void add_readings(ft_amounts *amounts, const tt_node *node, const moment *now)
{
    const tt_extra *extra = TT_GET(node->extra);
    const tt_readings *readings = extra ? TT_GET(extra->readings) : NULL;
    if (!readings) {
        return;
    }
    tt_slot_set running =
        now->slots && tt_node_state(node) == TT_RUNNING ? now->slots & readings->started : 0;
    for (int slot = 0; slot < readings->capacity; slot++) {
        int64_t so_far = running & (1U << slot) ? now->readings[slot] - readings->slots[slot].at_start : 0;
        ft_amounts_add_reading(amounts, slot, TT_GET(readings->slots[slot].total) + so_far);
    }
}

static void add_node(ft_row *row, const tt_node *node, const ft_mark *mark, const moment *now)
{
    tt_tally tally = tt_node_tally(node);
    row->place = tt_min(row->place, mark->place);
    row->calls += mark->inherited_calls + tally.calls + (tally.state == TT_DETACHED);
    row->running |= tally.state == TT_RUNNING;
    row->amounts.ticks += tally.total + tt_unstopped_ticks(node, &tally, now->ticks);
    ft_amounts_add(&row->amounts, &mark->inherited, 1);
    add_readings(&row->amounts, node, now);
}

static void add_lane(tt_arena *arena, ft_rows *rows, const ft_lane *lane, int64_t ticks)
{
    bool is_mine = lane->thread == &ft_this_thread;
    moment now = {.ticks = ticks};
    if (is_mine && lane->root_probes) {
        now.slots = tt_probes_read(lane->root_probes, now.readings);
        for (tt_slot_set rest = now.slots & lane->root_slots; rest; rest &= rest - 1) {
            int slot = __builtin_ctz(rest);
            ft_amounts_add_reading(&rows->list.items[0].amounts, slot,
                                   now.readings[slot] - lane->root_readings[slot]);
        }
    }
    int64_t *row_of = TT_NEW(arena, int64_t, lane->marks.count + 1);
    for (const tt_node *node = lane->tree->strays; node; node = TT_GET(node->next_created)) {
        ft_mark *mark = ft_mark_of(lane, node);
        if (mark) {
            int64_t index = row_for(arena, rows, row_of[node->parent->index], tt_node_name(node));
            row_of[node->index] = index;
            *TT_PUSH(arena, &rows->sources) = (ft_row_source){mark, index};
            add_node(&rows->list.items[index], node, mark, &now);
            rows->list.items[index].running_here |= is_mine && tt_node_state(node) == TT_RUNNING;
        }
    }
}

/* Entries that were running go on, as a copy may yet stop them. */
static void add_last_rows(tt_arena *arena, ft_rows *rows, const ft_record *record, int64_t now)
{
    for (int64_t i = 1; i < record->last_rows->list.count; i++) {
        ft_row last = record->last_rows->list.items[i];
        last.amounts.ticks += last.running ? tt_max(now - record->retired_at, 0) : 0;
        last.in_children = (ft_amounts){0};
        int64_t index = row_for(arena, rows, last.parent, last.name);
        rows->list.items[index] = last;
    }
}

static void add_record(tt_arena *arena, ft_rows *rows, const ft_record *record)
{
    int64_t now = tt_clock_read();
    for (const ft_lane *lane = TT_GET(record->lanes); lane; lane = TT_GET(lane->next)) {
        add_lane(arena, rows, lane, now);
    }
    if (record->last_rows && !TT_GET(record->lanes)) {
        add_last_rows(arena, rows, record, now);
    }
    ft_row *root = &rows->list.items[0];
    for (const ft_row *row = root + 1; row < root + rows->list.count; row++) {
        ft_amounts_add(&root[row->parent].in_children, &row->amounts, 1);
    }
    root->running = true;
    /* Several threads' entries can add up to more than the time that has passed. */
    root->amounts.ticks = tt_max(now - record->began, root->in_children.ticks);
    ft_amounts_add(&root->amounts, &record->inherited_by_root, 1);
}

typedef struct {
    const ft_timer *timer;
    ft_rows_user use;
    void *context;
} request;

static void make_and_use_rows(tt_arena *arena, void *context)
{
    static const char root[] = "[Root]";
    const request *asked = context;
    ft_rows rows = {0};
    row_for(arena, &rows, TT_NONE, tt_name_of(root, sizeof root - 1));
    const ft_record *record = ft_record_of(asked->timer);
    if (record) {
        add_record(arena, &rows, record);
    }
    asked->use(arena, &rows, asked->context);
}

bool ft_with_rows(const ft_timer *timer, tt_arena *arena, ft_rows_user use, void *context)
{
    int saved_errno = errno;
    tt_lock_take(&ft_lock);
    bool finished = tt_arena_run(arena, make_and_use_rows, &(request){timer, use, context});
    tt_lock_release(&ft_lock);
    if (!finished) {
        tt_say("ftimings: out of memory");
    }
    errno = saved_errno;
    return finished;
}

static int64_t find_child(tt_arena *arena, ft_rows *rows, int64_t parent, tt_name name)
{
    const char *terminated = tt_format(arena, "%.*s", (int)name.length, name.bytes);
    int64_t child = tt_paths_find(arena, &rows->paths, parent, terminated);
    for (int64_t i = parent + 1; child == TT_NONE && i < rows->list.count; i++) {
        if (rows->list.items[i].parent == parent && ft_names_begin_alike(rows->list.items[i].name, name)) {
            child = i;
        }
    }
    return child;
}

int64_t ft_rows_find(tt_arena *arena, ft_rows *rows, const ft_path *path, int count, const char *method)
{
    int64_t row = 0;
    for (int i = 0; i < count; i++) {
        tt_name name = ft_name_in_path(path, i);
        int64_t child = find_child(arena, rows, row, name);
        if (child == TT_NONE) {
            tt_say("ftimings: %s: there is no entry \"%.*s\" under \"%s\"", method, (int)name.length,
                   name.bytes, rows->list.items[row].name.bytes);
            return TT_NONE;
        }
        row = child;
    }
    return row;
}

typedef struct {
    int64_t ticks;
    int64_t place;
    int64_t row;
} sort_key;

static int compare_keys(const void *first, const void *second)
{
    const sort_key *a = first;
    const sort_key *b = second;
    return a->ticks != b->ticks ? TT_COMPARE(b->ticks, a->ticks) : TT_COMPARE(a->place, b->place);
}

int64_t *ft_rows_in_order(tt_arena *arena, const ft_rows *rows, bool by_time)
{
    int64_t count = rows->list.count;
    sort_key *keys = TT_NEW(arena, sort_key, count);
    for (int64_t i = 0; i < count; i++) {
        const ft_row *row = &rows->list.items[i];
        keys[i] = (sort_key){by_time ? row->amounts.ticks : 0, row->place, i};
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    int64_t *order = TT_NEW(arena, int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        order[i] = keys[i].row;
    }
    return order;
}
