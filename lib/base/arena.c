#include "base/arena.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Under AddressSanitizer, a gap follows each allocation, so that it sees overruns inside a chunk. */
#ifdef TT_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#define GAP 16
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#define GAP 0
#endif

enum {
    SMALLEST_CHUNK = 32 * 1024,
    LARGEST_CHUNK = 1024 * 1024,
    SIGN_OF_LARGE_DATA = 128 * 1024, /* an array over thousands of paths, which seldom comes alone */
    HUGE_PAGE = 2 * 1024 * 1024,
    HUGE_CHUNK = 2 * HUGE_PAGE /* holds a whole huge page wherever it is put */
};

struct tt_chunk {
    _Alignas(TT_CACHE_LINE) struct tt_chunk *next;
    size_t size;
};

void *tt_pages_map(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

size_t tt_pages_rounded(size_t size)
{
    return size > HUGE_PAGE / 2 ? size + -size % HUGE_PAGE : size;
}

bool tt_has_memory_to_spare(void)
{
    const size_t plenty = (size_t)64 << 20;
    void *room = tt_pages_map(plenty);
    tt_pages_unmap(room, plenty);
    return room != NULL;
}

void tt_pages_prefer_huge(void *pages, size_t size)
{
    if (pages && size >= HUGE_PAGE) {
        int saved_errno = errno;
        madvise(pages, size, MADV_HUGEPAGE); /* only advice, which a system may refuse */
        errno = saved_errno;
    }
}

void tt_pages_unmap(void *pages, size_t size)
{
    if (pages) {
        ASAN_UNPOISON_MEMORY_REGION(pages, size);
        munmap(pages, size);
    }
}

static char *add_chunk(tt_arena *arena, size_t size)
{
    struct tt_chunk *chunk = tt_pages_map(size);
    if (!chunk) {
        return NULL;
    }
    if (arena->escape) {
        tt_pages_prefer_huge(chunk, size);
    }
    chunk->next = arena->chunks;
    chunk->size = size;
    arena->chunks = chunk;
    arena->mapped += size;
    ASAN_POISON_MEMORY_REGION(chunk + 1, size - sizeof *chunk);
    return (char *)(chunk + 1);
}

/* Later allocations take the rest of the chunk. */
static char *alloc_in_shared_chunk(tt_arena *arena, size_t size, size_t chunk_size)
{
    char *memory = add_chunk(arena, chunk_size);
    if (memory) {
        arena->next = memory + size;
        arena->end = memory + chunk_size - sizeof(struct tt_chunk);
    }
    return memory;
}

static TT_NOINLINE char *alloc_in_new_chunk(tt_arena *arena, size_t size)
{
    size_t needed = sizeof(struct tt_chunk) + size;
    /* Huge pages save a quarter of the time that writing 10,000 call paths takes. Call trees, which stay,
     * keep to small pages. */
    bool is_large = arena->mapped + size > LARGEST_CHUNK;
    if (arena->escape && (is_large || size > SIGN_OF_LARGE_DATA)) {
        char *memory =
            alloc_in_shared_chunk(arena, size, needed + -needed % (is_large ? HUGE_CHUNK : HUGE_PAGE));
        if (memory) {
            return memory;
        }
    }
    size_t usual = (size_t)tt_min(tt_max((int64_t)arena->mapped, SMALLEST_CHUNK), LARGEST_CHUNK);
    return size > usual / 4 ? add_chunk(arena, needed) : alloc_in_shared_chunk(arena, size, usual);
}

TT_INLINE void *try_alloc(tt_arena *arena, size_t size, size_t alignment)
{
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size_t padding = -(uintptr_t)arena->next & (alignment - 1);
    char *memory = NULL;
    if (arena->next && padding + size + GAP <= (size_t)(arena->end - arena->next)) {
        memory = arena->next + padding;
        arena->next = memory + size + GAP;
    } else {
        memory = alloc_in_new_chunk(arena, size + GAP);
    }
    if (memory) {
        ASAN_UNPOISON_MEMORY_REGION(memory, size);
    }
    return memory;
}

void *tt_try_alloc(tt_arena *arena, size_t size, size_t alignment)
{
    return try_alloc(arena, size, alignment);
}

static TT_THREAD_LOCAL volatile bool is_in_own_work;

bool tt_is_in_own_work(void)
{
    return is_in_own_work;
}

bool tt_set_own_work(bool holds)
{
    bool held = is_in_own_work;
    is_in_own_work = holds;
    return held;
}

bool tt_arena_run(tt_arena *arena, void (*work)(tt_arena *, void *), void *context)
{
    jmp_buf escape;
    jmp_buf *outer = arena->escape;
    bool was_in_own_work = is_in_own_work;
    if (setjmp(escape) != 0) {
        arena->escape = outer;
        is_in_own_work = was_in_own_work;
        return false;
    }
    arena->escape = &escape;
    is_in_own_work = true;
    work(arena, context);
    is_in_own_work = was_in_own_work;
    arena->escape = outer;
    return true;
}

bool tt_run_in_scratch(void (*work)(tt_arena *, void *), void *context)
{
    int saved_errno = errno;
    tt_arena arena = {0};
    bool finished = tt_arena_run(&arena, work, context);
    tt_arena_free(&arena);
    errno = saved_errno;
    return finished;
}

void tt_arena_give_up(const tt_arena *arena)
{
    if (!arena->escape) {
        abort(); /* a bug in the caller: it is outside tt_arena_run */
    }
    longjmp(*arena->escape, 1);
}

tt_arena tt_arena_scratch(const tt_arena *outer)
{
    return (tt_arena){.escape = outer->escape};
}

void tt_arena_free(tt_arena *arena)
{
    struct tt_chunk *chunk = arena->chunks;
    while (chunk) {
        struct tt_chunk *next = chunk->next;
        tt_pages_unmap(chunk, chunk->size);
        chunk = next;
    }
    *arena = tt_arena_scratch(arena);
}

void tt_arena_clear(tt_arena *arena)
{
    size_t size = arena->mapped;
    if (!arena->next || arena->chunks->next) {
        tt_arena_free(arena);
        if (size > 0) {
            alloc_in_shared_chunk(arena, 0, size);
        }
        return;
    }
    char *first = (char *)(arena->chunks + 1);
    size_t used = (size_t)(arena->next - first);
    ASAN_UNPOISON_MEMORY_REGION(first, used);
    memset(first, 0, used);
    ASAN_POISON_MEMORY_REGION(first, used);
    arena->next = first;
}

void *tt_alloc(tt_arena *arena, int64_t count, size_t size)
{
    size_t bytes = 0;
    void *memory = NULL;
    if (!__builtin_mul_overflow(count, size, &bytes)) {
        memory = try_alloc(arena, bytes, size == 1 ? 1 : _Alignof(tt_int128));
    }
    if (!memory) {
        tt_arena_give_up(arena);
    }
    return memory;
}

void *tt_copy(tt_arena *arena, const void *items, int64_t count, size_t size)
{
    void *copy = tt_alloc(arena, count, size);
    return count > 0 ? memcpy(copy, items, (size_t)count * size) : copy;
}

char *tt_copy_text(tt_arena *arena, const char *text)
{
    return tt_copy(arena, text, (int64_t)strlen(text) + 1, 1);
}

void tt_list_reserve(tt_arena *arena, void *list, int64_t capacity, size_t item_size)
{
    tt_list view;
    memcpy(&view, list, sizeof view);
    if (capacity <= view.capacity) {
        return;
    }
    view.capacity = tt_max(capacity, 2 * view.count);
    void *items = tt_alloc(arena, view.capacity, item_size);
    if (view.count > 0) {
        memcpy(items, view.items, (size_t)view.count * item_size);
    }
    view.items = items;
    memcpy(list, &view, sizeof view);
}
