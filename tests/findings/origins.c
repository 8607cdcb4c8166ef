/* Causes that are easily laid to the wrong region or rank. */
#include "findings/job.h"
#include "report/text.h"
#include "support/unit.h"

static void assert_first(const tt_summary *summary, tt_finding_kind kind, int64_t rank)
{
    assert_true(summary->findings.count > 0);
    const tt_finding *first = &summary->findings.items[0];
    assert_true(tt_finding_is(first, kind));
    assert_int_equal(first->ranks.count > 0 ? first->ranks.items[0] : NO_RANK, rank);
}

static void small_region_beside_untimed_work(int step)
{
    spend(step % 2, 20 * MS);
    work(0, "pack", step % 10 == 1 ? 10 * MS : 0);
    allreduce(10 * US);
}

static void a_region_is_not_charged_with_more_than_it_takes(void **state)
{
    (void)state;
    for (int variant = 0; variant < 2; variant++) {
        const tt_summary *summary = simulate((job){
            .step = small_region_beside_untimed_work, .ranks = 2, .steps = 80, .without_steps = variant});
        assert_first(summary, TT_FINDING_UNTIMED_IMBALANCE, NO_RANK);
        assert_in_range(summary->findings.items[0].stake, 700 * MS, 800 * MS);
        TT_EACH (const tt_finding, finding, summary->findings) {
            assert_true(finding->region == TT_NONE || finding->stake <= 80 * MS);
        }
    }
}

/* As in a dense eigensolver: the calls of all regions shrink with the matrix, and the rank that owns the
 * panel works on it in the parent's own time. */
static void panels_of_a_shrinking_matrix(int step)
{
    int64_t left = 101 - step;
    enter(ALL_RANKS, "reduce");
    spend(step % job_ranks(), left * 200 * US);
    uneven_work("copy", left * 8 * US, step % job_ranks(), left * US);
    reduce_in("share", 10 * US);
    work(ALL_RANKS, "update", left * 300 * US);
    leave(ALL_RANKS, "reduce");
}

static void calls_that_vary_alike_on_all_ranks_are_not_blamed_for_a_wait(void **state)
{
    (void)state;
    const int sizes[] = {2, 4, 24};
    for (int variant = 0; variant < 6; variant++) {
        job solver = {.step = panels_of_a_shrinking_matrix, .ranks = sizes[variant / 2], .steps = 100};
        solver.without_steps = variant % 2;
        const tt_summary *summary = simulate(solver);
        assert_near(region_at(summary, "reduce > copy")->stats[TT_WALL]->mean, 41 * MS, 5);
        assert_findings(summary, solver.without_steps ? "imbalance: -" : "imbalance: reduce");
        assert_in_range(summary->findings.items[0].stake, true_waiting() / 2, true_waiting());
    }
}

static int slow_worker;

static void last_rank_serves(int step)
{
    (void)step;
    int server = job_ranks() - 1;
    for (int rank = 0; rank < server; rank++) {
        work(rank, "physics", rank == slow_worker ? 80 * MS : 50 * MS);
        send_and_receive(rank, server, 10 * US);
    }
    allreduce_among(0, server, 8, 10 * US);
}

static void a_server_does_not_make_even_ranks_uneven(void **state)
{
    (void)state;
    slow_worker = NO_RANK;
    const tt_summary *summary = simulate((job){.step = last_rank_serves, .ranks = 4, .steps = 30});
    assert_findings(summary, "idle-ranks: -");
    assert_first(summary, TT_FINDING_IDLE_RANKS, 3);
    assert_near(summary->findings.items[0].stake, summary->whole.stats[TT_WAIT]->mean, 1);

    slow_worker = 1;
    summary = simulate((job){.step = last_rank_serves, .ranks = 4, .steps = 30});
    assert_findings(summary, "imbalance: physics; idle-ranks: -");
    assert_says(summary, "rank 1 works 2.40 s in it, against a mean of 1.80 s");
}

static void each_waits_for_the_one_before(int step)
{
    (void)step;
    for (int rank = 0; rank < job_ranks(); rank++) {
        spend(rank, 10 * MS);
        if (rank + 1 < job_ranks()) {
            send_and_receive(rank, rank + 1, 10 * US);
        }
    }
    allreduce(10 * US);
}

static void no_rank_is_late_in_a_pipeline(void **state)
{
    (void)state;
    const tt_summary *summary = simulate(
        (job){.step = each_waits_for_the_one_before, .ranks = 4, .steps = 30, .without_steps = true});
    assert_findings(summary, "imbalance: -");
    assert_first(summary, TT_FINDING_PIPELINE, NO_RANK);
    assert_near(summary->findings.items[0].stake, true_waiting(), 2);
}

static void two_ranks_are_late_in_two_phases(int step)
{
    (void)step;
    for (int late = 0; late < 2; late++) {
        spend(ALL_RANKS, 10 * MS);
        spend(late, 30 * MS);
        allreduce(10 * US);
    }
}

static void ranks_that_are_late_in_turn_share_one_finding(void **state)
{
    (void)state;
    const tt_summary *summary = simulate(
        (job){.step = two_ranks_are_late_in_two_phases, .ranks = 4, .steps = 30, .without_steps = true});
    assert_findings(summary, "imbalance: -");
    assert_says(summary, "ranks 0-1 are the last in turn");
    assert_near(summary->findings.items[0].stake, true_waiting(), 2);
}

static int late_rank;

static void pairs_meet_and_then_all(int step)
{
    (void)step;
    uneven_work("physics", 10 * MS, late_rank, 10 * MS);
    enter(ALL_RANKS, "rows");
    for (int first = 0; first < job_ranks(); first += 2) {
        allreduce_among(first, 2, 8, 10 * US);
    }
    leave(ALL_RANKS, "rows");
    reduce_in("sum", 10 * US);
}

static void the_partner_of_a_late_rank_is_not_named(void **state)
{
    (void)state;
    for (late_rank = 0; late_rank < 4; late_rank++) {
        const tt_summary *summary = simulate((job){.step = pairs_meet_and_then_all, .ranks = 4, .steps = 20});
        const tt_culprits *last = &region_at(summary, "sum > MPI_Allreduce")->last_ranks;
        assert_int_equal(last->count, 1);
        assert_int_equal(last->items[0].rank, late_rank);
    }
}

static void one_rank_has_little(int step)
{
    (void)step;
    uneven_work("physics", 10 * MS, 2, -6 * MS);
    reduce_in("halo", 10 * US);
}

static void one_light_rank_is_not_many_slow_ones(void **state)
{
    (void)state;
    assert_says(simulate((job){.step = one_rank_has_little, .ranks = 4, .steps = 20}), "rank 2 works less");
}

static void team_round_the_whole_model(int step)
{
    (void)step;
    enter(ALL_RANKS, "all");
    enter(ALL_RANKS, "physics");
    spend(0, 10 * MS);
    spend_on_thread(0, 1, 40 * MS);
    leave(ALL_RANKS, "physics");
    enter(ALL_RANKS, "exchange");
    join_threads(0);
    leave(ALL_RANKS, "exchange");
    leave(ALL_RANKS, "all");
}

static void a_barrier_of_threads_is_no_second_imbalance(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){
        .step = team_round_the_whole_model, .ranks = 1, .steps = 20, .threads = 2, .without_wrappers = true});
    assert_findings(summary, "thread-imbalance: all > physics");
    assert_float_equal(summary->whole.efficiency->thread_balance, 0.6, 1e-3);
}

static void long_pause_at_first(int step)
{
    if (step == 1) {
        pause_for(ALL_RANKS, 100000 * MS);
    }
    uneven_work("physics", 30 * MS, 0, 60 * MS);
    allreduce(10 * US);
}

static void a_pause_is_no_work_and_hides_none(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){.step = long_pause_at_first, .ranks = 2, .steps = 10});
    assert_findings(summary, "imbalance: physics");
    assert_near(summary->findings.items[0].stake, 300 * MS, 1);
    assert_says(summary, "300 ms (33% of the run outside pauses)");
}

static void one_rank_pauses(int step)
{
    pause_for(0, step == 1 ? 1000 * MS : 0);
    work(ALL_RANKS, "physics", 30 * MS);
    allreduce(10 * US);
}

static void waiting_for_a_paused_rank_is_called_that(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){.step = one_rank_pauses, .ranks = 2, .steps = 20});
    assert_says(summary, "Rank 0 paused its recording for 1.00 s longer than rank 1");
    tt_arena arena = {0};
    tt_out text = tt_out_to_memory(&arena);
    tt_write_ledger(&text, summary);
    assert_non_null(strstr(tt_out_string(&text), "unequal"));
    tt_arena_free(&arena);
}

static int pause_period;

static void pause_within_a_region(int step)
{
    enter(ALL_RANKS, "physics");
    spend(ALL_RANKS, 30 * MS);
    if (step % pause_period == 0) {
        pause_for(ALL_RANKS, 1000 * MS);
    }
    leave(ALL_RANKS, "physics");
    allreduce(10 * US);
}

static void a_pause_makes_no_step_slow(void **state)
{
    (void)state;
    for (pause_period = 5; pause_period <= 25; pause_period += 20) {
        assert_findings(simulate((job){.step = pause_within_a_region, .ranks = 2, .steps = 40}), "");
    }
}

static void cycle_calls_itself_through_coarsen(int step)
{
    (void)step;
    enter(ALL_RANKS, "cycle");
    enter(ALL_RANKS, "coarsen");
    enter(ALL_RANKS, "restrict");
    spend(ALL_RANKS, MS);
    uneven_work("cycle", 10 * MS, 1, 20 * MS);
    allreduce(10 * US);
    leave(ALL_RANKS, "restrict");
    leave(ALL_RANKS, "coarsen");
    leave(ALL_RANKS, "cycle");
}

static void under_recursion_the_routine_that_runs_is_blamed(void **state)
{
    (void)state;
    for (int ranks = 2; ranks <= 72; ranks += 70) {
        const tt_summary *summary =
            simulate((job){.step = cycle_calls_itself_through_coarsen, .ranks = ranks, .steps = 10});
        assert_findings(summary, "imbalance: cycle");
        assert_first(summary, TT_FINDING_IMBALANCE, 1);
        assert_near(summary->findings.items[0].stake, true_waiting(), 10);
    }
}

static void much_time_is_handed_over(int step)
{
    (void)step;
    enter(ALL_RANKS, "physics");
    spend(ALL_RANKS, 10 * MS);
    spend(1, 10 * MS);
    hand_over(0, "device", 1000 * MS);
    leave(ALL_RANKS, "physics");
    allreduce(10 * US);
}

static void nobody_waits_for_time_that_the_run_cannot_have_held(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){.step = much_time_is_handed_over, .ranks = 2, .steps = 20});
    assert_findings(summary, "imbalance: physics");
    assert_first(summary, TT_FINDING_IMBALANCE, 1);
}

static void a_second_thread_listens(int step)
{
    uneven_work("physics", 50 * MS, 0, 100 * MS);
    allreduce(10 * US);
    if (step == 20) {
        listen_on_second_thread(3000 * MS);
    }
}

static void nobody_waits_for_a_service_thread(void **state)
{
    (void)state;
    assert_findings(simulate((job){.step = a_second_thread_listens, .ranks = 2, .steps = 20}),
                    "imbalance: physics");
}

static void ranks_lose_their_cores_in_turn(int step)
{
    uneven_work("physics", 10 * MS, step % job_ranks(), 60 * MS);
    reduce_in("halo", 10 * US);
}

static int64_t mostly_queued(int rank, int64_t elapsed)
{
    (void)rank;
    return elapsed / 7 * 6;
}

static void starved_ranks_are_not_blamed_for_each_other(void **state)
{
    (void)state;
    job starved = {
        .step = ranks_lose_their_cores_in_turn, .ranks = 2, .steps = 100, .time_queued = mostly_queued};
    assert_findings(simulate(starved), "starved: -");
    starved.time_queued = NULL;
    assert_findings(simulate(starved), "imbalance: physics");
}

static void only_work_that_is_ready_to_run_can_starve(void **state)
{
    (void)state;
    tt_scheduling seen = {.running = 400 * MS, .queued = 400 * MS, .asleep = 200 * MS};
    tt_profile rank = {.run.ranks = 4, .mpi_wrapped = 1, .scheduling = &seen};
    assert_int_equal(tt_starved_time(&rank, 1000 * MS, 800 * MS), 0);
    seen = (tt_scheduling){.running = 600 * MS, .queued = 400 * MS};
    assert_int_equal(tt_starved_time(&rank, 1000 * MS, 800 * MS), 400 * MS);
    rank.scheduling = NULL;
    assert_int_equal(tt_starved_time(&rank, 1000 * MS, 800 * MS), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_is_not_charged_with_more_than_it_takes),
        cmocka_unit_test(calls_that_vary_alike_on_all_ranks_are_not_blamed_for_a_wait),
        cmocka_unit_test(a_server_does_not_make_even_ranks_uneven),
        cmocka_unit_test(no_rank_is_late_in_a_pipeline),
        cmocka_unit_test(ranks_that_are_late_in_turn_share_one_finding),
        cmocka_unit_test(the_partner_of_a_late_rank_is_not_named),
        cmocka_unit_test(one_light_rank_is_not_many_slow_ones),
        cmocka_unit_test(a_barrier_of_threads_is_no_second_imbalance),
        cmocka_unit_test(a_pause_is_no_work_and_hides_none),
        cmocka_unit_test(waiting_for_a_paused_rank_is_called_that),
        cmocka_unit_test(a_pause_makes_no_step_slow),
        cmocka_unit_test(under_recursion_the_routine_that_runs_is_blamed),
        cmocka_unit_test(nobody_waits_for_time_that_the_run_cannot_have_held),
        cmocka_unit_test(nobody_waits_for_a_service_thread),
        cmocka_unit_test(starved_ranks_are_not_blamed_for_each_other),
        cmocka_unit_test(only_work_that_is_ready_to_run_can_starve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
