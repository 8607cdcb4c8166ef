/* What changes a whole timer: a copy's parting from its original, sort, free, and the end of its variable. */
#include "changes.h"

#include "rows.h"

static bool is_copy(const ft_timer *timer)
{
    const ft_record *record = ft_record_of(timer);
    return record && TT_GET(record->owner) != timer;
}

static void use_rows(ft_timer *timer, ft_rows_user use)
{
    tt_arena arena = {0};
    ft_with_rows(timer, &arena, use, timer);
    tt_arena_free(&arena);
}

/* The entries that were running go on in the copy, each from now. */
static void inherit_rows(tt_arena *arena, ft_rows *rows, void *copy)
{
    if (!is_copy(copy)) {
        return; /* another thread was quicker */
    }
    int64_t *entries = TT_NEW(arena, int64_t, rows->list.count);
    ft_lane *lane = ft_lane_open(copy);
    if (!lane) {
        return;
    }
    ft_record *record = ft_record_of(copy);
    record->began -= rows->list.items[0].amounts.ticks;
    record->inherited_by_root = rows->list.items[0].amounts;
    record->inherited_by_root.ticks = 0;
    for (int64_t i = 1; i < rows->list.count; i++) {
        const ft_row *row = &rows->list.items[i];
        unsigned probes = row->running_here ? ft_lane_probes(lane, copy) : 0;
        entries[i] =
            tt_instance_inherit(lane->instance, entries[row->parent], row->name, row->running_here, probes);
        ft_mark *mark = entries[i] != TT_NONE ? ft_mark_add(record, lane, entries[i]) : NULL;
        if (!mark) {
            return;
        }
        *mark = (ft_mark){row->place, row->calls, row->amounts};
        record->last_place = tt_max(record->last_place, row->place);
    }
}

ft_lane *ft_lane_for_change(ft_timer *timer)
{
    ft_lane *lane = ft_lane_of(timer);
    if (lane || tt_openmp_is_worker()) {
        return lane;
    }
    if (is_copy(timer)) {
        use_rows(timer, inherit_rows);
    }
    tt_lock_take(&ft_lock);
    lane = ft_lane_open(timer);
    tt_lock_release(&ft_lock);
    return lane;
}

static void place_by_time(tt_arena *arena, ft_rows *rows, void *timer)
{
    ft_record *record = ft_record_of(timer);
    const int64_t *order = ft_rows_in_order(arena, rows, true);
    for (int64_t i = 0; i < rows->list.count; i++) {
        rows->list.items[order[i]].place = ++record->last_place;
    }
    TT_EACH (const ft_row_source, source, rows->sources) {
        source->mark->place = rows->list.items[source->row].place;
    }
}

void ft_timer_sort(ft_timer *timer)
{
    if (ft_record_of(timer) && ft_lane_for_change(timer)) {
        use_rows(timer, place_by_time);
    }
}

static void keep_last_rows(tt_arena *arena, ft_rows *rows, void *context)
{
    ft_record *record = context;
    TT_EACH (ft_row, row, rows->list) {
        row->name.bytes = tt_copy_text(arena, row->name.bytes);
    }
    record->retired_at = tt_clock_read();
    record->last_rows = tt_copy(arena, rows, 1, sizeof *rows);
}

void ft_timer_finalize(ft_timer *timer)
{
    ft_record *record = ft_record_of(timer);
    if (record && !is_copy(timer)) {
        ft_with_rows(timer, &record->last_rows_arena, keep_last_rows, record);
        tt_lock_take(&ft_lock);
        ft_record_retire(record);
        tt_lock_release(&ft_lock);
    }
    TT_SET(timer->record, NULL);
}

void ft_timer_free(ft_timer *timer)
{
    if (!tt_openmp_is_worker()) {
        ft_timer_finalize(timer);
    }
}
