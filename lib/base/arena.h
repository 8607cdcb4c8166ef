/* Zeroed memory that is freed all at once. It comes from mmap, so it works in a signal handler and when
 * the program has corrupted its heap. An arena belongs to one thread at a time; {0} is an empty one. */
#ifndef TT_BASE_ARENA_H
#define TT_BASE_ARENA_H

#include "base/compiler.h"

#include <setjmp.h>

typedef struct tt_arena {
    struct tt_chunk *chunks;
    char *next;
    char *end;
    size_t mapped;
    jmp_buf *escape; /* where tt_alloc goes when memory runs out */
} tt_arena;

/* Whole zeroed pages, or null. */
TT_SHARED void *tt_pages_map(size_t size);
TT_SHARED void tt_pages_unmap(void *pages, size_t size);

/* For what is not worth the last of the memory, which the results need more. */
bool tt_has_memory_to_spare(void);

/* For fresh pages that will soon be filled, and as soon be unmapped: spares most of their faults. */
void tt_pages_prefer_huge(void *pages, size_t size);

/* A size for them that leaves no small pages over. */
size_t tt_pages_rounded(size_t size);

/* Returns null when memory runs out. `alignment` is a power of two, at most TT_CACHE_LINE. */
TT_SHARED void *tt_try_alloc(tt_arena *arena, size_t size, size_t alignment);

/* Runs work(arena, context), and returns false if it ran out of memory. The calls below never return null:
 * they leave `work` at once instead, so use them only inside it. */
TT_SHARED bool tt_arena_run(tt_arena *arena, void (*work)(tt_arena *, void *), void *context);

/* The same in a new arena, which is freed afterwards. Leaves errno alone. */
TT_SHARED bool tt_run_in_scratch(void (*work)(tt_arena *, void *), void *context);

/* Whether the calling thread is inside either. All of the library's own slow work is, so this tells its time
 * and its files from the program's. Async-signal-safe. */
TT_SHARED bool tt_is_in_own_work(void);

/* For own work on files that needs no arena. Returns what held before, to be put back. */
TT_SHARED bool tt_set_own_work(bool holds);

/* Leaves the tt_arena_run as a failed allocation does. */
_Noreturn void tt_arena_give_up(const tt_arena *arena);

/* An empty arena for short-lived data, which leaves the same tt_arena_run as `outer` does. */
TT_SHARED tt_arena tt_arena_scratch(const tt_arena *outer);

TT_SHARED void tt_arena_free(tt_arena *arena);

/* Empties it, and keeps pages for as much again: fresh ones would cost more than most work on them. */
void tt_arena_clear(tt_arena *arena);

TT_SHARED void *tt_alloc(tt_arena *arena, int64_t count, size_t size);
#define TT_NEW(arena, type, count) ((type *)tt_alloc(arena, count, sizeof(type)))

TT_SHARED void *tt_copy(tt_arena *arena, const void *items, int64_t count, size_t size);
TT_SHARED char *tt_copy_text(tt_arena *arena, const char *text);

/* A growing array in an arena; {0} is an empty one. Growth moves the items. */
#define TT_LIST(type)                                                                                        \
    struct {                                                                                                 \
        type *items;                                                                                         \
        int64_t count;                                                                                       \
        int64_t capacity;                                                                                    \
    }
typedef TT_LIST(void) tt_list;
typedef TT_LIST(int64_t) tt_integers;

/* Makes room for `capacity` items in any TT_LIST. */
TT_SHARED void tt_list_reserve(tt_arena *arena, void *list, int64_t capacity, size_t item_size);
#define TT_RESERVE(arena, list, capacity) tt_list_reserve(arena, list, capacity, sizeof *(list)->items)

/* Appends a zeroed item to a list, and gives its address. */
#define TT_PUSH(arena, list)                                                                                 \
    ((list)->count < (list)->capacity ? (void)0 : TT_RESERVE(arena, list, (list)->count + 1),                \
     &(list)->items[(list)->count++])

/* TT_EACH (const tt_row, row, thread->rows) { ... } */
#define TT_EACH(type, item, list)                                                                            \
    for (type *item = (list).items; item && item < (list).items + (list).count; item++)

#endif
