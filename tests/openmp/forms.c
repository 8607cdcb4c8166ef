/* Each form of OpenMP, as a case for stage.h. The arguments name the cases; with none, all are listed. */
#include "openmp/stage.h"

#include <ticktree/ticktree.h>

#include <omp.h>
#include <stdio.h>
#include <string.h>

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

static volatile int never;
static volatile unsigned long long two = 2;

static void serial(void)
{
#pragma omp parallel
    (void)never;
    pass_a_second();
}

static void serial_small_team(void)
{
#pragma omp parallel if (never)
    pass_a_second();
}

static void even(void)
{
#pragma omp parallel
    work_evenly();
}

/* A loop that is all of its construct ends at the join; any other has a barrier of its own. */
#define LOOPS(name, ...)                                                                                     \
    static void join_##name(void)                                                                            \
    {                                                                                                        \
        PRAGMA(omp parallel for schedule(__VA_ARGS__))                                                       \
        for (long i = 0; i < 2; i++) {                                                                       \
            work_unevenly();                                                                                 \
        }                                                                                                    \
    }                                                                                                        \
    static void barrier_##name(void)                                                                         \
    {                                                                                                        \
        PRAGMA(omp parallel)                                                                                 \
        {                                                                                                    \
            PRAGMA(omp for schedule(__VA_ARGS__))                                                            \
            for (long i = 0; i < 2; i++) {                                                                   \
                work_unevenly();                                                                             \
            }                                                                                                \
            (void)never;                                                                                     \
        }                                                                                                    \
    }

LOOPS(static, static)
LOOPS(dynamic, dynamic)
LOOPS(guided, guided)
LOOPS(runtime, runtime)
LOOPS(auto, auto)
LOOPS(monotonic_dynamic, monotonic : dynamic)
LOOPS(monotonic_guided, monotonic : guided)
LOOPS(monotonic_runtime, monotonic : runtime)
LOOPS(nonmonotonic_runtime, nonmonotonic : runtime)

static void join_sections(void)
{
#pragma omp parallel sections
    {
        work_unevenly();
#pragma omp section
        work_unevenly();
    }
}

static void barrier_sections(void)
{
#pragma omp parallel
    {
#pragma omp sections
        {
            work_unevenly();
#pragma omp section
            work_unevenly();
        }
        (void)never;
    }
}

static void barrier_explicit(void)
{
#pragma omp parallel
    {
        work_unevenly();
#pragma omp barrier
    }
}

/* Thread 0 is the first to come, and so takes the single. */
static void barrier_single(void)
{
#pragma omp parallel
    {
        if (omp_get_thread_num() == 1) {
            prepare_to_wait();
        }
#pragma omp single
        work_while_other_waits();
        (void)never;
    }
}

static void barrier_copyprivate(void)
{
#pragma omp parallel
    {
        int value = 0;
        if (omp_get_thread_num() == 0) {
            prepare_to_wait();
        }
#pragma omp single copyprivate(value)
        {
            work_while_other_waits();
            value = 7;
        }
        expect(value == 7, "the copied value");
    }
}

static void even_reduction(void)
{
    double sum = 0;
    int product = 1;
#pragma omp parallel reduction(+ : sum) reduction(* : product)
    {
        sum += 1.5;
        product *= 3;
        work_evenly();
    }
    expect(sum == 3 && product == 9, "the reductions");
}

static void barrier_cancellable(void)
{
#pragma omp parallel
    {
#pragma omp cancel parallel if (never)
        work_unevenly();
#pragma omp barrier
    }
}

static void barrier_cancellable_loop(void)
{
#pragma omp parallel
    {
#pragma omp cancel parallel if (never)
#pragma omp for schedule(dynamic)
        for (int i = 0; i < 2; i++) {
            work_unevenly();
        }
        (void)never;
    }
}

static void barrier_cancellable_sections(void)
{
#pragma omp parallel
    {
#pragma omp cancel parallel if (never)
#pragma omp sections
        {
            work_unevenly();
#pragma omp section
            work_unevenly();
        }
        (void)never;
    }
}

static void join_cancelled(void)
{
#pragma omp parallel
    {
        work_unevenly();
#pragma omp cancel parallel
        expect(0, "a cancellation");
    }
}

static void barrier_after_cancelled_tasks(void)
{
#pragma omp parallel
    {
#pragma omp taskgroup
        for (int i = 0; i < 20; i++) {
#pragma omp task
            {
#pragma omp cancel taskgroup
            }
        }
#pragma omp barrier
        work_unevenly();
#pragma omp barrier
    }
}

/* In the cases below, thread 0 gets there first and works, and thread 1 then waits. */
static void let_thread_0_lead(void)
{
    if (omp_get_thread_num() == 1) {
        prepare_to_wait();
    }
}

static void work_on_thread_0(void)
{
    if (omp_get_thread_num() == 0) {
        work_while_other_waits();
    }
}

static void lock_critical(void)
{
#pragma omp parallel
    {
        let_thread_0_lead();
#pragma omp critical
        work_on_thread_0();
    }
}

static void lock_named_critical(void)
{
#pragma omp parallel
    {
        let_thread_0_lead();
#pragma omp critical(named)
        work_on_thread_0();
    }
}

#define LOCK(name)                                                                                           \
    static void lock_##name(void)                                                                            \
    {                                                                                                        \
        omp_##name##_t held;                                                                                 \
        omp_init_##name(&held);                                                                              \
        PRAGMA(omp parallel)                                                                                 \
        {                                                                                                    \
            let_thread_0_lead();                                                                             \
            omp_set_##name(&held);                                                                           \
            work_on_thread_0();                                                                              \
            omp_unset_##name(&held);                                                                         \
        }                                                                                                    \
        omp_destroy_##name(&held);                                                                           \
    }

LOCK(lock)
LOCK(nest_lock)

/* A turn without an ordered section is waited for too, when the next one is fetched. */
#define ORDERED(name, index, has_section, ...)                                                               \
    static void lock_ordered_##name(void)                                                                    \
    {                                                                                                        \
        index end = (index)two;                                                                              \
        PRAGMA(omp parallel for ordered schedule(__VA_ARGS__))                                               \
        for (index i = 0; i < end; i++) {                                                                    \
            i == 0 ? work_while_other_waits() : prepare_to_wait();                                           \
            if (has_section) {                                                                               \
                PRAGMA(omp ordered)                                                                          \
                (void)never;                                                                                 \
            }                                                                                                \
        }                                                                                                    \
    }

ORDERED(section, int, 1, static, 1)
ORDERED(static, int, never, static, 1)
ORDERED(dynamic, int, never, dynamic)
ORDERED(guided, int, never, guided)
ORDERED(runtime, int, never, runtime)
ORDERED(unsigned, unsigned long long, never, dynamic)

static void lock_doacross(void)
{
#pragma omp parallel for ordered(3) schedule(static, 1)
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 1; j++) {
            for (int k = 0; k < 1; k++) {
                let_thread_0_lead();
#pragma omp ordered depend(sink : i - 1, j, k)
                work_on_thread_0();
#pragma omp ordered depend(source)
            }
        }
    }
}

static void barrier_taskwait(void)
{
#pragma omp parallel
#pragma omp single
    {
#pragma omp task
        work_while_other_waits();
        prepare_to_wait();
#pragma omp taskwait
    }
}

static void barrier_taskgroup(void)
{
#pragma omp parallel
#pragma omp single
#pragma omp taskgroup
    {
#pragma omp task
        work_while_other_waits();
        prepare_to_wait();
    }
}

static void barrier_taskwait_depend(void)
{
#pragma omp parallel
#pragma omp single
    {
#pragma omp task depend(out : two)
        work_while_other_waits();
        prepare_to_wait();
#pragma omp taskwait depend(in : two)
    }
}

static void barrier_dependence(void)
{
    int value = 0;
#pragma omp parallel
#pragma omp single
    {
#pragma omp task depend(out : value) shared(value)
        {
            work_while_other_waits();
            value = 1;
        }
        prepare_to_wait();
#pragma omp task depend(in : value) shared(value) if (never)
        expect(value == 1, "the first task to be over");
    }
}

/* The tasks run after their region has stopped, at the join, and have no timer. */
static void even_tasks(void)
{
#pragma omp parallel
#pragma omp single nowait
    {
        ticktree_start("spawn");
        for (int i = 0; i < 2; i++) {
#pragma omp task
            work_evenly();
        }
        ticktree_stop("spawn");
    }
}

static void even_timed_tasks(void)
{
#pragma omp parallel
    {
#pragma omp single
        {
            ticktree_start("spawn");
            for (int i = 0; i < 2; i++) {
#pragma omp task untied
                {
                    ticktree_start("kernel");
                    work_evenly();
                    ticktree_stop("kernel");
                }
            }
#pragma omp taskwait
            ticktree_stop("spawn");
        }
        (void)never;
    }
}

static void even_taskloop(void)
{
    int sum = 0;
    unsigned long long wide_sum = 0;
    unsigned long long end = two;
#pragma omp parallel
#pragma omp single
    {
#pragma omp taskloop num_tasks(2) reduction(+ : sum)
        for (int i = 3; i < 5; i++) {
            work_evenly();
            sum += i;
        }
#pragma omp taskloop grainsize(3) lastprivate(wide_sum)
        for (unsigned long long i = 0; i < 50 * end; i++) {
            wide_sum = i;
        }
    }
    expect(sum == 7 && wide_sum == 99, "the loops' results");
}

static void even_task_reduction(void)
{
    int sum = 0;
#pragma omp parallel reduction(task, + : sum)
    {
#pragma omp task in_reduction(+ : sum)
        {
            work_evenly();
            sum += 4;
        }
    }
    expect(sum == 8, "the tasks' sum");
}

static void barrier_task_reduction(void)
{
    int sum = 0;
#pragma omp parallel
    {
#pragma omp for reduction(task, + : sum) schedule(dynamic)
        for (int i = 0; i < 2; i++) {
            sum += 4;
            work_unevenly();
        }
        expect(sum == 8, "the loop's sum");
    }
}

static void even_task_data(void)
{
    _Alignas(64) double aligned[2] = {1, 2};
    char large[10000] = {[9999] = 5};
    char small = 3;
#pragma omp parallel
#pragma omp single
    {
#pragma omp task firstprivate(aligned, large)
        {
            expect(aligned[1] == 2 && large[9999] == 5, "the task's copies");
            work_evenly();
        }
#pragma omp task firstprivate(small) final(1)
        {
#pragma omp task
            expect(small == 3, "the inner task's copy");
            work_evenly();
        }
    }
}

static void even_detached_task(void)
{
#pragma omp parallel
    {
        omp_event_handle_t event;
#pragma omp task detach(event)
        omp_fulfill_event(event);
#pragma omp taskwait
        work_evenly();
    }
}

static void even_nested(void)
{
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(1)
#pragma omp parallel num_threads(2)
    work_evenly();
    (void)never; /* or Clang jumps to the outer fork too, which then seems to be its caller's */
}

static void even_in_league(void)
{
#pragma omp teams num_teams(1) thread_limit(2)
#pragma omp parallel
    work_evenly();
}

#define CASE(name)                                                                                           \
    {                                                                                                        \
#name, name                                                                                          \
    }
#define LOOP_CASES(name) CASE(join_##name), CASE(barrier_##name)

static const struct {
    const char *name;
    void (*body)(void);
} cases[] = {
    CASE(even),
    CASE(serial),
    CASE(serial_small_team),
    LOOP_CASES(static),
    LOOP_CASES(dynamic),
    LOOP_CASES(guided),
    LOOP_CASES(runtime),
    LOOP_CASES(auto),
    LOOP_CASES(monotonic_dynamic),
    LOOP_CASES(monotonic_guided),
    LOOP_CASES(monotonic_runtime),
    LOOP_CASES(nonmonotonic_runtime),
    LOOP_CASES(sections),
    CASE(barrier_explicit),
    CASE(barrier_single),
    CASE(barrier_copyprivate),
    CASE(even_reduction),
    CASE(barrier_cancellable),
    CASE(barrier_cancellable_loop),
    CASE(barrier_cancellable_sections),
    CASE(join_cancelled),
    CASE(barrier_after_cancelled_tasks),
    CASE(lock_critical),
    CASE(lock_named_critical),
    CASE(lock_lock),
    CASE(lock_nest_lock),
    CASE(lock_ordered_section),
    CASE(lock_ordered_static),
    CASE(lock_ordered_dynamic),
    CASE(lock_ordered_guided),
    CASE(lock_ordered_runtime),
    CASE(lock_ordered_unsigned),
    CASE(lock_doacross),
    CASE(barrier_taskwait),
    CASE(barrier_taskgroup),
    CASE(barrier_taskwait_depend),
    CASE(barrier_dependence),
    CASE(barrier_task_reduction),
    CASE(even_tasks),
    CASE(even_timed_tasks),
    CASE(even_taskloop),
    CASE(even_task_reduction),
    CASE(even_task_data),
    CASE(even_detached_task),
    CASE(even_nested),
    CASE(even_in_league),
};

int main(int argc, char **argv)
{
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        if (argc == 1) {
            puts(cases[i].name);
        }
        for (int argument = 1; argument < argc; argument++) {
            if (strcmp(argv[argument], cases[i].name) == 0) {
                play(cases[i].name, cases[i].body);
            }
        }
    }
}
