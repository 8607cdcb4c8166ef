/* The hooks of -finstrument-functions. Each thread keeps a stack of the functions that it is in. That keeps
 * stops matched when a function is dropped while open, and shows which functions a jump has left.
 * jumps.c tells of most jumps as they happen; the next hook notices the others. */
#include "hooks.h"

#include "calls/dropping.h"
#include "names.h"
#include "runtime/runtime.h"

#include <errno.h>
#include <pthread.h>

#define HOOK TICKTREE_API __attribute__((no_instrument_function))

HOOK void __cyg_profile_func_enter(void *address, void *call_site);
HOOK void __cyg_profile_func_exit(void *address, void *call_site);

enum {
    FRAMES_CHECKED = 16 /* for a longjmp that the stack pointer does not show */
};

typedef struct {
    const void *address;
    tt_function *timed;       /* null if no region was started */
    const void *const *stack; /* the function's stack pointer; null on a signal's or a coroutine's stack */
    const void *call_site;    /* where it returns to; an inlined function has its host's */
    const void *hook_site;
    const void *const *return_slot; /* the word of the stack that holds `call_site`, if known */
} frame;

typedef struct {
    TT_LIST(frame) frames;
    tt_usages usages;
    uintptr_t stack_start;
    size_t stack_size;
    tt_arena arena;
} thread_state;

static TT_THREAD_LOCAL thread_state *this_thread;

/* Set inside a hook, whose work may run instrumented code: a signal handler, or the program's malloc. It
 * stays set on a thread that is not to record. */
static TT_THREAD_LOCAL volatile bool is_busy;

static pthread_once_t key_once = PTHREAD_ONCE_INIT;
static pthread_key_t exit_key;
static bool has_exit_key;

static void end_thread(void *state)
{
    is_busy = true;
    this_thread = NULL;
    tt_arena_free(&((thread_state *)state)->arena);
    tt_pages_unmap(state, sizeof(thread_state));
}

static void create_exit_key(void)
{
    has_exit_key = pthread_key_create(&exit_key, end_thread) == 0;
}

static TT_NOINLINE thread_state *begin_thread(void)
{
    int saved_errno = errno;
    thread_state *thread = tt_ensure_started() ? tt_pages_map(sizeof *thread) : NULL;
    pthread_attr_t attributes;
    if (thread && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *start = NULL;
        pthread_attr_getstack(&attributes, &start, &thread->stack_size);
        pthread_attr_destroy(&attributes);
        thread->stack_start = (uintptr_t)start;
    }
    if (thread && pthread_once(&key_once, create_exit_key) == 0 && has_exit_key) {
        pthread_setspecific(exit_key, thread);
    }
    this_thread = thread;
    errno = saved_errno;
    return thread;
}

static void make_room(tt_arena *arena, void *state)
{
    thread_state *thread = state;
    TT_RESERVE(arena, &thread->frames, thread->frames.count + 1);
}

TT_INLINE const void *const *if_on_own_stack(const thread_state *thread, const void *pointer)
{
    return (uintptr_t)pointer - thread->stack_start < thread->stack_size ? pointer : NULL;
}

TT_INLINE frame *top_frame(const thread_state *thread)
{
    return thread->frames.count > 0 ? &thread->frames.items[thread->frames.count - 1] : NULL;
}

TT_INLINE void leave_frames_from(thread_state *thread, int64_t first)
{
    while (thread->frames.count > first) {
        tt_function *timed = thread->frames.items[--thread->frames.count].timed;
        if (timed) {
            ticktree_stop_handle(timed->handle);
            tt_count_usage(&thread->arena, &thread->usages, timed);
        }
    }
}

/* Stacks grow down, so a function whose frame lay below the stack pointer has been left. */
TT_INLINE void leave_frames_below(thread_state *thread, const void *const *stack)
{
    for (const frame *top = top_frame(thread); top && top->stack && top->stack < stack;
         top = top_frame(thread)) {
        leave_frames_from(thread, thread->frames.count - 1);
    }
}

/* On x86 a call puts its return address just below the caller's stack pointer. Elsewhere this finds none.
 * The word is another function's, so AddressSanitizer must not object. */
__attribute__((no_sanitize_address)) static inline bool holds(const void *const *slot, const void *call_site)
{
    return *slot == call_site;
}

static bool was_left(const frame *old, const frame *entered)
{
    if (old->stack == entered->stack) { /* still open only if `entered` is inlined in it */
        if (old->call_site != entered->call_site || old->hook_site == entered->hook_site) {
            return true;
        }
    }
    return old->return_slot && old->return_slot >= entered->stack && !holds(old->return_slot, old->call_site);
}

/* After a longjmp, the next function may cover the frames that were left with one as large or larger. */
static TT_NOINLINE void leave_covered_frames(thread_state *thread, const frame *entered)
{
    int64_t count = thread->frames.count;
    for (int64_t i = tt_max(count - FRAMES_CHECKED, 0); i < count; i++) {
        if (was_left(&thread->frames.items[i], entered)) {
            leave_frames_from(thread, i);
            return;
        }
    }
}

/* Returns null unless the innermost function is seen to have made the call itself. */
TT_INLINE const void *const *find_return_slot(const thread_state *thread, const frame *entered)
{
    const frame *top = top_frame(thread);
    bool is_above = top && top->stack && top->stack > entered->stack;
    return is_above && holds(top->stack - 1, entered->call_site) ? top->stack - 1 : NULL;
}

TT_INLINE void enter(thread_state *thread, frame *entered)
{
    if (TT_LIKELY(entered->stack)) {
        leave_frames_below(thread, entered->stack);
        entered->return_slot = find_return_slot(thread, entered);
        if (!entered->return_slot) {
            leave_covered_frames(thread, entered);
            entered->return_slot = find_return_slot(thread, entered);
        }
    }
    tt_function *function = tt_function_for((uintptr_t)entered->address, tt_name_function, entered->address);
    if (function && TT_PEEK(function->is_timed)) {
        entered->timed = function;
        ticktree_start_handle(function->handle);
    }
    thread->frames.items[thread->frames.count++] = *entered;
}

void __cyg_profile_func_enter(void *address, void *call_site)
{
    if (TT_UNLIKELY(is_busy)) {
        return;
    }
    is_busy = true;
    thread_state *thread = TT_LIKELY(this_thread) ? this_thread : begin_thread();
    if (!thread || (thread->frames.count == thread->frames.capacity &&
                    !tt_arena_run(&thread->arena, make_room, thread))) {
        return;
    }
    enter(thread, &(frame){.address = address,
                           .stack = if_on_own_stack(thread, __builtin_dwarf_cfa()),
                           .call_site = call_site,
                           .hook_site = __builtin_return_address(0)});
    is_busy = false;
}

void __cyg_profile_func_exit(void *address, void *call_site)
{
    thread_state *thread = this_thread;
    if (TT_UNLIKELY(is_busy || !thread)) {
        return;
    }
    is_busy = true;
    const void *const *stack = if_on_own_stack(thread, __builtin_dwarf_cfa());
    int64_t count = thread->frames.count;
    leave_frames_below(thread, stack);
    /* A function that jumps to this hook has given up its frame, and so has just been left. */
    bool is_done = __builtin_return_address(0) == call_site && thread->frames.count < count &&
                   thread->frames.items[thread->frames.count].address == address;
    if (!is_done) {
        int64_t own = thread->frames.count - 1;
        while (own >= 0 && thread->frames.items[own].address != address) {
            own--;
        }
        leave_frames_from(thread, own >= 0 ? own : thread->frames.count);
    }
    is_busy = false;
}

void tt_functions_unwind_to(uintptr_t stack_pointer)
{
    thread_state *thread = this_thread;
    if (is_busy || !thread || stack_pointer - thread->stack_start >= thread->stack_size) {
        return;
    }
    is_busy = true;
    /* Frames on a signal's stack go with the function that the signal interrupted. */
    int64_t first = thread->frames.count;
    for (int64_t i = first - 1; i >= 0 && (uintptr_t)thread->frames.items[i].stack < stack_pointer; i--) {
        first = thread->frames.items[i].stack ? i : first;
    }
    leave_frames_from(thread, first);
    is_busy = false;
}

/* exit and Fortran's STOP leave functions too. This runs before the core writes its results. */
__attribute__((destructor)) static void leave_all_frames(void)
{
    if (this_thread && !is_busy) {
        is_busy = true;
        leave_frames_from(this_thread, 0);
        is_busy = false;
    }
}
