/* Handles: a number for each registered name, and the public calls that take one. */
#include "base/lock.h"
#include "calls/calls.h"
#include "profile/paths.h"
#include "record/failures.h"

#include <ticktree/ticktree.h>

static tt_lock lock;
static tt_arena arena;
static tt_paths registered;    /* a name's index is its handle less 1 */
static TT_LIST(tt_name) names; /* parallel to it */

/* For readers without the lock. Growth leaves the old array in the arena, so a stale pointer is safe. */
static _Atomic(const tt_name *) published_names;
static _Atomic int64_t published_count;

typedef struct {
    const char *name;
    ticktree_handle handle;
} registration;

static void find_or_register(tt_arena *memory, void *context)
{
    registration *request = context;
    int64_t index = tt_paths_find(memory, &registered, TT_NONE, request->name);
    if (index == TT_NONE) {
        const char *copy = tt_copy_text(memory, request->name);
        TT_RESERVE(memory, &names, names.count + 1);
        index = tt_paths_add(memory, &registered, TT_NONE, copy);
        names.items[names.count++] = tt_name_of(copy, strlen(copy));
        TT_SET(published_names, names.items);
        TT_SET(published_count, names.count);
    }
    request->handle = (ticktree_handle)index + 1;
}

int ticktree_register(const char *name, ticktree_handle *handle)
{
    if (!handle) {
        return TICKTREE_ERROR_ARGUMENT;
    }
    registration request = {name, 0};
    int status = TICKTREE_OK;
    if (TT_PEEK(tt_detours.reasons) & TT_DETOUR_OFF) {
        request.handle = 1; /* nothing will look at it */
    } else if (!name || !*name) {
        status = tt_fail(TT_FAILURE_NO_NAME);
    } else if (strnlen(name, TICKTREE_MAX_NAME + 1) > TICKTREE_MAX_NAME) {
        status = tt_fail(TT_FAILURE_LONG_NAME);
    } else {
        tt_lock_take(&lock);
        status = tt_arena_run(&arena, find_or_register, &request) ? TICKTREE_OK : tt_fail(TT_FAILURE_MEMORY);
        tt_lock_release(&lock);
    }
    *handle = request.handle;
    return status;
}

static const tt_name *name_of(ticktree_handle handle)
{
    return handle > 0 && handle <= TT_GET(published_count) ? &TT_GET(published_names)[handle - 1] : NULL;
}

static int refuse_handle(void)
{
    return TT_PEEK(tt_detours.reasons) & TT_DETOUR_OFF ? TICKTREE_OK : tt_fail(TT_FAILURE_BAD_HANDLE);
}

static TT_NOINLINE int start_unguessed(ticktree_handle handle)
{
    const tt_name *name = name_of(handle);
    if (!name) {
        return refuse_handle();
    }
    tt_thread *thread = tt_this_thread;
    tt_node *node = tt_tree_find_hashed(&thread->tree, thread->tree.current, name->hash);
    if (node && node->handle == handle && !TT_PEEK(thread->tree.borrower)) {
        tt_tree_learn(&thread->tree, node);
        return tt_start_guess(thread, node, (tt_rules){0});
    }
    return tt_start_general(name->bytes, name->length, (tt_rules){0}, handle);
}

static TT_NOINLINE int stop_by_name(ticktree_handle handle)
{
    const tt_name *name = name_of(handle);
    return name ? tt_stop(name->bytes, name->length) : refuse_handle();
}

int ticktree_start_handle(ticktree_handle handle)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    return TT_LIKELY(node->handle == handle) ? tt_start_guess(thread, node, (tt_rules){0})
                                             : start_unguessed(handle);
}

int ticktree_stop_handle(ticktree_handle handle)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    return TT_LIKELY(node->handle == handle) ? tt_stop_innermost(thread, node) : stop_by_name(handle);
}
