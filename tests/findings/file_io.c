/* The findings on file I/O, and its account beside OpenMP's. */
#include "findings/job.h"
#include "support/unit.h"

#define MIB (INT64_C(1) << 20)

static void check(void (*step)(int), const char *findings, const char *words)
{
    static const int sizes[] = {2, 8, 70};
    for (int variant = 0; variant < 9; variant++) {
        job planted = {.step = step, .ranks = sizes[variant / 4], .steps = 20, .with_io = true};
        planted.without_wrappers = variant & 1;
        planted.without_steps = variant & 2;
        const tt_summary *summary = simulate(planted);
        assert_findings(summary, findings);
        if (words) {
            assert_says(summary, words);
        }
    }
}

static void solve_and_write(int rank, int64_t calls, int64_t bytes, int64_t time)
{
    work(ALL_RANKS, "solve", 10 * MS);
    enter(ALL_RANKS, "output");
    write_file(rank, calls, bytes, time);
    leave(ALL_RANKS, "output");
    reduce_in("sum", 20 * US);
}

#define STEP(name, ...)                                                                                      \
    static void name(int number)                                                                             \
    {                                                                                                        \
        (void)number;                                                                                        \
        solve_and_write(__VA_ARGS__);                                                                        \
    }

STEP(one_writes, 1, 1, MIB, 5 * MS)
STEP(all_write_tiny_pieces, ALL_RANKS, 500, 8, 10 * US)
STEP(all_write_large_pieces, ALL_RANKS, 100, MIB, 100 * US)
STEP(one_keeps_a_log, 0, 100, 80, 2 * US)

static void one_rank_writes_while_the_others_wait(void **state)
{
    (void)state;
    check(one_writes, "serial-io: output", "rank 1 writes 20.0 MiB in 100 ms, while the others");
    const tt_summary *summary = simulate((job){.step = one_writes, .ranks = 4, .steps = 20, .with_io = true});
    assert_near(summary->findings.items[0].stake, true_waiting(), 1);
}

static void accesses_are_many_and_tiny(void **state)
{
    (void)state;
    check(all_write_tiny_pieces, "tiny-io: output > (file write)",
          "on /history: 10000 calls of 8 B on average take 100 ms");
}

static void one_writes_in_place_of_work(int number)
{
    (void)number;
    enter(ALL_RANKS, "step");
    for (int rank = 0; rank < job_ranks(); rank++) {
        spend(rank, rank == 0 ? 5 * MS : 10 * MS);
    }
    write_file(0, 1, MIB, 5 * MS);
    leave(ALL_RANKS, "step");
    reduce_in("sum", 20 * US);
}

static void healthy_output_is_passed_over(void **state)
{
    (void)state;
    check(all_write_large_pieces, "", NULL);
    check(one_keeps_a_log, "", NULL);
    /* Without the wrappers, the others' longer work would look like waiting. */
    assert_findings(
        simulate((job){.step = one_writes_in_place_of_work, .ranks = 4, .steps = 20, .with_io = true}), "");
}

static void team_then_output(int number)
{
    (void)number;
    for (int rank = 0; rank < job_ranks(); rank++) {
        run_team(rank, (team_times){.work = {6 * MS, 6 * MS}});
    }
    spend(ALL_RANKS, 2 * MS);
    write_file(ALL_RANKS, 1, MIB, 2 * MS);
}

static void threads_do_not_lose_it_a_second_time(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){.step = team_then_output,
                                               .ranks = 2,
                                               .steps = 10,
                                               .threads = 2,
                                               .with_openmp = true,
                                               .with_io = true});
    tt_accounts accounts = tt_run_accounts(summary);
    assert_int_equal(accounts.time[TT_ACCOUNT_USEFUL], 70 * MS);
    assert_int_equal(accounts.time[TT_ACCOUNT_OPENMP], 10 * MS);
    assert_int_equal(accounts.time[TT_ACCOUNT_IO], 20 * MS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_rank_writes_while_the_others_wait),
        cmocka_unit_test(accesses_are_many_and_tiny),
        cmocka_unit_test(healthy_output_is_passed_over),
        cmocka_unit_test(threads_do_not_lose_it_a_second_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
