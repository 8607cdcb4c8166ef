#include "calls/file_calls.h"

#include "record/capture.h"
#include "record/clock.h"
#include "record/code_samples.h"
#include "record/detours.h"
#include "record/threads.h"
#include "record/trace.h"
#include "runtime/life.h"

#include <errno.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* The brackets keep these apart from the program's own regions. */
static const struct {
    const char *name;
    tt_kind kind;
} regions[TT_FILE_ACTIONS] = {
    [TT_FILE_READ] = {"(file read)", TT_KIND_FILE_READ},
    [TT_FILE_WRITE] = {"(file write)", TT_KIND_FILE_WRITE},
    [TT_FILE_OPEN] = {"(file open and close)", TT_KIND_FILE_OPEN},
    [TT_FILE_SYNC] = {"(file sync)", TT_KIND_FILE_SYNC},
};

/* What the initial thread did before the library started. */
static struct {
    _Atomic int64_t calls;
    _Atomic int64_t time;
    _Atomic int64_t bytes;
} early[TT_FILE_ACTIONS];

static pthread_t initial_thread;
static _Atomic bool has_early_calls;
static _Atomic bool is_in_mpi_startup;
static void (*wrappers_last_look)(void);

/* The time of all the thread's calls. A handler's call inside another must not count twice. */
static TT_THREAD_LOCAL int64_t booked;

/* glibc 2.28's clock_gettime faults until the C library has started, and has named the program. */
static int64_t early_time_ns(void)
{
    if (*program_invocation_name) {
        return tt_monotonic_ns();
    }
    struct timespec now = {0};
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

tt_file_call tt_file_call_may_begin(void)
{
    if (TT_UNLIKELY(tt_life_now() == TT_UNSTARTED)) {
        return (tt_file_call){early_time_ns() - booked, true};
    }
    return (tt_file_call){tt_ticks() - booked, false};
}

tt_file_call tt_file_call_begin(void)
{
    tt_is_in_file_call = true;
    return tt_file_call_may_begin();
}

static void add(_Atomic int64_t *sum, int64_t amount)
{
    atomic_fetch_add_explicit(sum, amount, memory_order_relaxed);
}

static int64_t take_time(tt_file_call call, int64_t now)
{
    int64_t time = tt_max(now - booked - call.started, 0);
    booked += time;
    return time;
}

static TT_NOINLINE tt_node *make_leaf(tt_tree *tree, tt_node *parent, tt_file_action action)
{
    int saved_errno = errno;
    tt_extra *extra = tt_node_extra(&tree->leaf_arena, parent);
    tt_node *leaf = extra ? tt_tree_leaf(tree, parent, regions[action].name, regions[action].kind) : NULL;
    if (leaf) {
        extra->file_calls[action] = leaf;
    }
    errno = saved_errno;
    return leaf;
}

TT_INLINE tt_node *leaf_under(tt_tree *tree, tt_node *parent, tt_file_action action)
{
    const tt_extra *extra = TT_PEEK(parent->extra);
    return extra && extra->file_calls[action] ? extra->file_calls[action] : make_leaf(tree, parent, action);
}

/* An MPI call has this time already. A worker with nothing open may sit under a region that is over. */
static void book_in_region(tt_thread *thread, tt_file_action action, int64_t ticks, int64_t bytes)
{
    tt_tree *tree = &thread->tree;
    tt_node *parent = tree->current;
    bool has_lost_its_place = parent == tree->base && TT_PEEK(*thread->follows) != thread->anchor;
    if (tt_is_mpi(TT_PEEK(parent->kind)) || has_lost_its_place || !tt_tree_enter_list(tree)) {
        return;
    }
    tt_node *leaf = leaf_under(tree, parent, action);
    if (leaf) {
        tt_node_account(leaf, ticks, TT_PEEK(leaf->phase) + TT_ONE_CALL);
        TT_ADD(TT_PEEK(leaf->extra)->bytes, bytes);
        if (TT_UNLIKELY(tree->trace != NULL)) {
            int64_t now = tt_ticks();
            tt_trace_call(tree->trace, leaf, now - ticks, now);
        }
        if (TT_UNLIKELY(TT_PEEK(tree->borrower) != NULL)) {
            TT_ADD(tree->lent_since, ticks); /* it is nobody's self time */
        }
    }
    tt_tree_leave_list(tree);
}

static TT_NOINLINE void book_early(tt_file_call call, tt_file *file, tt_file_action action, int64_t bytes)
{
    int64_t time = take_time(call, early_time_ns());
    add(&file->early_ns, time);
    TT_SET(has_early_calls, true);
    if (pthread_equal(pthread_self(), initial_thread)) {
        add(&early[action].calls, 1);
        add(&early[action].time, time);
        add(&early[action].bytes, bytes);
    }
}

void tt_file_call_end(tt_file_call call, tt_file *file, tt_file_action action, int64_t bytes)
{
    tt_is_in_file_call = false;
    if (!file || (TT_PEEK(tt_detours.reasons) & (TT_DETOUR_DISABLED | TT_DETOUR_OFF))) {
        return;
    }
    if (TT_UNLIKELY(call.is_early)) {
        book_early(call, file, action, bytes);
    } else {
        int64_t ticks = take_time(call, tt_ticks());
        add(&file->ticks, ticks);
        tt_thread *thread = tt_thread_if_known();
        if (thread && !TT_PEEK(is_in_mpi_startup)) {
            book_in_region(thread, action, ticks, bytes);
        }
    }
    add(&file->calls, 1);
    add(action == TT_FILE_READ ? &file->bytes_read : &file->bytes_written, bytes);
}

tt_opener tt_opener_now(void)
{
    if (tt_is_in_own_work() || TT_PEEK(is_in_mpi_startup)) {
        return TT_OPENER_OTHER;
    }
    uint8_t kind = TT_PEEK(tt_this_thread->tree.current->kind);
    if (!tt_is_mpi(kind)) {
        return TT_OPENER_PROGRAM;
    }
    return tt_kinds[kind].account == TT_ACCOUNT_IO ? TT_OPENER_MPI_FILE_CALL : TT_OPENER_OTHER;
}

void tt_file_calls_note_mpi_startup(bool lasts)
{
    TT_SET(is_in_mpi_startup, lasts);
}

/* The child may yet start the library for itself. */
static void after_fork(void)
{
    if (tt_life_now() == TT_UNSTARTED) {
        tt_file_table_reset();
    }
}

void tt_file_calls_attach(void (*last_look)(void))
{
    initial_thread = pthread_self();
    wrappers_last_look = last_look;
    tt_file_calls_are_wrapped();
    pthread_atfork(NULL, NULL, after_fork);
    if (tt_runtime_is_on()) {
        tt_thread_adopt();
    }
}

void tt_file_calls_take_last_look(void)
{
    if (wrappers_last_look && tt_runtime_is_on()) {
        wrappers_last_look();
    }
}

bool tt_has_early_file_calls(void)
{
    return TT_GET(has_early_calls);
}

/* Single calls are not known, so each is taken to be the mean one. */
static void book_alike(tt_node *leaf, int64_t calls, int64_t ticks)
{
    tt_node_account(leaf, ticks / calls, (uint64_t)calls * TT_ONE_CALL);
    TT_SET(leaf->total, ticks);
}

void tt_book_early_file_calls(int64_t elapsed_ns)
{
    tt_capture_move_origin_back(tt_seconds_to_ticks(1e-9 * (double)elapsed_ns));
    tt_thread *thread = tt_thread_if_known();
    if (!thread || !tt_tree_enter_list(&thread->tree)) {
        return;
    }
    for (tt_file_action action = 0; action < TT_FILE_ACTIONS; action++) {
        int64_t calls = TT_GET(early[action].calls);
        tt_node *leaf = calls > 0 ? leaf_under(&thread->tree, thread->tree.root, action) : NULL;
        if (leaf) {
            book_alike(leaf, calls, tt_seconds_to_ticks(1e-9 * (double)TT_GET(early[action].time)));
            TT_SET(TT_PEEK(leaf->extra)->bytes, TT_GET(early[action].bytes));
        }
    }
    tt_tree_leave_list(&thread->tree);
}
