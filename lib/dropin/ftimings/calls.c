/* start and stop. */
#include "changes.h"
#include "names.h"

#include <errno.h>

static const char root_name[] = "[Root]";

void ft_timer_enable(ft_timer *timer, int enabled)
{
    int mode = timer->measures ? FT_TIMES_AND_MEASURES : FT_TIMES;
    TT_SET(timer->enabled, enabled ? mode : FT_DISABLED);
}

/* The entry keeps its place among its siblings. */
static void clear_entry(ft_lane *lane, tt_name name)
{
    tt_lock_take(&ft_lock);
    ft_mark *mark = ft_mark_of(lane, tt_instance_clear(lane->instance, name));
    if (mark) {
        *mark = (ft_mark){.place = mark->place};
    }
    tt_lock_release(&ft_lock);
}

static void start_in_lane(ft_timer *timer, ft_lane *lane, tt_name name, bool replace)
{
    if (replace) {
        clear_entry(lane, name);
    }
    int64_t added = tt_instance_start(lane->instance, name, ft_lane_probes(lane, timer));
    if (added != TT_NONE) {
        tt_lock_take(&ft_lock);
        ft_mark_add(ft_record_of(timer), lane, added);
        tt_lock_release(&ft_lock);
    }
}

static void start_or_replace(ft_timer *timer, const char *bytes, size_t length, bool replace)
{
    int saved_errno = errno;
    ft_lane *lane = ft_lane_for_change(timer);
    if (lane) {
        start_in_lane(timer, lane, ft_name_of(bytes, length), replace);
    }
    errno = saved_errno;
}

TT_NOINLINE void ft_start_general(void *timer, const char *bytes, size_t length)
{
    start_or_replace(timer, bytes, length, false);
}

void ft_timer_start(ft_timer *timer, const char *name, size_t length)
{
    const ft_lane *lane = TT_LIKELY(TT_PEEK(timer->enabled) == FT_TIMES) ? ft_lane_of(timer) : NULL;
    if (TT_LIKELY(lane)) {
        tt_instance_start_known(lane->instance, name, tt_trimmed_length(name, length));
    } else if (TT_PEEK(timer->enabled)) {
        ft_start_general(timer, name, length);
    }
}

void ft_timer_replace(ft_timer *timer, const char *name, size_t length)
{
    if (TT_PEEK(timer->enabled)) {
        start_or_replace(timer, name, length, true);
    }
}

static void stop_in_lane(const ft_lane *lane, tt_name name)
{
    tt_name current = tt_instance_innermost(lane->instance);
    /* A name that is unknown, and only differs late from the current one, stands for that. */
    if (current.length > 0 && current.hash != name.hash && ft_names_begin_alike(current, name) &&
        !tt_instance_is_open(lane->instance, name)) {
        name = current;
    }
    if (!tt_instance_stop(lane->instance, name)) {
        tt_say("ftimings: the stop of \"%.*s\" is ignored, as it is not running; the current entry is \"%s\"",
               (int)name.length, name.bytes, current.length > 0 ? current.bytes : root_name);
    }
}

TT_NOINLINE void ft_stop_general(void *timer, const char *bytes, size_t length)
{
    int saved_errno = errno;
    const ft_lane *lane = ft_lane_for_change(timer);
    if (lane) {
        stop_in_lane(lane, ft_name_of(bytes, length));
    }
    errno = saved_errno;
}

void ft_timer_stop(ft_timer *timer, const char *name, size_t length)
{
    if (!TT_PEEK(timer->enabled)) {
        return;
    }
    const ft_lane *lane = ft_lane_of(timer);
    if (TT_LIKELY(lane)) {
        tt_instance_stop_known(lane->instance, name, tt_trimmed_length(name, length));
    } else {
        ft_stop_general(timer, name, length);
    }
}

void ft_timer_stop_innermost(ft_timer *timer)
{
    if (!TT_PEEK(timer->enabled)) {
        return;
    }
    const ft_lane *lane = ft_lane_of(timer);
    lane = TT_LIKELY(lane) ? lane : ft_lane_for_change(timer);
    if (lane && !tt_instance_stop_innermost(lane->instance)) {
        ft_stop_general(timer, root_name, sizeof root_name - 1);
    }
}
