/* A rank's rows by name and thread. Async-signal-safe. */
#include "report/text.h"

typedef struct {
    const tt_row *row;
    int64_t thread;
    int64_t next; /* 1 + the index of the name's next entry, or 0 */
} entry;

typedef struct {
    int64_t first;
    int64_t last;
} chain;

static void add_named(tt_arena *arena, tt_named_rows *list, const char *name, int64_t thread,
                      const tt_row *row)
{
    tt_named_row *named = TT_PUSH(arena, list);
    *named = (tt_named_row){name, thread, ".sum", *row};
    if (thread != TT_NONE) {
        *tt_put_integer(named->suffix + 1, thread) = '\0';
    }
}

tt_named_rows tt_list_by_name(tt_arena *arena, const tt_profile *profile)
{
    tt_arena scratch = tt_arena_scratch(arena);
    tt_paths names = {0};
    TT_LIST(chain) chains = {0};
    TT_LIST(entry) entries = {0};
    TT_RESERVE(&scratch, &names.list, profile->regions.count);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        tt_rows rows = tt_rows_by_name(arena, profile, thread);
        TT_EACH (const tt_row, row, rows) {
            *TT_PUSH(&scratch, &entries) = (entry){row, thread->number, 0};
            int64_t name = tt_paths_add(&scratch, &names, TT_NONE, profile->regions.items[row->region].name);
            if (name == chains.count) {
                TT_PUSH(&scratch, &chains)->first = entries.count;
            } else {
                entries.items[chains.items[name].last - 1].next = entries.count;
            }
            chains.items[name].last = entries.count;
        }
    }

    tt_named_rows list = {0};
    TT_RESERVE(arena, &list, entries.count + chains.count);
    for (int64_t name = 0; name < chains.count; name++) {
        tt_row sum = {0};
        for (int64_t at = chains.items[name].first; at; at = entries.items[at - 1].next) {
            const entry *listed = &entries.items[at - 1];
            add_named(arena, &list, names.list.items[name].name, listed->thread, listed->row);
            tt_row_add(arena, &sum, listed->row);
            sum.region = listed->row->region;
        }
        add_named(arena, &list, names.list.items[name].name, TT_NONE, &sum);
    }
    tt_arena_free(&scratch);
    return list;
}
