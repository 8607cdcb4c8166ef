/* Coupled jobs with known answers: waiting between components, the findings, and the advice. */
#include "analysis/curves.h"
#include "base/hash.h"
#include "findings/job.h"
#include "profile/formats.h"
#include "support/unit.h"

#include <stdlib.h>

enum {
    A,
    B,
    C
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

/* A job with a planted cause. Times are of one step. */
static struct {
    int64_t shared[2]; /* by the ranks of a, and of b */
    int64_t serial[2];
    bool is_in_turn;
    bool has_server; /* as c, on the last rank */
    bool as_regions;
    int total; /* of a and b */
    int for_a;
} planted;

static unsigned short seed[3];

static int64_t between(int64_t least, int64_t most)
{
    return least + nrand48(seed) % (most - least + 1);
}

static int planted_ranks(int component)
{
    return component == A ? planted.for_a : planted.total - planted.for_a;
}

static void run_model(int component, int step)
{
    int first = component == A ? 0 : planted.for_a;
    int64_t time = planted.serial[component] + planted.shared[component] / planted_ranks(component);
    for (int rank = first; rank < first + planted_ranks(component); rank++) {
        int64_t noise = (int64_t)(tt_hash_pair((uint64_t)rank, (uint64_t)step) % 200);
        work(rank, component == A ? "a" : "b", time + time * noise / 10000);
    }
}

static void planted_step(int step)
{
    run_model(A, step);
    if (planted.is_in_turn) {
        allreduce(20 * US);
    }
    run_model(B, step);
    if (planted.has_server) {
        work(planted.total, "write", 50 * US);
    }
    allreduce(20 * US);
}

static job planted_job(int for_a)
{
    planted.for_a = for_a;
    job description = {.step = planted_step, .ranks = planted.total + planted.has_server, .steps = 10};
    if (planted.as_regions) {
        description.component_regions = "a, b";
    } else {
        memcpy(description.split, (int[]){for_a, planted.total - for_a, planted.has_server}, 3 * sizeof(int));
    }
    return description;
}

static int quickest_division(void)
{
    int best = 1;
    for (int for_a = 2; for_a < planted.total; for_a++) {
        best = time_of(planted_job(for_a)) < time_of(planted_job(best)) ? for_a : best;
    }
    return best;
}

static void plant(int number, int most_serial_percent)
{
    memcpy(seed, (unsigned short[]){7, (unsigned short)number, 11}, sizeof seed);
    planted.total = (int)between(8, 16);
    for (int component = A; component <= B; component++) {
        planted.shared[component] = between(40, 120) * MS;
        planted.serial[component] = planted.shared[component] * between(0, most_serial_percent) / 100;
    }
    planted.as_regions = number % 2;
    planted.has_server = number % 4 == 2;
    planted.is_in_turn = number % 3 == 0;
}

static void assert_advice_holds(const tt_summary *advised)
{
    assert_int_equal(advised->components.items[A].suggested_ranks +
                         advised->components.items[B].suggested_ranks,
                     planted.total);
    int64_t time = time_of(planted_job((int)advised->components.items[A].suggested_ranks));
    assert_near(time, advised->coupling->predicted, 10);
    assert_in_range(time, 0, time_of(planted_job(quickest_division())) * 100 / 95);
}

static void a_component_with_too_few_ranks_is_named_and_the_advice_holds(void **state)
{
    (void)state;
    for (int number = 0; number < 24; number++) {
        plant(number, 0);
        bool starves_a = between(0, 1);
        const tt_summary *summary = simulate(planted_job(starves_a ? 1 : planted.total - 1));
        assert_findings(summary, starves_a ? "component-imbalance: a" : "component-imbalance: b");
        if (planted.has_server) {
            assert_int_equal(summary->components.items[C].role, TT_ROLE_SERVES);
            assert_int_equal(summary->components.items[C].suggested_ranks, 1);
        }
        assert_advice_holds(summary);
    }
}

static void a_balanced_job_has_no_finding_whatever_its_server_does(void **state)
{
    (void)state;
    for (int number = 0; number < 12; number++) {
        plant(number, 0);
        planted.is_in_turn = false;
        int for_a = (int)between(2, planted.total - 2);
        planted.shared[B] = planted.shared[A] * (planted.total - for_a) / for_a;
        const tt_summary *summary = simulate(planted_job(for_a));
        assert_findings(summary, "");
        assert_int_equal(summary->components.items[A].suggested_ranks, for_a);
    }
}

static void curves_advise_well_where_work_does_not_scale(void **state)
{
    (void)state;
    tt_arena arena = {0};
    for (int number = 0; number < 24; number++) {
        plant(number, 25);
        const tt_summary *runs[2];
        for (int run = 0; run < 2; run++) {
            tt_out json = tt_out_to_memory(&arena);
            tt_write_summary_json(&json, simulate(planted_job(run == 0 ? 2 : planted.total - 2)));
            runs[run] = tt_parse_document(&arena, json.bytes, json.used).summary;
        }
        const tt_curves *curves = tt_fit_curves(&arena, runs, 2);
        assert_null(curves->problem);
        assert_advice_holds(curves->advised);
    }
    tt_arena_free(&arena);
}

static void b_is_uneven(int step)
{
    (void)step;
    work_in(A, "ocean", 10 * MS);
    work(0, "ice", 5 * MS);
    work_in(B, "air", 10 * MS);
    work(first_rank_of(B) + 1, "radiation", 20 * MS);
    meet_in(A, 20 * US);
    meet_in(B, 20 * US);
    allreduce(20 * US);
}

static void only_the_slowest_components_own_imbalance_concerns_the_job(void **state)
{
    (void)state;
    const tt_summary *summary =
        simulate((job){.step = b_is_uneven, .ranks = 8, .steps = 20, .split = {4, 4}});
    assert_says(summary, "In b");
    assert_int_equal(summary->findings.count, 2);
    const tt_finding *own = tt_finding_of_kind(summary, TT_FINDING_IMBALANCE);
    assert_ptr_equal(&summary->regions.items[own->region], region_at(summary, "b > radiation"));
    assert_int_equal(own->ranks.items[0], 5);
}

static void no_division_beats_the_chosen_one(void **state)
{
    (void)state;
    for (int trial = 0; trial < 2000; trial++) {
        tt_job_model model = {.count = 3, .in_turn = (double)between(0, 10) * (double)between(0, 10) / 100};
        for (int i = 0; i < model.count; i++) {
            model.curves[i] = (tt_cost_curve){(double)between(0, 3), 20 * (double)between(0, 4)};
        }
        int64_t total = between(3, 30);
        int64_t chosen[3];
        tt_divide_ranks(&model, total, chosen);
        assert_int_equal(chosen[0] + chosen[1] + chosen[2], total);
        for (int64_t a = 1; a < total; a++) {
            for (int64_t b = 1; a + b < total; b++) {
                double other = tt_predict_time(&model, (int64_t[]){a, b, total - a - b});
                assert_true(tt_predict_time(&model, chosen) <= other + 1e-9);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waiting_for_another_component_is_never_transfer),
        cmocka_unit_test(a_slow_collective_within_a_component_is_transfer),
        cmocka_unit_test(a_wait_too_rare_for_the_sample_is_waiting),
        cmocka_unit_test(a_component_with_too_few_ranks_is_named_and_the_advice_holds),
        cmocka_unit_test(a_balanced_job_has_no_finding_whatever_its_server_does),
        cmocka_unit_test(curves_advise_well_where_work_does_not_scale),
        cmocka_unit_test(only_the_slowest_components_own_imbalance_concerns_the_job),
        cmocka_unit_test(no_division_beats_the_chosen_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
