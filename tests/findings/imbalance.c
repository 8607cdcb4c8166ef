/* The findings on uneven work, on jobs with a planted cause and on jobs with none. */
#include "base/hash.h"
#include "findings/job.h"
#include "support/unit.h"

/* What a job must have for its cause to be found. */
typedef enum {
    NEEDS_NOTHING,
    NEEDS_WRAPPERS
} need;

static void check(void (*step)(int), need needed, const char *findings, const char *words)
{
    for (int variant = 0; variant < 12; variant++) {
        job planted = {.step = step, .ranks = 2 << variant / 4, .steps = 200};
        planted.without_wrappers = variant & 1;
        planted.without_steps = variant & 2;
        if (planted.without_wrappers && needed == NEEDS_WRAPPERS) {
            continue;
        }
        const tt_summary *summary = simulate(planted);
        assert_findings(summary, findings);
        if (words) {
            assert_says(summary, words);
        }
    }
}

/* Up to 3% more, differently on each rank and in each step. */
static void noisy_work(const char *name, int64_t time, int step)
{
    enter(ALL_RANKS, name);
    for (int rank = 0; rank < job_ranks(); rank++) {
        uint64_t noise = tt_hash_pair(tt_hash_pair(tt_hash_text(name), (uint64_t)step), (uint64_t)rank);
        spend(rank, time + (int64_t)(noise % (uint64_t)(time * 3 / 100)));
    }
    leave(ALL_RANKS, name);
}

static void model_step(int step, int slow_rank)
{
    enter(ALL_RANKS, "step");
    noisy_work("dynamics", 5 * MS, step);
    uneven_work("physics", 10 * MS, slow_rank, 10 * MS);
    reduce_in("halo", MS);
    leave(ALL_RANKS, "step");
}

static void balanced(int step)
{
    model_step(step, NO_RANK);
}

static void heavy_on_all_every_fourth_step(int step)
{
    model_step(step, step % 4 == 0 ? ALL_RANKS : NO_RANK);
}

static void output_with_heavy_steps(int step)
{
    uneven_work("physics", 10 * MS, step % 4 == 0 ? ALL_RANKS : NO_RANK, 10 * MS);
    uneven_work("output", US, step % 4 == 0 ? ALL_RANKS : NO_RANK, 10 * MS);
    reduce_in("halo", MS);
}

static void mostly_transfer(int step)
{
    noisy_work("physics", MS, step);
    exchange_in_ring(5 * MS);
    reduce_in("solver", 5 * MS);
}

static void even_runs_get_no_finding(void **state)
{
    (void)state;
    check(balanced, NEEDS_NOTHING, "", NULL);
}

static void even_work_that_recurs_and_long_transfers_are_no_imbalance(void **state)
{
    (void)state;
    for (int variant = 0; variant < 12; variant++) {
        job even = {.ranks = 2 << variant / 4,
                    .steps = 200,
                    .without_wrappers = variant & 1,
                    .without_steps = variant & 2};
        even.step = heavy_on_all_every_fourth_step;
        assert_findings(simulate(even), even.without_steps ? "" : "periodic: step > physics");
        even.step = output_with_heavy_steps;
        assert_findings(simulate(even), even.without_steps ? "" : "periodic: physics; periodic: output");
        even.step = mostly_transfer;
        assert_findings(simulate(even), even.without_wrappers ? "" : "transfer: -");
    }
}

static void land_and_sea(int step)
{
    (void)step;
    uneven_work("land", 10 * MS, 0, 5 * MS);
    uneven_work("sea", 10 * MS, 0, -5 * MS);
    reduce_in("halo", MS);
}

static void work_that_evens_out_costs_nothing(void **state)
{
    (void)state;
    check(land_and_sea, NEEDS_WRAPPERS, "", NULL);
}

static void rank_0_is_slow(int step)
{
    model_step(step, 0);
}

static void halo_comes_first(int step)
{
    (void)step;
    enter(ALL_RANKS, "halo");
    exchange_in_ring(MS);
    leave(ALL_RANKS, "halo");
    uneven_work("physics", 10 * MS, 1, 10 * MS);
}

static void the_region_that_works_is_named_and_not_the_one_that_waits(void **state)
{
    (void)state;
    check(rank_0_is_slow, NEEDS_NOTHING, "imbalance: step > physics", "for it in halo");
    check(halo_comes_first, NEEDS_NOTHING, "imbalance: physics", "rank 1 works");
    const tt_summary *summary = simulate((job){.step = rank_0_is_slow, .ranks = 4, .steps = 100});
    assert_near(summary->findings.items[0].stake, 750 * MS, 2);
    assert_says(summary, "in halo > MPI_Allreduce; rank 0 works");
}

static void the_slow_rank_moves(int step)
{
    model_step(step, step % job_ranks());
}

static void equal_totals_do_not_hide_a_moving_slow_rank(void **state)
{
    (void)state;
    check(the_slow_rank_moves, NEEDS_NOTHING, "imbalance: step > physics", "the slow rank ");
    job unmarked = {.step = the_slow_rank_moves, .ranks = 4, .steps = 40, .without_steps = true};
    assert_says(simulate(unmarked), "seems to change from call to call; to be sure, mark the steps");
}

static void moving_after_jitter(int step)
{
    uneven_work("dynamics", 5 * MS, step / 3 % job_ranks(), MS);
    uneven_work("physics", 4 * MS, step % job_ranks(), 10 * MS);
    reduce_in("halo", 20 * US);
}

static void jitter_nearby_does_not_shift_the_blame(void **state)
{
    (void)state;
    check(moving_after_jitter, NEEDS_NOTHING, "imbalance: physics", "for it in halo");
}

static void three_small_causes(int step)
{
    uneven_work("dynamics", 10 * MS, step % 2, 9 * MS);
    reduce_in("solver", US);
    uneven_work("physics", 10 * MS, step % 2, 8 * MS);
    reduce_in("halo", US);
    uneven_work("ice", 10 * MS, step % 2, 7 * MS);
    reduce_in("coupler", US);
}

static void small_causes_count_when_they_add_up(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){.step = three_small_causes, .ranks = 2, .steps = 100});
    assert_findings(summary, "imbalance: dynamics; imbalance: physics; imbalance: ice");
}

static void ranks_are_late_in_turn(int step)
{
    (void)step;
    for (int rank = 0; rank < job_ranks(); rank++) {
        spend(rank, 10 * MS);
        allreduce(US);
    }
}

static void waiting_without_a_cause_is_reported_with_fitting_advice(void **state)
{
    (void)state;
    job model = {.step = ranks_are_late_in_turn, .ranks = 2, .steps = 50};
    const tt_summary *summary = simulate(model);
    assert_findings(summary, "imbalance: -");
    assert_says(summary, "briefly and in turn");
    model.without_steps = true;
    assert_says(simulate(model), "mark the steps");
}

static void slow_every_fourth_step(int step)
{
    uneven_work("physics", 5 * MS, step % 4 == 0 ? step / 4 % job_ranks() : NO_RANK, 10 * MS);
    reduce_in("halo", MS);
}

static void periodic_imbalance_gets_its_true_share(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){.step = slow_every_fourth_step, .ranks = 4, .steps = 4096});
    assert_findings(summary, "imbalance: physics");
    assert_near(region_at(summary, "physics")->step_imbalance->lost, 1024 * 7500 * US, 10);
}

static void rank_0_writes_alone(int step)
{
    noisy_work("physics", 10 * MS, step);
    work(0, "output", 10 * MS);
    reduce_in("halo", MS);
}

static void a_region_of_one_rank_is_named(void **state)
{
    (void)state;
    check(rank_0_writes_alone, NEEDS_NOTHING, "imbalance: output", "for it in halo");
}

static int64_t atmosphere_time;

static void coupled_model(int step)
{
    (void)step;
    for (int rank = 0; rank < job_ranks(); rank++) {
        work(rank, rank % 2 ? "atmosphere" : "ocean", rank % 2 ? atmosphere_time : 10 * MS);
    }
    reduce_in("coupler", MS);
}

static void only_the_slower_component_is_named(void **state)
{
    (void)state;
    atmosphere_time = 10 * MS;
    check(coupled_model, NEEDS_NOTHING, "", NULL);
    atmosphere_time = 15 * MS;
    check(coupled_model, NEEDS_NOTHING, "imbalance: atmosphere", "for it in coupler");
}

static void two_causes(int step)
{
    (void)step;
    uneven_work("dynamics", 10 * MS, 0, 6 * MS);
    reduce_in("solver", MS);
    uneven_work("physics", 10 * MS, 1, 12 * MS);
    reduce_in("halo", MS);
}

static void causes_are_ranked_and_each_has_its_own_waiter(void **state)
{
    (void)state;
    check(two_causes, NEEDS_NOTHING, "imbalance: physics; imbalance: dynamics", "for it in solver");
    check(two_causes, NEEDS_NOTHING, "imbalance: physics; imbalance: dynamics", "for it in halo");
}

static void solver_works_and_waits(int step)
{
    enter(ALL_RANKS, "solver");
    spend(ALL_RANKS, 10 * MS);
    spend(step % job_ranks(), 10 * MS);
    allreduce(MS);
    leave(ALL_RANKS, "solver");
}

static void a_region_that_waits_for_its_own_work_is_named(void **state)
{
    (void)state;
    check(solver_works_and_waits, NEEDS_WRAPPERS, "imbalance: solver", "solver > MPI_Allreduce");
}

static void no_regions(int step)
{
    (void)step;
    spend(ALL_RANKS, 10 * MS);
    spend(1, 10 * MS);
    allreduce(MS);
}

static void a_program_without_regions_learns_its_slow_rank(void **state)
{
    (void)state;
    check(no_regions, NEEDS_WRAPPERS, "imbalance: -", "rank 1 works");
}

static bool untimed_rank_moves;

static void only_the_wait_is_timed(int step)
{
    work(ALL_RANKS, "dynamics", 5 * MS);
    spend(untimed_rank_moves ? step % job_ranks() : 1, 15 * MS);
    reduce_in("halo", 10 * US);
}

static void uneven_with_trivial_calls(int step)
{
    uneven_work("solve", step % 2 ? 10 * MS : 10 * US, 1, step % 2 ? 10 * MS : 0);
}

static void uneven_work_with_some_trivial_calls_is_not_called_a_wait(void **state)
{
    (void)state;
    job planted = {.step = uneven_with_trivial_calls, .ranks = 2, .steps = 30, .without_wrappers = true};
    assert_findings(simulate(planted), "periodic: solve");
    planted.without_steps = true;
    assert_findings(simulate(planted), "imbalance: solve");
}

static void a_wait_for_untimed_work_is_not_called_uneven_work(void **state)
{
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        untimed_rank_moves = variant & 1;
        const tt_summary *summary = simulate((job){
            .step = only_the_wait_is_timed, .ranks = 2 + variant / 2, .steps = 30, .without_wrappers = true});
        assert_findings(summary, "imbalance: -");
        assert_says(summary, "Work that no region times is uneven");
        assert_says(summary, "for it in halo");
    }
}

static int64_t second_thread_time;

static void two_threads(int step)
{
    (void)step;
    work(ALL_RANKS, "loop", 100 * MS);
    work_on_second_thread("loop", second_thread_time);
}

static void uneven_threads_are_found(void **state)
{
    (void)state;
    second_thread_time = 50 * MS;
    const tt_summary *summary = simulate((job){.step = two_threads, .ranks = 2, .steps = 3});
    assert_findings(summary, "thread-imbalance: loop");
    assert_float_equal(summary->whole.efficiency->thread_balance, 0.75, 1e-3);

    second_thread_time = 100 * MS;
    summary = simulate((job){.step = two_threads, .ranks = 2, .steps = 3});
    assert_findings(summary, "");
    assert_float_equal(region_at(summary, "loop")->efficiency->thread_balance, 1, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_runs_get_no_finding),
        cmocka_unit_test(even_work_that_recurs_and_long_transfers_are_no_imbalance),
        cmocka_unit_test(work_that_evens_out_costs_nothing),
        cmocka_unit_test(the_region_that_works_is_named_and_not_the_one_that_waits),
        cmocka_unit_test(equal_totals_do_not_hide_a_moving_slow_rank),
        cmocka_unit_test(jitter_nearby_does_not_shift_the_blame),
        cmocka_unit_test(small_causes_count_when_they_add_up),
        cmocka_unit_test(waiting_without_a_cause_is_reported_with_fitting_advice),
        cmocka_unit_test(periodic_imbalance_gets_its_true_share),
        cmocka_unit_test(a_region_of_one_rank_is_named),
        cmocka_unit_test(only_the_slower_component_is_named),
        cmocka_unit_test(causes_are_ranked_and_each_has_its_own_waiter),
        cmocka_unit_test(a_region_that_waits_for_its_own_work_is_named),
        cmocka_unit_test(a_program_without_regions_learns_its_slow_rank),
        cmocka_unit_test(uneven_work_with_some_trivial_calls_is_not_called_a_wait),
        cmocka_unit_test(a_wait_for_untimed_work_is_not_called_uneven_work),
        cmocka_unit_test(uneven_threads_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
