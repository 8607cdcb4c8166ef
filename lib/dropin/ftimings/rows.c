#include "rows.h"

#include "names.h"

#include <errno.h>
#include <stdlib.h>

static int64_t row_for(tt_arena *arena, ft_rows *rows, int64_t parent, tt_name name)
{
    int64_t index = tt_paths_add(arena, &rows->paths, parent, name.bytes);
    if (index == rows->list.count) {
        *TT_PUSH(arena, &rows->list) = (ft_row){.name = name, .parent = parent, .place = INT64_MAX};
    }
    return index;
}

typedef struct {
    tt_arena *arena;
    ft_rows *rows;
    const ft_lane *lane;
    int64_t *row_of; /* by an entry's number */
} lane_visit;

static void add_entry(const tt_entry *entry, void *context)
{
    const lane_visit *visit = context;
    ft_mark *mark = ft_mark_of(visit->lane, entry->number);
    if (!mark) {
        return;
    }
    int64_t index = row_for(visit->arena, visit->rows, visit->row_of[entry->parent], entry->name);
    visit->row_of[entry->number] = index;
    *TT_PUSH(visit->arena, &visit->rows->sources) = (ft_row_source){mark, index};

    ft_row *row = &visit->rows->list.items[index];
    row->place = tt_min(row->place, mark->place);
    row->calls += mark->inherited_calls + entry->calls;
    row->running |= entry->running;
    row->running_here |= entry->running && visit->lane->thread == &ft_this_thread;
    row->amounts.ticks += entry->ticks;
    ft_amounts_add(&row->amounts, &mark->inherited, 1);
    for (tt_slot_set rest = entry->measured; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        ft_amounts_add_reading(&row->amounts, slot, entry->readings[slot]);
    }
}

/* One moment serves all rows, so that running entries add up. */
static void add_lane(tt_arena *arena, ft_rows *rows, const ft_lane *lane, int64_t ticks)
{
    tt_moment now = {.ticks = ticks};
    if (lane->thread == &ft_this_thread && lane->root_probes) {
        now.slots = tt_probes_read(lane->root_probes, now.readings);
        for (tt_slot_set rest = now.slots & lane->root_slots; rest; rest &= rest - 1) {
            int slot = __builtin_ctz(rest);
            ft_amounts_add_reading(&rows->list.items[0].amounts, slot,
                                   now.readings[slot] - lane->root_readings[slot]);
        }
    }
    lane_visit visit = {arena, rows, lane, TT_NEW(arena, int64_t, lane->marks.count + 1)};
    tt_instance_visit(lane->instance, &now, add_entry, &visit);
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
