/* libgomp's tasks. Each task's data get a header that says where it was made, and its body runs inside ours.
 */
#include "wrappers/openmp/gomp.h"

#include <alloca.h>
#include <string.h>

typedef void (*body_function)(void *data);
typedef void (*copy_function)(void *to, void *from);
typedef unsigned long long ull;

/* libgomp's flags. */
enum {
    HAS_REDUCTION = 1 << 12,
    IS_DETACHABLE = 1 << 13
};

enum {
    MOST_BYTES_ON_STACK = 4096 /* GCC gives larger data a copy function */
};

typedef struct {
    /* libgomp takes these for the data's first words. It writes a detachable task's handle in the first, a
     * loop's bounds in the first two, and reads a loop's reductions from the third. */
    uint64_t words[3];
    size_t written_words;
    size_t data_offset;
    body_function body;
    const tt_node *home;
    copy_function copy;
    void *source; /* for `copy`, while the task is being made */
} header;

typedef struct {
    body_function body;
    void *data;
    copy_function copy;
    long size;
    long alignment;
} task;

static void run_task(void *block)
{
    const header *head = block;
    void *data = (char *)block + head->data_offset;
    memcpy(data, head->words, head->written_words * sizeof head->words[0]);
    tt_task_frame frame;
    tt_task_begin(&frame, head->home);
    head->body(data);
    tt_task_end(&frame);
}

static void copy_task(void *to, void *from)
{
    const header *head = from;
    memcpy(to, head, sizeof *head);
    head->copy((char *)to + head->data_offset, head->source);
}

static size_t alignment_of(const task *given)
{
    return (size_t)tt_max(given->alignment, _Alignof(header));
}

static size_t data_offset_of(const task *given)
{
    return sizeof(header) + -sizeof(header) % alignment_of(given);
}

/* The bytes that wrap_task needs; 0 if the task is to be passed on as it is. */
static size_t room_for(const task *given)
{
    size_t size = given->copy ? 0 : (size_t)given->size;
    if (TT_PEEK(tt_ompt_is_active) || !tt_task_home() || size + alignment_of(given) > MOST_BYTES_ON_STACK) {
        return 0;
    }
    return alignment_of(given) + data_offset_of(given) + size;
}

/* A task without a copy function gets none of ours, since libgomp cancels and loops over those otherwise. */
static task wrap_task(const task *given, char *room, size_t written_words, unsigned flags)
{
    header *head = (void *)(room + -(uintptr_t)room % alignment_of(given));
    *head = (header){{0},         written_words, data_offset_of(given), given->body, tt_task_home(),
                     given->copy, given->data};
    if (flags & HAS_REDUCTION) {
        memcpy(head->words, given->data, sizeof head->words);
    }
    if (!given->copy && given->size > 0) {
        memcpy((char *)head + head->data_offset, given->data, (size_t)given->size);
    }
    return (task){run_task, head, given->copy ? copy_task : NULL, (long)head->data_offset + given->size,
                  (long)alignment_of(given)};
}

/* Making a task can mean waiting for others, or running it at once, just as a barrier can. */
#define MAKE_TASKS(name, written_words, ...)                                                                 \
    task made = {body, data, copy, size, alignment};                                                         \
    size_t room = room_for(&made);                                                                           \
    if (room > 0) {                                                                                          \
        made = wrap_task(&made, alloca(room), written_words, flags);                                         \
        tt_barrier_begin();                                                                                  \
    }                                                                                                        \
    GOMP_NEXT(name)(made.body, made.data, made.copy, made.size, made.alignment, __VA_ARGS__);                \
    tt_barrier_end()

GOMP_WRAPPER(void, GOMP_task, "GOMP_2.0",
             (body_function body, void *data, copy_function copy, long size, long alignment, bool may_defer,
              unsigned flags, void **dependences, int priority, void *event))
{
    size_t handle_words = (flags & IS_DETACHABLE) && data ? 1 : 0;
    MAKE_TASKS(GOMP_task, handle_words, may_defer, flags, dependences, priority, event);
}

#define TASK_LOOP(name, index)                                                                               \
    GOMP_WRAPPER(void, name, "GOMP_4.5",                                                                     \
                 (body_function body, void *data, copy_function copy, long size, long alignment,             \
                  unsigned flags, unsigned long tasks, int priority, index first, index end, index step))    \
    {                                                                                                        \
        MAKE_TASKS(name, 2, flags, tasks, priority, first, end, step);                                       \
    }

TASK_LOOP(GOMP_taskloop, long)
TASK_LOOP(GOMP_taskloop_ull, ull)
