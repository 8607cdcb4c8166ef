/* Waiting against transfer, who came last, and the efficiencies. */
#include "findings/job.h"
#include "support/unit.h"

static int64_t estimated_waiting(const tt_summary *summary)
{
    return summary->whole.stats[TT_WAIT]->mean;
}

static const tt_summary *check_waiting(void (*step)(int), int ranks, int steps)
{
    const tt_summary *summary = simulate((job){.step = step, .ranks = ranks, .steps = steps});
    assert_true(true_waiting() > 0);
    assert_near(estimated_waiting(summary), true_waiting(), 3);
    return summary;
}

static void rank_2_is_late(int step)
{
    (void)step;
    uneven_work("physics", 10 * MS, 2, 10 * MS);
    reduce_in("halo", 5 * MS);
}

static void a_late_rank_is_waited_for_and_named(void **state)
{
    (void)state;
    const tt_summary *summary = check_waiting(rank_2_is_late, 4, 100);
    const tt_stat *wait = region_at(summary, "halo")->stats[TT_WAIT];
    assert_int_equal(wait->mean, 750 * MS);
    assert_int_equal(wait->max, 1000 * MS);
    assert_int_equal(wait->min, 0);
    assert_int_equal(wait->min_rank, 2);
    assert_int_equal(region_at(summary, "halo")->stats[TT_MPI]->mean, 1250 * MS);
    assert_int_equal(region_at(summary, "physics")->stats[TT_WAIT]->max, 0);
    const tt_culprits *last = &region_at(summary, "halo > MPI_Allreduce")->last_ranks;
    assert_int_equal(last->count, 1);
    assert_int_equal(last->items[0].rank, 2);
}

static void efficiencies_follow_their_formulas(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){.step = rank_2_is_late, .ranks = 4, .steps = 10});
    assert_float_equal(summary->whole.efficiency->load_balance, 12.5 / 20, 1e-3);
    assert_float_equal(summary->whole.efficiency->communication, 20.0 / 25, 1e-3);
    assert_float_equal(summary->whole.efficiency->parallel, 12.5 / 25, 1e-3);
    assert_float_equal(region_at(summary, "physics")->efficiency->communication, 1, 1e-3);

    summary = simulate((job){.step = rank_2_is_late, .ranks = 4, .steps = 10, .without_wrappers = true});
    assert_null(summary->whole.efficiency);
    assert_null(summary->whole.stats[TT_WAIT]);
}

static void the_late_rank_moves(int step)
{
    uneven_work("physics", 10 * MS, step % job_ranks(), 10 * MS);
    allreduce((1 + step % 7) * MS);
}

static void a_moving_late_rank_is_waited_for(void **state)
{
    (void)state;
    check_waiting(the_late_rank_moves, 2, 50);
    const tt_summary *summary = check_waiting(the_late_rank_moves, 4, 20 * TT_SAMPLED_CALLS);
    assert_float_equal(region_at(summary, "MPI_Allreduce")->last_ranks.items[0].share, 0.25, 0.05);
}

static void halo_with_fixed_late_rank(int step)
{
    (void)step;
    uneven_work("physics", 10 * MS, 1, 10 * MS);
    exchange_in_ring(2 * MS);
}

static void halo_with_moving_late_rank(int step)
{
    uneven_work("physics", 10 * MS, step * 3 % job_ranks(), 10 * MS);
    exchange_in_ring(2 * MS);
}

static void halo_exchanges_are_split_too(void **state)
{
    (void)state;
    for (int ranks = 2; ranks <= 8; ranks *= 2) {
        check_waiting(halo_with_moving_late_rank, ranks, 2000);
        const tt_summary *summary = check_waiting(halo_with_fixed_late_rank, ranks, 100);
        assert_int_equal(region_at(summary, "MPI_Waitall")->last_ranks.items[0].rank, 1);
    }
}

static void only_neighbours_wait(int step)
{
    (void)step;
    uneven_work("physics", 10 * MS, 5, 10 * MS);
    exchange_in_ring(MS);
    allreduce(US);
}

static void a_rank_that_merely_did_not_wait_is_not_blamed(void **state)
{
    (void)state;
    const tt_summary *summary = check_waiting(only_neighbours_wait, 8, 20);
    assert_int_equal(region_at(summary, "MPI_Waitall")->last_ranks.count, 0);
}

static void ranks_take_turns(int step)
{
    (void)step;
    work(0, "ocean", 10 * MS);
    send_and_receive(0, 1, 20 * US);
    work(1, "ice", 10 * MS);
    send_and_receive(1, 0, 20 * US);
}

static void one_rank_feeds_another(int step)
{
    (void)step;
    work(0, "read", 10 * MS);
    send_and_receive(0, 1, 20 * US);
}

static void a_receive_waits_though_no_rank_is_quick_in_it(void **state)
{
    (void)state;
    check_waiting(ranks_take_turns, 2, 50);
    check_waiting(one_rank_feeds_another, 2, 50);
}

static void one_long_wait(int step)
{
    uneven_work("physics", 100 * US, step == 7777 ? 1 : NO_RANK, 1000 * MS);
    allreduce(50 * US);
}

static void a_rare_long_wait_counts_in_full(void **state)
{
    (void)state;
    check_waiting(one_long_wait, 2, 50000);
}

static void rare_calls_among_many(int step)
{
    for (int i = 0; i < 50000; i++) {
        allreduce(US);
        exchange_in_ring(US);
    }
    enter(ALL_RANKS, "coupling");
    uneven_work("fluxes", MS, step % 2, 100 * MS);
    allreduce(10 * MS);
    work(0, "read", 100 * MS);
    send_and_receive(0, 1, 20 * US);
    leave(ALL_RANKS, "coupling");
}

static void calls_that_the_sample_missed_are_still_split(void **state)
{
    (void)state;
    check_waiting(rare_calls_among_many, 2, 2);
}

static void groups_with_unlike_messages(int step)
{
    (void)step;
    allreduce_among(0, 2, 8, US);
    allreduce_among(2, 2, 10000000, 10 * MS);
}

static int64_t large_transfer;
static int large_period;

static void rare_large_messages(int step)
{
    bool is_large = step % large_period == 0;
    allreduce_among(0, 2, is_large ? 100000000 : 8, is_large ? large_transfer : US);
}

static void slow_transfers_are_not_waiting(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){.step = groups_with_unlike_messages, .ranks = 4, .steps = 50});
    assert_in_range(estimated_waiting(summary), 0, MS);
    /* On a quick, a loaded and a choked network; and with and without such a call in the sample. */
    const int64_t transfers[] = {20 * MS, 400 * MS, 8000 * MS};
    for (int variant = 0; variant < 6; variant++) {
        large_transfer = transfers[variant / 2];
        large_period = variant % 2 ? 500 : 9000;
        summary = simulate((job){.step = rare_large_messages, .ranks = 2, .steps = 20000});
        assert_in_range(estimated_waiting(summary), 0, 10 * MS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_rank_is_waited_for_and_named),
        cmocka_unit_test(efficiencies_follow_their_formulas),
        cmocka_unit_test(a_moving_late_rank_is_waited_for),
        cmocka_unit_test(halo_exchanges_are_split_too),
        cmocka_unit_test(a_rank_that_merely_did_not_wait_is_not_blamed),
        cmocka_unit_test(a_receive_waits_though_no_rank_is_quick_in_it),
        cmocka_unit_test(a_rare_long_wait_counts_in_full),
        cmocka_unit_test(calls_that_the_sample_missed_are_still_split),
        cmocka_unit_test(slow_transfers_are_not_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
