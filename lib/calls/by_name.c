/* The public calls that take a name. */
#include "base/text.h"
#include "calls/calls.h"

#include <ticktree/ticktree.h>

/* A caller's pointer is never trusted to mean the same name, since buffers are reused. */
TT_INLINE int start_terminated(const char *name, tt_rules rules)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    if (TT_UNLIKELY(!name)) {
        return tt_start_general(NULL, 0, rules, 0);
    }
    if (tt_has_no_detours() && tt_is_plainly(node, TT_IDLE) && TT_LIKELY(strcmp(node->name, name) == 0) &&
        tt_start_fast(thread, node)) {
        return TICKTREE_OK;
    }
    return tt_start_unguessed(name, strnlen(name, TICKTREE_MAX_NAME + 1), rules);
}

int ticktree_start(const char *name)
{
    return start_terminated(name, (tt_rules){0});
}

int ticktree_stop(const char *name)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = thread->tree.current;
    if (tt_is_plainly(node, TT_RUNNING) && TT_LIKELY(name != NULL) &&
        TT_LIKELY(strcmp(node->name, name) == 0)) {
        return tt_stop_fast(thread, node);
    }
    return tt_stop(name, name ? strnlen(name, TICKTREE_MAX_NAME + 1) : 0);
}

int ticktree_start_n(const char *name, size_t length)
{
    return tt_start_inline(name, length, (tt_rules){0});
}

int ticktree_stop_n(const char *name, size_t length)
{
    return tt_stop_inline(name, length);
}

int tt_start_gptl(const char *name)
{
    return start_terminated(name, (tt_rules){.front_end = TT_FRONT_END_GPTL});
}

int tt_start_gptl_n(const char *name, size_t length)
{
    return tt_start_inline(name, length, (tt_rules){.front_end = TT_FRONT_END_GPTL});
}

int tt_start_padded(const char *name, size_t length)
{
    return tt_start_inline(name, tt_trimmed_length(name, length), (tt_rules){0});
}

int tt_stop_padded(const char *name, size_t length)
{
    return tt_stop_inline(name, tt_trimmed_length(name, length));
}

int tt_add(const char *name, double seconds, tt_front_end front_end)
{
    if (!__builtin_isgreaterequal(seconds, 0) || seconds > 1e9) {
        return TICKTREE_ERROR_ARGUMENT;
    }
    tt_name checked;
    int status = TICKTREE_OK;
    tt_thread *thread = tt_admit(name, SIZE_MAX, &checked, &status);
    if (!thread || (TT_PEEK(tt_detours.reasons) & TT_DETOUR_DISABLED)) {
        return status;
    }
    tt_thread_follow(thread, checked);
    return tt_stack_add(&thread->tree, checked, tt_seconds_to_ticks(seconds), front_end);
}

int ticktree_add(const char *name, double seconds)
{
    return tt_add(name, seconds, TT_FRONT_END_NATIVE);
}
