#include "calls/functions.h"

#include "base/lock.h"
#include "base/out.h"
#include "calls/left_out.h"
#include "record/steps.h"
#include "runtime/runtime.h"

#include <errno.h>

enum {
    FIRST_SLOTS = 1024
};

static _Atomic(tt_function *) first_slots[FIRST_SLOTS];
static const tt_function_table first_table = {FIRST_SLOTS - 1, first_slots};
_Atomic(const tt_function_table *) tt_functions = &first_table;

static tt_lock lock;
static tt_arena arena;
static int32_t count;

static void grow(tt_arena *memory)
{
    const tt_function_table *old = TT_PEEK(tt_functions);
    tt_function_table *larger = TT_NEW(memory, tt_function_table, 1);
    larger->mask = 2 * old->mask + 1;
    larger->slots = TT_NEW(memory, _Atomic(tt_function *), (int64_t)larger->mask + 1);
    for (size_t slot = 0; slot <= old->mask; slot++) {
        tt_function *function = TT_PEEK(old->slots[slot]);
        tt_function *absent = NULL;
        if (function) {
            TT_SET(*tt_function_slot(larger, function->key, &absent), function);
        }
    }
    TT_SET(tt_functions, larger);
}

typedef struct {
    uint64_t key;
    tt_function_namer namer;
    const void *subject;
    tt_function_name name;
    ticktree_handle handle;
    tt_function *function;
} arrival;

static void find_name(tt_arena *scratch, void *context)
{
    arrival *added = context;
    added->name = added->namer(scratch, added->subject);
    const char *text = tt_format(scratch, "%.*s", TICKTREE_MAX_NAME, added->name.text);
    added->name.text = text;
    /* The general path must see a step's stops, and so leaves that region out itself. */
    if (tt_name_ends_step(text) || !(added->name.is_excluded || tt_is_excluded(scratch, text))) {
        ticktree_register(text, &added->handle);
    }
}

static void insert(tt_arena *memory, void *context)
{
    arrival *added = context;
    if (2 * (size_t)count >= TT_PEEK(tt_functions)->mask) {
        grow(memory);
    }
    _Atomic(tt_function *) *slot = tt_function_slot(TT_PEEK(tt_functions), added->key, &added->function);
    if (!added->function) { /* else another thread was quicker */
        tt_function *function = TT_NEW(memory, tt_function, 1);
        function->key = added->key;
        function->name = tt_copy_text(memory, added->name.text);
        function->handle = added->handle;
        function->index = count++;
        function->is_never_dropped = added->name.is_never_dropped;
        TT_SET(function->is_timed, added->handle != 0);
        TT_SET(*slot, function);
        added->function = function;
    }
}

tt_function *tt_function_add(uint64_t key, tt_function_namer namer, const void *subject)
{
    int saved_errno = errno;
    tt_arena scratch = {0};
    arrival added = {.key = key, .namer = namer, .subject = subject};
    if (tt_ensure_started() && tt_arena_run(&scratch, find_name, &added)) {
        tt_lock_take(&lock);
        tt_arena_run(&arena, insert, &added);
        tt_lock_release(&lock);
    }
    tt_arena_free(&scratch);
    errno = saved_errno;
    return added.function;
}
