/* The accounts of OpenMP threads, on an injected clock. Each thread has its own time, so a team's members can
 * play their parts one after another, or all at once. */
#include "support/recorded.h"

#include "calls/mpi_calls.h"
#include "calls/teams.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#define MS INT64_C(1000000)

enum {
    WIDTH = 4,
    RUNS = 50,
    SLACK_NS = 4 * TT_BARRIER_COST_NS
};

static pthread_barrier_t in_step; /* for the threads of the widest team; it takes no time */

typedef void (*part)(int thread);

typedef struct {
    tt_team *team;
    part play;
    int thread;
    int64_t time; /* of its start, and then of its end */
    pthread_barrier_t *all_there;
} member;

static void *run_worker(void *context)
{
    member *self = context;
    fake_now = self->time;
    tt_node *construct = tt_worker_begin(self->team);
    pthread_barrier_wait(self->all_there); /* or one would inherit another's record */
    self->play(self->thread);
    tt_worker_end(construct);
    self->time = fake_now;
    return NULL;
}

static void run_team(const char *name, int size, part play)
{
    tt_team team = {.forked_at = 0};
    int64_t now = 0;
    tt_teams_prepare(0, &now);
    tt_team_fork(&team, name, strlen(name));
    tt_team_begin_as_primary(&team, size);

    pthread_t threads[WIDTH];
    member members[WIDTH];
    pthread_barrier_t all_there;
    pthread_barrier_init(&all_there, NULL, (unsigned)size);
    for (int thread = 1; thread < size; thread++) {
        members[thread] = (member){&team, play, thread, fake_now, &all_there};
        pthread_create(&threads[thread], NULL, run_worker, &members[thread]);
    }
    pthread_barrier_wait(&all_there);
    play(0);
    tt_barrier_begin();
    for (int thread = 1; thread < size; thread++) {
        pthread_join(threads[thread], NULL);
        fake_now = tt_max(fake_now, members[thread].time);
    }
    pthread_barrier_destroy(&all_there);
    tt_team_join(&team, size);
}

static void wait_at_barrier(int64_t time)
{
    tt_barrier_begin();
    pass_ns(time);
    tt_barrier_end();
}

static void wait_for_lock(int64_t time)
{
    int64_t began = tt_lock_wait_begin();
    pass_ns(time);
    tt_lock_wait_end(began);
}

static int64_t mean_of(const tt_summary_region *region, tt_metric metric)
{
    return region->stats[metric]->mean;
}

#define assert_about(time, ms) assert_in_range((time) + SLACK_NS, (ms)*MS, (ms)*MS + INT64_C(2) * SLACK_NS)
#define assert_losses(region, serial, barrier, lock)                                                         \
    do {                                                                                                     \
        assert_about(mean_of(region, TT_OPENMP_SERIAL), serial);                                             \
        assert_about(mean_of(region, TT_OPENMP_BARRIER), barrier);                                           \
        assert_about(mean_of(region, TT_OPENMP_LOCK), lock);                                                 \
    } while (0)

static void assert_only_finding(const char *kind, const char *path, int64_t ms)
{
    assert_int_equal(summary->findings.count, 1);
    const tt_finding *finding = summary->findings.items;
    assert_string_equal(finding->kind, kind);
    assert_string_equal(tt_summary_path(&recorded_arena, summary, finding->region), path);
    assert_about(finding->stake, ms);
}

static void work_evenly(int thread)
{
    (void)thread;
    pass_ns(100 * MS);
}

/* The widest team is the process's, and outlasts a reset; so all tests have it. */
static int have_widest_team(void **state)
{
    (void)state;
    run_team("team", WIDTH, work_evenly);
    return pthread_barrier_init(&in_step, NULL, WIDTH);
}

static void work_in_kernel(int thread)
{
    (void)thread;
    spend("kernel", 100 * MS);
}

static void serial_code_and_small_teams_leave_threads_idle(void **state)
{
    (void)state;
    run_team("team", WIDTH, work_evenly);
    spend("output", 400 * MS);
    look();
    assert_losses(region_at("team"), 0, 0, 0);
    assert_only_finding("openmp-serial", "output", 300);
    assert_true(summary->whole.efficiency->openmp == 0.4);

    run_team("pair", 2, work_in_kernel);
    look();
    assert_losses(region_at("pair"), 50, 0, 0);
    assert_losses(region_at("pair > kernel"), 50, 0, 0);
}

static void queue_for_lock(int thread)
{
    ticktree_start("update");
    wait_for_lock(100 * MS * thread);
    pass_ns(100 * MS);
    ticktree_stop("update");
}

static void waiting_behind_a_lock_is_the_locks_doing(void **state)
{
    (void)state;
    run_team("team", WIDTH, queue_for_lock);
    look();
    assert_losses(&summary->whole, 0, 0, 300);
    assert_losses(region_at("team"), 0, 0, 300);
    assert_only_finding("openmp-lock", "team > update", 300);
}

static void wait_for_uneven_work(int thread)
{
    spend("compute", thread == 2 ? 500 * MS : 100 * MS);
    ticktree_start("exchange");
    wait_at_barrier(thread == 2 ? 0 : 400 * MS);
    ticktree_stop("exchange");
}

static void uneven_work_is_blamed_and_not_the_barrier_after_it(void **state)
{
    (void)state;
    run_team("team", WIDTH, wait_for_uneven_work);
    look();
    assert_losses(region_at("team"), 0, 300, 0);
    assert_only_finding("thread-imbalance", "team > compute", 300);
}

static void take_turns(int thread)
{
    ticktree_start("solve");
    for (int turn = 0; turn < WIDTH; turn++) {
        (turn == thread ? pass_ns : wait_at_barrier)(100 * MS);
    }
    ticktree_stop("solve");
}

static void waiting_with_no_uneven_totals_is_placed(void **state)
{
    (void)state;
    run_team("team", WIDTH, take_turns);
    look();
    assert_only_finding("thread-imbalance", "team", 300);
    assert_int_equal(count_findings("thread-imbalance", "at barriers, most in solve;"), 1);
}

static void run_own_section(int thread)
{
    static const char *const names[WIDTH] = {"ocean", "ice", "land", "air"};
    spend(names[thread], 100 * MS);
}

/* The inner teams must be there at the same time, to have threads of their own. */
static void work_beside_other_team(int thread)
{
    pthread_barrier_wait(&in_step);
    work_evenly(thread);
}

static void run_inner_team(int thread)
{
    run_team(thread ? "radiation" : "dynamics", 2, work_beside_other_team);
}

static void regions_side_by_side_lose_nothing(void **state)
{
    (void)state;
    run_team("sections", WIDTH, run_own_section);
    run_team("outer", 2, run_inner_team);
    look();
    assert_losses(&summary->whole, 0, 0, 0);
    assert_int_equal(region_at("outer > radiation")->calls, 2);
    assert_int_equal(summary->findings.count, 0);
}

static void *run_solver(void *unused)
{
    ticktree_start("solver");
    run_team("team", WIDTH, work_evenly);
    ticktree_stop("solver");
    return unused;
}

static void another_threads_team_sits_under_that_threads_region(void **state)
{
    (void)state;
    ticktree_start("waiting");
    pthread_t other;
    pthread_create(&other, NULL, run_solver, NULL);
    pthread_join(other, NULL);
    pass_ns(100 * MS);
    ticktree_stop("waiting");
    look();
    assert_int_equal(region_at("solver > team")->calls, WIDTH);
    assert_losses(&summary->whole, 0, 0, 0);
    assert_int_equal(summary->findings.count, 0);
}

static void solve_again(int thread)
{
    (void)thread;
    spend("solve", 100 * MS);
}

static void a_recursion_through_a_team_is_still_its_work(void **state)
{
    (void)state;
    ticktree_start("solve");
    run_team("team", WIDTH, solve_again);
    ticktree_stop("solve");
    look();
    assert_losses(&summary->whole, 0, 0, 0);
}

static void call_mpi_for_all(int thread)
{
    pass_ns(100 * MS);
    if (thread == 0) {
        tt_node *call = tt_mpi_call_begin("MPI_Wait", 8, TT_KIND_MPI_EXCHANGE);
        pass_ns(300 * MS);
        tt_mpi_call_end(call, 0, 0, TT_KEY_BY_PATH);
    }
    wait_at_barrier(thread == 0 ? 0 : 300 * MS);
}

static void waiting_for_the_thread_in_mpi_is_mpis_time(void **state)
{
    (void)state;
    tt_mpi_calls_are_wrapped();
    run_team("team", WIDTH, call_mpi_for_all);
    look();
    assert_about(mean_of(&summary->whole, TT_MPI), 300);
    assert_losses(&summary->whole, 0, 0, 0);
}

/* Thread 1 waits through the pause, and the others work through it. */
static void pause_in_team(int thread)
{
    pass_ns(100 * MS);
    if (thread == 1) {
        tt_barrier_begin();
    }
    pthread_barrier_wait(&in_step);
    if (thread == 0) {
        ticktree_disable();
    }
    pass_ns(900 * MS);
    if (thread == 0) {
        ticktree_enable();
    }
    pthread_barrier_wait(&in_step);
    pass_ns(200 * MS);
    tt_barrier_end();
}

static void a_pause_in_a_team_is_neither_work_nor_loss(void **state)
{
    (void)state;
    run_team("team", WIDTH, pause_in_team);
    look();
    assert_about(tt_counted_of(region_at("team"))->mean, 300);
    assert_losses(region_at("team"), 0, 50, 0);
    assert_losses(&summary->whole, 0, 50, 0);
}

static _Atomic(const tt_node *) home;

static void run_task_at_barrier(int thread)
{
    if (thread == 0) {
        ticktree_start("spawn");
        home = tt_task_home();
        ticktree_stop("spawn");
    }
    pthread_barrier_wait(&in_step);
    ticktree_start("exchange");
    tt_barrier_begin();
    tt_task_frame frame;
    tt_task_begin(&frame, home);
    pass_ns(60 * MS);
    tt_task_end(&frame);
    pass_ns(40 * MS);
    tt_barrier_end();
    ticktree_stop("exchange");
}

static void a_task_in_a_barrier_is_work_of_the_region_that_made_it(void **state)
{
    (void)state;
    run_team("team", WIDTH, run_task_at_barrier);
    look();
    assert_region("team > spawn", 1, 60 * MS, 60 * MS);
    assert_int_equal(mean_of(region_at("team > spawn"), TT_THREAD_MEAN), 60 * MS);
    assert_region("team > exchange", WIDTH, 40 * MS, 40 * MS);
    assert_losses(&summary->whole, 0, 40, 0);
}

/* Random runs */

static _Atomic int64_t useful;
static _Atomic unsigned seeds;

static void act_at_random(unsigned *seed, int depth, bool is_in_team);

static void play_at_random(int thread)
{
    unsigned seed = seeds * WIDTH + (unsigned)thread;
    act_at_random(&seed, 1, true);
}

static void act_at_random(unsigned *seed, int depth, bool is_in_team)
{
    static const char *const names[] = {"a", "b", "c"};
    for (int events = 1 + rand_r(seed) % 6; events > 0; events--) {
        int64_t time = INT64_C(1000) * (1 + rand_r(seed) % 300);
        int dice = rand_r(seed) % 10;
        if (dice < 3 && depth < 4) {
            const char *name = names[rand_r(seed) % TT_COUNT_OF(names)];
            ticktree_start(name);
            act_at_random(seed, depth + 1, is_in_team);
            ticktree_stop(name);
        } else if (dice < 7 && !is_in_team) {
            seeds++;
            run_team(dice % 2 ? "team" : "other team", 1 + rand_r(seed) % WIDTH, play_at_random);
        } else if (dice < 7) {
            (dice % 2 ? wait_at_barrier : wait_for_lock)(time);
        } else {
            pass_ns(time);
            useful += time;
        }
    }
}

static void assert_parts_add_up(const tt_summary_region *region)
{
    int64_t parts = 0;
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        if (tt_metrics[metric].group == TT_GROUP_OPENMP) {
            assert_true(mean_of(region, metric) >= 0);
            parts += mean_of(region, metric);
        }
    }
    assert_int_equal(parts, mean_of(region, TT_OPENMP));
    assert_in_range(parts, 0, tt_counted_of(region)->mean);
}

static void random_runs_keep_the_ledgers_laws(void **state)
{
    for (unsigned run = 0; run < RUNS; run++) {
        start_afresh(state);
        useful = 0;
        unsigned seed = run;
        int64_t began = fake_now;
        for (int step = 0; step < 3; step++) {
            act_at_random(&seed, 0, false);
        }
        look();
        int64_t elapsed = fake_now - began;
        assert_int_equal(mean_of(&summary->whole, TT_OPENMP), elapsed - useful / WIDTH);
        assert_parts_add_up(&summary->whole);
        TT_EACH (const tt_summary_region, region, summary->regions) {
            assert_parts_add_up(region);
        }
        const double *share = summary->whole.ledger->share;
        assert_true(fabs(share[TT_ACCOUNT_USEFUL] + share[TT_ACCOUNT_OPENMP] - 1) < 1e-9);
        assert_true(fabs(share[TT_ACCOUNT_USEFUL] - summary->whole.efficiency->openmp) < 0.00011);
        int64_t staked = 0;
        TT_EACH (const tt_finding, finding, summary->findings) {
            staked += finding->stake;
        }
        assert_in_range(staked, 0, mean_of(&summary->whole, TT_OPENMP));
    }
}

int main(void)
{
    use_fake_clock();
    fake_now = 1; /* a wait that begins at 0 is one that is not recorded */
    const struct CMUnitTest tests[] = {
        FRESH_TEST(serial_code_and_small_teams_leave_threads_idle),
        FRESH_TEST(waiting_behind_a_lock_is_the_locks_doing),
        FRESH_TEST(uneven_work_is_blamed_and_not_the_barrier_after_it),
        FRESH_TEST(waiting_with_no_uneven_totals_is_placed),
        FRESH_TEST(regions_side_by_side_lose_nothing),
        FRESH_TEST(another_threads_team_sits_under_that_threads_region),
        FRESH_TEST(a_recursion_through_a_team_is_still_its_work),
        FRESH_TEST(a_pause_in_a_team_is_neither_work_nor_loss),
        FRESH_TEST(a_task_in_a_barrier_is_work_of_the_region_that_made_it),
        FRESH_TEST(random_runs_keep_the_ledgers_laws),
        FRESH_TEST(waiting_for_the_thread_in_mpi_is_mpis_time),
    };
    return cmocka_run_group_tests(tests, have_widest_team, NULL);
}
