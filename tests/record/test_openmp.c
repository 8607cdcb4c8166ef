/* OpenMP teams. */
#include "support/recorded.h"

#include "report/text.h"

#include <omp.h>
#include <pthread.h>

static void workers_sit_under_the_region_open_at_the_fork(void **state)
{
    (void)state;
    const char *const phases[] = {"dynamics", "physics"};
    ticktree_start("run");
    for (int step = 0; step < 20; step++) {
        ticktree_start(phases[step % 2]);
        spend("kernel", 1); /* the same path outside a team must not become the workers' parent */
#pragma omp parallel num_threads(4)
        {
            ticktree_start("kernel");
#pragma omp barrier
            spend("column", 1 + omp_get_thread_num());
            ticktree_stop("kernel");
        }
        ticktree_stop(phases[step % 2]);
    }
    ticktree_stop("run");
    look();
    assert_int_equal(summary->regions.count, 7);
    assert_region("run > physics > kernel > column", 40, 40, 40);
    assert_int_equal(region_at("run > dynamics > kernel")->calls, 50);
    assert_int_equal(region_at("run > dynamics > kernel")->max_thread, 3);
    assert_int_equal(region_at("run > dynamics > kernel")->threads, 4);
}

static void list_by_name(tt_arena *arena, void *rows)
{
    *(tt_named_rows *)rows = tt_list_by_name(arena, profile);
}

static void a_region_of_workers_alone_is_in_the_sums(void **state)
{
    (void)state;
#pragma omp parallel num_threads(3)
    if (omp_get_thread_num() > 0) {
        spend("helpers", 10L * omp_get_thread_num());
    }
    look();
    assert_region("helpers", 2, 20, 20);
    tt_named_rows rows = {0};
    assert_true(tt_arena_run(&recorded_arena, list_by_name, &rows));
    assert_int_equal(rows.count, 3);
    assert_string_equal(rows.items[2].suffix, ".sum");
    assert_int_equal(rows.items[2].row.wall, 30);
}

static void a_team_that_restarts_the_open_region_joins_it(void **state)
{
    (void)state;
    ticktree_start("solve");
#pragma omp parallel num_threads(2)
    {
        ticktree_start("solve");
        spend("sweep", 1);
        ticktree_stop("solve");
    }
    ticktree_stop("solve");
    look();
    assert_int_equal(summary->regions.count, 2);
    assert_int_equal(region_at("solve")->calls, 3);
    assert_int_equal(region_at("solve > sweep")->calls, 2);
}

static void *work_beside(void *unused)
{
    for (int call = 0; call < 1000; call++) {
        spend("beside", 1);
    }
    return unused;
}

static void nested_teams_and_plain_threads_count_exactly(void **state)
{
    (void)state;
    pthread_t plain;
    pthread_create(&plain, NULL, work_beside, NULL);
    omp_set_max_active_levels(2);
    ticktree_start("nest");
    for (int round = 0; round < 50; round++) {
#pragma omp parallel num_threads(2)
#pragma omp parallel num_threads(2)
        spend("inner", 1);
    }
    ticktree_stop("nest");
    pthread_join(plain, NULL);
    look();
    assert_int_equal(region_at("nest > inner")->calls, 200);
    assert_region("beside", 1000, 1000, 1000);
}

static void alternating_team_sizes_need_bounded_memory(void **state)
{
    (void)state;
    enum {
        ROUNDS = 2000 /* libgomp makes two new threads for each larger team */
    };
    for (int round = 0; round < ROUNDS; round++) {
#pragma omp parallel num_threads(round % 2 ? 4 : 2)
        spend("alternating", 1);
    }
    look();
    assert_int_equal(region_at("alternating")->calls, 3 * ROUNDS);
    assert_in_range(profile->threads.count, 4, ROUNDS / 10);
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {
        FRESH_TEST(workers_sit_under_the_region_open_at_the_fork),
        FRESH_TEST(a_region_of_workers_alone_is_in_the_sums),
        FRESH_TEST(a_team_that_restarts_the_open_region_joins_it),
        FRESH_TEST(nested_teams_and_plain_threads_count_exactly),
        FRESH_TEST(alternating_team_sizes_need_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
