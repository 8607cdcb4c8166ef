/* What changes a whole timer: sort, assignment, free, and the end of its variable. */
#include "rows.h"

static void place_by_time(tt_arena *arena, ft_rows *rows, void *context)
{
    ft_record *record = context;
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
    ft_record *record = ft_record_of(timer);
    if (record && !tt_openmp_is_worker()) {
        tt_arena arena = {0};
        ft_with_rows(timer, &arena, place_by_time, record);
        tt_arena_free(&arena);
    }
}

/* The entries that were running go on in the copy, each from now. */
static void inherit_rows(tt_arena *arena, ft_rows *rows, void *copy)
{
    tt_node **nodes = TT_NEW(arena, tt_node *, rows->list.count);
    ft_lane *lane = ft_lane_open(copy);
    if (!lane) {
        return;
    }
    ft_record *record = ft_record_of(copy);
    record->owner = NULL; /* compilers assign to a temporary, and then move it */
    record->began -= rows->list.items[0].amounts.ticks;
    record->inherited_by_root = rows->list.items[0].amounts;
    record->inherited_by_root.ticks = 0;
    nodes[0] = lane->tree->root;
    for (int64_t i = 1; i < rows->list.count; i++) {
        const ft_row *row = &rows->list.items[i];
        nodes[i] = tt_instance_child(lane->tree, nodes[row->parent], row->name);
        ft_mark *mark = nodes[i] ? ft_mark_add(record, lane, nodes[i]) : NULL;
        if (!mark) {
            return;
        }
        *mark = (ft_mark){row->place, row->calls, row->amounts};
        record->last_place = tt_max(record->last_place, row->place);
        if (row->running_here) {
            ft_lane_begin(lane, nodes[i], ft_probes_of(copy));
        }
    }
}

void ft_timer_assign(ft_timer *timer, const ft_timer *source)
{
    ft_timer copy = {.enabled = TT_GET(source->enabled),
                     .measures = source->measures,
                     .columns = source->columns,
                     .bytes_per_access = source->bytes_per_access};
    if (ft_record_of(source)) {
        tt_arena arena = {0};
        ft_with_rows(source, &arena, inherit_rows, &copy);
        tt_arena_free(&arena);
    }
    ft_timer_finalize(timer);
    *timer = copy;
}

void ft_timer_finalize(ft_timer *timer)
{
    if (TT_GET(timer->record)) {
        tt_lock_take(&ft_lock);
        ft_record_release(timer);
        tt_lock_release(&ft_lock);
    }
}

void ft_timer_free(ft_timer *timer)
{
    if (!tt_openmp_is_worker()) {
        ft_timer_finalize(timer);
    }
}
