#include "record/threads.h"

#include "base/options.h"
#include "probes/counters.h"
#include "record/detours.h"
#include "record/signal_stack.h"
#include "record/stack.h"

#include <pthread.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 100
};

static tt_node *no_guess = &tt_no_node;
static tt_node *no_slots[1];
static tt_thread unknown_thread = {
    .tree = {.guess = &no_guess, .current = &tt_no_node, .by_path = {.slots = no_slots}},
    .follows = &unknown_thread.own_anchor,
    .detours_when_leading = UINT64_MAX,
};

TT_THREAD_LOCAL tt_thread *tt_this_thread = &unknown_thread;
struct tt_published tt_serial;
tt_lock tt_idle_trees_lock;

static tt_lock lock;
static _Atomic(tt_thread *) threads;
static pthread_key_t exit_key;
static bool has_exit_key;

tt_thread *tt_first_thread(void)
{
    return TT_GET(threads);
}

tt_thread *tt_thread_if_known(void)
{
    return tt_this_thread == &unknown_thread ? NULL : tt_this_thread;
}

tt_seat tt_thread_seat(const tt_thread *thread)
{
    tt_seat seat = {.cpu = TT_NONE};
    if (tt_lock_try(&lock, PATIENCE_MS)) {
        seat = thread->seat;
        tt_lock_release(&lock);
    }
    return seat;
}

void tt_thread_close_regions(tt_thread *thread)
{
    tt_lock_take(&tt_idle_trees_lock);
    tt_stack_abandon_all(&thread->tree);
    tt_lock_release(&tt_idle_trees_lock);
}

static void retire(void *record)
{
    if (TT_PEEK(tt_detours.reasons) & TT_DETOUR_OFF) {
        return; /* a forked child, where another thread may have held the lock */
    }
    tt_thread *thread = record;
    tt_thread_close_regions(thread);
    tt_counters_leave_thread();
    tt_signal_stack_leave(thread->signal_stack);
    tt_this_thread = &unknown_thread;
    if (thread->in_parallel) {
        TT_SET(tt_serial.node, NULL);
    }
    tt_seat seat = tt_current_seat();
    seat.thread_id = 0;
    tt_lock_take(&lock);
    thread->seat = seat;
    thread->retired = true;
    tt_lock_release(&lock);
}

/* The link to the first record whose number is at least `number`. */
static _Atomic(tt_thread *) *link_from(int number)
{
    _Atomic(tt_thread *) *link = &threads;
    while (TT_PEEK(*link) && TT_PEEK(*link)->number < number) {
        link = &TT_PEEK(*link)->next;
    }
    return link;
}

/* The first number from `lowest` that no living thread has. */
static int free_number(int lowest)
{
    int number = lowest;
    tt_thread *thread = TT_PEEK(*link_from(lowest));
    for (; thread && thread->number == number && !thread->retired; thread = TT_PEEK(thread->next)) {
        number++;
    }
    return number;
}

/* Threads with no number of their own stay clear of those that OpenMP workers will want. */
static int choose_number(bool is_initial, int team_number, int team_size)
{
    if (is_initial) {
        return 0;
    }
    if (team_number > 0 && free_number(team_number) == team_number) {
        return team_number;
    }
    return free_number(team_size);
}

static tt_thread *take_record(int number)
{
    _Atomic(tt_thread *) *link = link_from(number);
    tt_thread *next = TT_PEEK(*link);
    if (next && next->number == number) {
        return next;
    }
    tt_thread *thread = tt_pages_map(sizeof *thread);
    if (!thread || !tt_tree_init(&thread->tree)) {
        tt_pages_unmap(thread, sizeof *thread);
        return NULL;
    }
    thread->number = number;
    thread->trace = tt_option_number(TT_OPTION_TRACE) ? tt_trace_new() : NULL;
    thread->tree.trace = thread->trace;
    TT_SET(thread->next, next);
    TT_SET(*link, thread);
    return thread;
}

static void rebase(tt_tree *tree, tt_node *base)
{
    tree->base = base;
    tree->current = base;
    tree->guess = &base->guess_child;
}

static int is_never_in_parallel(void)
{
    return 0;
}

tt_thread *tt_thread_adopt(void)
{
    if (tt_this_thread != &unknown_thread) {
        return tt_this_thread;
    }
    tt_seat seat = tt_current_seat();
    bool is_initial = seat.thread_id == getpid();
    int team_number = tt_openmp_thread_number();
    int team_size = is_initial ? 1 : tt_openmp_team_size();

    tt_lock_take(&lock);
    if (!has_exit_key) {
        has_exit_key = pthread_key_create(&exit_key, retire) == 0;
    }
    tt_thread *thread = take_record(choose_number(is_initial, team_number, team_size));
    if (thread) {
        thread->retired = false;
        thread->seat = seat;
        if (has_exit_key) {
            pthread_setspecific(exit_key, thread);
        }
    }
    tt_lock_release(&lock);
    if (!thread) {
        return NULL;
    }

    thread->is_worker = tt_openmp_is_worker();
    thread->follows = thread->is_worker ? &tt_serial.node : &thread->own_anchor;
    thread->anchor = NULL;
    thread->teams = 0;
    thread->is_at_barrier = false;
    tt_openmp_query in_parallel = tt_openmp_in_parallel() ? tt_openmp_in_parallel() : is_never_in_parallel;
    thread->in_parallel = is_initial ? in_parallel : NULL;
    thread->detours_when_leading = is_initial ? TT_CARE_FOR_THREADS : UINT64_MAX;
    tt_take_care(is_initial ? 0 : TT_CARE_FOR_THREADS);
    rebase(&thread->tree, thread->tree.root);
    tt_signal_stack_enter(&thread->signal_stack);
    tt_this_thread = thread;
    return thread;
}

/* The node of `tree` with the same path as `foreign`, or as much of it as can be made. */
static tt_node *mirror(tt_tree *tree, const tt_node *foreign)
{
    /* Parents must be made first. Taking a path in stretches bounds the stack that this needs. */
    enum {
        STRETCH = 256
    };
    const tt_node *path[STRETCH];
    tt_node *node = tree->root;
    while (foreign && node->depth < foreign->depth) {
        int count = (int)tt_min(foreign->depth - node->depth, STRETCH);
        const tt_node *step = foreign;
        while (step->depth > node->depth + count) {
            step = step->parent;
        }
        for (int i = count - 1; i >= 0; i--, step = step->parent) {
            path[i] = step;
        }
        for (int i = 0; i < count; i++) {
            int status = 0;
            tt_node *child = tt_tree_child(tree, node, tt_node_name(path[i]), &status);
            if (!child) {
                return node;
            }
            TT_SET(child->kind, TT_GET(path[i]->kind));
            node = child;
        }
    }
    return node;
}

void tt_thread_follow(tt_thread *thread, tt_name starting)
{
    tt_tree *tree = &thread->tree;
    if (thread->follows != &tt_serial.node || tree->current != tree->base || tree->shadow_count > 0) {
        return;
    }
    const tt_node *serial = TT_GET(tt_serial.node);
    if (serial != thread->anchor) {
        thread->anchor = serial;
        rebase(tree, mirror(tree, serial));
    }
    if (tt_tree_find(tree, tree->base, starting)) {
        return;
    }
    /* The master folds a start of a region that it has open, so the worker must join that same path. */
    for (tt_node *above = tree->base; above->parent; above = above->parent) {
        if (tt_node_is_named(above, starting.bytes, starting.length)) {
            thread->anchor = &tt_no_node;
            rebase(tree, above->parent);
            return;
        }
    }
}

tt_node *tt_thread_twin(tt_thread *thread, const tt_node *foreign)
{
    struct tt_twin *twin = &thread->twins[(uintptr_t)foreign * TT_GOLDEN_RATIO >> (64 - TT_TWIN_BITS)];
    if (TT_UNLIKELY(twin->foreign != foreign)) {
        (void)TT_GET(foreign->phase); /* the runtime passed it on, in a way that ThreadSanitizer cannot see */
        tt_node *own = mirror(&thread->tree, foreign);
        if (own->depth != foreign->depth) {
            return NULL;
        }
        *twin = (struct tt_twin){foreign, own};
    }
    return twin->own;
}

tt_node *tt_thread_place(tt_thread *thread, const tt_node *construct)
{
    tt_tree *tree = &thread->tree;
    tt_node *own =
        tree->current == tree->base && tree->shadow_count == 0 ? tt_thread_twin(thread, construct) : NULL;
    if (!own || tt_node_state(own) != TT_IDLE) {
        return NULL;
    }
    thread->is_worker = true;
    thread->follows = &thread->own_anchor;
    thread->anchor = NULL;
    rebase(tree, own->parent);
    return own;
}
