/* The short form in a program with OpenMP threads. Only the real clock takes it, so this checks paths and
 * counts. */
#include "support/recorded.h"

#include "record/detours.h"
#include "runtime/runtime.h"

#include <omp.h>
#include <stdlib.h>

enum {
    STEPS = 10
};

static void pair(const char *name)
{
    ticktree_start(name);
    ticktree_stop(name);
}

/* The worker starts its region while the initial thread is inside another, which it started in the team. */
static void run_team(void)
{
#pragma omp parallel num_threads(2)
    {
        if (omp_get_thread_num() == 0) {
            ticktree_start("leading");
        }
#pragma omp barrier
        if (omp_get_thread_num() == 1) {
            pair("helping");
            pair("helping");
        }
#pragma omp barrier
        if (omp_get_thread_num() == 0) {
            ticktree_stop("leading");
        }
    }
}

static void assert_workers_follow_serial_regions(void)
{
    const char *const phases[] = {"dynamics", "physics"};
    for (int step = 0; step < 2 * STEPS; step++) {
        ticktree_start(phases[step % 2]);
        run_team();
        ticktree_stop(phases[step % 2]);
    }
    look();
    assert_int_equal(summary->regions.count, 6);
    assert_int_equal(region_at("dynamics > helping")->calls, 2 * STEPS);
    assert_int_equal(region_at("physics > helping")->calls, 2 * STEPS);
}

static void workers_follow_only_serial_regions(void **state)
{
    (void)state;
    assert_workers_follow_serial_regions();
}

static void so_they_do_with_cpu_time(void **state)
{
    (void)state;
    ticktree_set_option("cpu", "on");
    assert_workers_follow_serial_regions();
}

int main(void)
{
    setenv("OMP_NUM_THREADS", "2", 1);
    tt_ensure_started();
    tt_set_detour(TT_DETOUR_AWAITS_MPI, false);
    const struct CMUnitTest tests[] = {
        FRESH_TEST(workers_follow_only_serial_regions),
        FRESH_TEST(so_they_do_with_cpu_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
