#include "calls/dropping.h"

#include "calls/query.h"
#include "probes/notes.h"
#include "record/clock.h"

#include <errno.h>

static void lengthen(tt_arena *arena, void *context)
{
    tt_usages *usages = context;
    TT_RESERVE(arena, usages, usages->capacity + 1);
    usages->count = usages->capacity;
}

static bool is_tiny(const tt_function *function, const tt_usage *usage)
{
    tt_totals totals =
        tt_query(TT_FRONT_END_NATIVE, tt_my_thread_number(), function->name, strlen(function->name));
    if (totals.calls < TT_CALLS_BETWEEN_REVIEWS) {
        return false; /* recording was disabled */
    }
    /* Inside a recursion the core has no time yet, but these calls took no more than has passed. */
    if (totals.open) {
        return tt_ticks_to_ns(tt_clock_read() - usage->since) / TT_CALLS_BETWEEN_REVIEWS < TT_TINY_CALL_NS;
    }
    return tt_ticks_to_ns(totals.ticks) / totals.calls < TT_TINY_CALL_NS;
}

static void review(tt_usage *usage, tt_function *function)
{
    if (usage->calls == 0) {
        *usage = (tt_usage){1, tt_clock_read()};
        return;
    }
    if (!function->is_never_dropped && is_tiny(function, usage) &&
        atomic_exchange(&function->is_timed, false)) {
        tt_leave_note(TT_NOTE_FUNCTION_DROPPED, function->name, "");
    }
    usage->calls = 0;
}

void tt_review_usage(tt_arena *arena, tt_usages *usages, tt_function *function)
{
    int saved_errno = errno;
    bool has_room = true;
    while (has_room && function->index >= usages->count) {
        has_room = tt_arena_run(arena, lengthen, usages);
    }
    if (has_room) {
        review(&usages->items[function->index], function);
    }
    errno = saved_errno;
}
