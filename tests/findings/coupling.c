/* Coupled jobs with known answers: waiting between components, the findings, and the advice. */
#include "findings/job.h"
#include "support/unit.h"

enum {
    A,
    B
};

static int64_t lag;

static void work_in(int component, const char *name, int64_t time)
{
    for (int rank = first_rank_of(component); rank < first_rank_of(component + 1); rank++) {
        work(rank, name, time);
    }
}

static void meet_in(int component, int64_t transfer)
{
    allreduce_among(first_rank_of(component), ranks_of(component), 8, transfer);
}

static void b_lags(void)
{
    work_in(A, "ocean", MS);
    work_in(B, "air", MS + lag);
}

static void all_meet(int step)
{
    (void)step;
    b_lags();
    allreduce(100 * US);
}

static void all_receive(int step)
{
    (void)step;
    b_lags();
    for (int rank = 0; rank < ranks_of(A); rank++) {
        send_and_receive(first_rank_of(B) + rank, rank, 100 * US);
    }
}

static void the_leader_receives(int step)
{
    (void)step;
    b_lags();
    send_and_receive(first_rank_of(B), 0, 100 * US);
    meet_in(A, 10 * US);
    meet_in(B, 10 * US);
}

static void waiting_for_another_component_is_never_transfer(void **state)
{
    (void)state;
    void (*const ways[])(int) = {all_meet, all_receive, the_leader_receives};
    for (int way = 0; way < TT_COUNT_OF(ways); way++) {
        for (lag = 200 * US; lag < 20 * MS; lag *= 8) {
            for (int ranks = 1; ranks <= 3; ranks += 2) {
                const tt_summary *summary = simulate(
                    (job){.step = ways[way], .ranks = 2 * ranks, .steps = 100, .split = {ranks, ranks}});
                assert_near(summary->whole.stats[TT_WAIT]->mean, true_waiting(), 1);
                assert_string_equal(summary->components.items[A].waits_for, "b");
                assert_findings(summary, "component-imbalance: b");
            }
        }
    }
}

static void a_solves_slowly(int step)
{
    (void)step;
    meet_in(A, 20 * MS);
    work_in(B, "air", 20 * MS);
    allreduce(100 * US);
}

static void a_slow_collective_within_a_component_is_transfer(void **state)
{
    (void)state;
    const tt_summary *summary =
        simulate((job){.step = a_solves_slowly, .ranks = 6, .steps = 20, .split = {4, 2}});
    assert_int_equal(summary->components.items[A].wait->max, 0);
    assert_int_equal(summary->components.items[A].idle, 0);
}

static void they_meet_only_at_the_end(int step)
{
    b_lags();
    for (int i = 0; i < 500; i++) {
        meet_in(A, US);
        meet_in(B, US);
    }
    if (step == 100) {
        reduce_in("end", 100 * US);
    }
}

static void a_wait_too_rare_for_the_sample_is_waiting(void **state)
{
    (void)state;
    lag = MS;
    const tt_summary *summary =
        simulate((job){.step = they_meet_only_at_the_end, .ranks = 4, .steps = 100, .split = {2, 2}});
    assert_near(summary->components.items[A].wait->mean, 100 * MS, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waiting_for_another_component_is_never_transfer),
        cmocka_unit_test(a_slow_collective_within_a_component_is_transfer),
        cmocka_unit_test(a_wait_too_rare_for_the_sample_is_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
