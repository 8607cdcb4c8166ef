#include "calls/hooked.h"

#include "calls/dropping.h"
#include "record/threads.h"

#include <errno.h>

typedef struct {
    const void *token;
    tt_function *function;
    bool is_timed;
} open_call;

typedef struct tt_hooked_calls {
    TT_LIST(open_call) open;
    tt_usages usages;
} hooked_calls;

static void grow(tt_arena *arena, void *context)
{
    tt_thread *thread = context;
    if (!thread->hooked_calls) {
        thread->hooked_calls = TT_NEW(arena, hooked_calls, 1);
    }
    TT_RESERVE(arena, &thread->hooked_calls->open, thread->hooked_calls->open.count + 1);
}

static TT_NOINLINE bool make_room(void)
{
    int saved_errno = errno;
    tt_thread *thread = tt_thread_adopt();
    bool has_room = thread && tt_arena_run(&thread->tree.arena, grow, thread);
    errno = saved_errno;
    return has_room;
}

void tt_hooked_enter(tt_function *function, const void *token)
{
    hooked_calls *calls = tt_this_thread->hooked_calls;
    if (TT_UNLIKELY(!function) ||
        (TT_UNLIKELY(!calls || calls->open.count == calls->open.capacity) && !make_room())) {
        return;
    }
    calls = tt_this_thread->hooked_calls;
    bool is_timed = TT_PEEK(function->is_timed);
    calls->open.items[calls->open.count++] = (open_call){token, function, is_timed};
    if (is_timed) {
        ticktree_start_handle(function->handle);
    }
}

static TT_NOINLINE void stop(tt_function *function)
{
    ticktree_stop_handle(function->handle);
    tt_count_usage(&tt_this_thread->tree.arena, &tt_this_thread->hooked_calls->usages, function);
}

TT_INLINE void leave_from(hooked_calls *calls, int64_t index)
{
    calls->open.count = index;
    if (calls->open.items[index].is_timed) {
        stop(calls->open.items[index].function);
    }
}

bool tt_hooked_leave_innermost(const void *token)
{
    hooked_calls *calls = tt_this_thread->hooked_calls;
    if (TT_UNLIKELY(!calls || calls->open.count == 0 ||
                    calls->open.items[calls->open.count - 1].token != token)) {
        return false;
    }
    leave_from(calls, calls->open.count - 1);
    return true;
}

void tt_hooked_leave(const tt_function *function, const void *token)
{
    hooked_calls *calls = tt_this_thread->hooked_calls;
    for (int64_t i = calls ? calls->open.count - 1 : -1; i >= 0; i--) {
        if (calls->open.items[i].token == token || calls->open.items[i].function == function) {
            leave_from(calls, i);
            return;
        }
    }
    if (function && TT_PEEK(function->is_timed)) {
        ticktree_stop_handle(function->handle);
    }
}
