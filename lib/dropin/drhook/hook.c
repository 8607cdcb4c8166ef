/* DrHook's rules: the entry names a routine, and the handle pairs the exit with it. */
#include "dropin/drhook/hook.h"

#include "base/out.h"
#include "base/text.h"
#include "calls/hooked.h"

enum {
    ENTRY = 0,
    EXIT = 1
};

typedef struct {
    const char *bytes;
    size_t length;
} given_name;

static tt_function_name name_routine(tt_arena *arena, const void *subject)
{
    const given_name *given = subject;
    int length = (int)tt_min((int64_t)given->length, TICKTREE_MAX_NAME);
    const char *text = tt_format(arena, "%.*s", length, given->bytes);
    return (tt_function_name){.text = text + strspn(text, " ")};
}

/* By its bytes and not its address, since some callers make up names in a buffer. */
TT_INLINE tt_function *routine_named(const char *name, size_t length)
{
    given_name given = {name, tt_trimmed_length(name, length)};
    return tt_function_for(tt_hash_bytes(name, given.length), name_routine, &given);
}

static TT_NOINLINE void enter(const char *name, size_t length, const void *handle)
{
    tt_hooked_enter(routine_named(name, length), handle);
}

static TT_NOINLINE void leave_out_of_turn(const char *name, size_t length, const void *handle)
{
    tt_hooked_leave(routine_named(name, length), handle);
}

void tt_drhook(const char *name, size_t length, int action, const void *handle)
{
    if (action == ENTRY) {
        enter(name, length, handle);
    } else if (action == EXIT && !tt_hooked_leave_innermost(handle)) {
        leave_out_of_turn(name, length, handle);
    }
}
