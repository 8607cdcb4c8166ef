/* get, since and in_entries. */
#include "names.h"
#include "rows.h"

typedef struct {
    const ft_path *path;
    bool wants_running;
    int64_t ticks;
} query;

static double seconds_of(int64_t ticks)
{
    /* An unused timer must not start the library, which the clock's rate needs. */
    return ticks > 0 ? tt_ticks_to_seconds(ticks) : 0;
}

/* The usual case needs no rows: one thread, and an entry of that name in the right state. */
static bool answer_from_own_lane(const ft_timer *timer, query *asked)
{
    const ft_lane *lane = ft_lane_of(timer);
    if (!lane || TT_GET(TT_GET(ft_record_of(timer)->lanes)->next) || asked->path->count == 0) {
        return false;
    }
    tt_name names[FT_MAX_PATH];
    for (int i = 0; i < asked->path->count; i++) {
        names[i] = ft_name_in_path(asked->path, i);
    }
    tt_entry entry;
    bool exists = tt_instance_find(lane->instance, names, asked->path->count, &entry);
    const ft_mark *mark = exists ? ft_mark_of(lane, entry.number) : NULL;
    if (!mark || entry.running != asked->wants_running) {
        return false;
    }
    asked->ticks = mark->inherited.ticks + entry.ticks;
    return true;
}

static void answer_from_rows(tt_arena *arena, ft_rows *rows, void *context)
{
    query *asked = context;
    const char *method = asked->wants_running ? "since" : "get";
    int64_t index = ft_rows_find(arena, rows, asked->path, asked->path->count, method);
    if (index == TT_NONE) {
        return;
    }
    const ft_row *row = &rows->list.items[index];
    if (row->running == asked->wants_running) {
        asked->ticks = row->amounts.ticks;
    } else {
        tt_say("ftimings: %s: \"%s\" is %s running", method, row->name.bytes, row->running ? "still" : "not");
    }
}

static double answer(const ft_timer *timer, ft_rows_user from_rows, query *asked)
{
    tt_arena arena = {0};
    ft_with_rows(timer, &arena, from_rows, asked);
    tt_arena_free(&arena);
    return seconds_of(asked->ticks);
}

static double time_of_entry(const ft_timer *timer, const ft_path *path, bool wants_running)
{
    query asked = {path, wants_running, 0};
    return answer_from_own_lane(timer, &asked) ? seconds_of(asked.ticks)
                                               : answer(timer, answer_from_rows, &asked);
}

double ft_timer_get(const ft_timer *timer, const ft_path *path)
{
    return TT_GET(timer->enabled) ? time_of_entry(timer, path, false) : 0;
}

double ft_timer_since(const ft_timer *timer, const ft_path *path)
{
    return time_of_entry(timer, path, true);
}

static bool names_are_equal(tt_name a, tt_name b)
{
    return a.length == b.length && tt_same_bytes(a.bytes, b.bytes, a.length);
}

/* Returns TT_NONE if nothing under `top` matches. */
static int64_t sum_matches(tt_arena *arena, const ft_rows *rows, int64_t top, tt_name name,
                           bool (*matches)(tt_name, tt_name))
{
    int64_t ticks = TT_NONE;
    bool *is_searched = TT_NEW(arena, bool, rows->list.count);
    is_searched[top] = true;
    for (int64_t i = top + 1; i < rows->list.count; i++) {
        const ft_row *row = &rows->list.items[i];
        if (is_searched[row->parent] && matches(row->name, name)) {
            ticks = tt_max(ticks, 0) + row->amounts.ticks;
        } else {
            is_searched[i] = is_searched[row->parent];
        }
    }
    return ticks;
}

static void sum_entries(tt_arena *arena, ft_rows *rows, void *context)
{
    query *asked = context;
    int last = asked->path->count - 1;
    int64_t top = ft_rows_find(arena, rows, asked->path, last, "in_entries");
    if (top == TT_NONE) {
        return;
    }
    tt_name name = ft_name_in_path(asked->path, last);
    asked->ticks = sum_matches(arena, rows, top, name, names_are_equal);
    if (asked->ticks == TT_NONE) {
        asked->ticks = sum_matches(arena, rows, top, name, ft_names_begin_alike);
    }
}

double ft_timer_in_entries(const ft_timer *timer, const ft_path *path)
{
    return TT_GET(timer->enabled) ? answer(timer, sum_entries, &(query){.path = path}) : 0;
}
