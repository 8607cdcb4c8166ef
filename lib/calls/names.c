#include "calls/names.h"

#include "calls/query.h"
#include "record/threads.h"

int tt_thread_numbers_used(void)
{
    int used = 0;
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        used = thread->number + 1;
    }
    return used;
}

tt_paths tt_thread_names(tt_arena *arena, int thread_number)
{
    const tt_thread *thread = tt_first_thread();
    while (thread && thread->number != thread_number) {
        thread = TT_GET(thread->next);
    }
    tt_paths names = {0};
    for (const tt_node *node = thread ? thread->tree.root : NULL; node; node = TT_GET(node->next_created)) {
        if (TT_GET(node->entered)) {
            tt_paths_add(arena, &names, TT_NONE, node->name);
        }
    }
    return names;
}

void tt_forget_names(void)
{
    tt_reset(NULL, 0, true);
    for (tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        for (tt_node *node = thread->tree.root; node; node = TT_GET(node->next_created)) {
            /* Only the general path marks a node as entered, so no guess or handle may lead to it. */
            TT_SET(node->entered, false);
            node->guess_child = &tt_no_node;
            node->guess_next = &tt_no_node;
            node->handle = 0;
        }
    }
}
