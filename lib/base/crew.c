#include "base/crew.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

typedef struct {
    _Alignas(TT_CACHE_LINE) struct shift *shift;
    int number;
    pthread_t thread;
    pthread_cond_t is_called;
    tt_arena scratch;
    tt_arena own;
} worker;

typedef struct shift {
    const tt_crew *crew;
    tt_arena *arena;
    worker *workers;
    _Atomic int64_t next_item;
    _Atomic bool is_out_of_memory;
    pthread_mutex_t lock; /* of the rest */
    int64_t turn;
    worker **waiting; /* by item, modulo the workers: no more items than that await their turn */
} shift;

static void run_step(shift *all, tt_arena *arena, void (*step)(tt_arena *, void *), tt_task *task)
{
    if (step && !atomic_load(&all->is_out_of_memory) && !tt_arena_run(arena, step, task)) {
        atomic_store(&all->is_out_of_memory, true);
    }
}

static void take_turn(worker *me, tt_task *task)
{
    shift *all = me->shift;
    pthread_mutex_lock(&all->lock);
    while (all->turn != task->item) {
        all->waiting[task->item % all->crew->workers] = me;
        pthread_cond_wait(&me->is_called, &all->lock);
    }
    run_step(all, all->arena, all->crew->in_turn, task);
    worker *next = all->waiting[++all->turn % all->crew->workers];
    if (next) {
        pthread_cond_signal(&next->is_called);
    }
    pthread_mutex_unlock(&all->lock);
}

static void *work(void *context)
{
    worker *me = context;
    shift *all = me->shift;
    for (int64_t item = 0; (item = atomic_fetch_add(&all->next_item, 1)) < all->crew->items;) {
        tt_task task = {item, me->number, all->crew->context, NULL};
        run_step(all, &me->scratch, all->crew->prepare, &task);
        take_turn(me, &task);
        run_step(all, &me->own, all->crew->finish, &task);
        tt_arena_clear(&me->scratch);
    }
    tt_arena_free(&me->scratch);
    return NULL;
}

/* The program's signals must not come to a thread that it does not know. */
static bool start_thread(worker *hand)
{
    sigset_t all;
    sigset_t programs;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &programs);
    int error = pthread_create(&hand->thread, NULL, work, hand);
    pthread_sigmask(SIG_SETMASK, &programs, NULL);
    return !error;
}

void tt_crew_run(tt_arena *arena, const tt_crew *crew)
{
    shift all = {
        .crew = crew,
        .arena = arena,
        .workers = tt_try_alloc(arena, (size_t)crew->workers * sizeof(worker), TT_CACHE_LINE),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .waiting = TT_NEW(arena, worker *, crew->workers),
    };
    if (!all.workers) {
        tt_arena_give_up(arena);
    }
    int started = 0;
    for (; started < crew->workers; started++) {
        worker *hand = &all.workers[started];
        *hand = (worker){.shift = &all, .number = started, .is_called = PTHREAD_COND_INITIALIZER};
        if (started > 0 && !start_thread(hand)) {
            break;
        }
    }
    work(&all.workers[0]);
    for (int i = 1; i < started; i++) {
        pthread_join(all.workers[i].thread, NULL);
    }
    for (int i = 0; i < started; i++) {
        run_step(&all, arena, crew->gather, &(tt_task){.worker = i, .context = crew->context});
        tt_arena_free(&all.workers[i].own);
    }
    if (atomic_load(&all.is_out_of_memory)) {
        tt_arena_give_up(arena);
    }
}

int tt_usable_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
