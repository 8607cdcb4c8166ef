/* The typical step, slow steps and drift. */
#include "findings/job.h"
#include "support/unit.h"

#include <sys/resource.h>
#include <unistd.h>

static int odd_step;

static void one_slow_step(int step)
{
    enter(ALL_RANKS, "Forward step [main]");
    work(ALL_RANKS, "dynamics", 3 * MS);
    uneven_work("physics", 6 * MS, step == odd_step ? job_ranks() - 1 : NO_RANK, 90 * MS);
    reduce_in("halo", MS);
    leave(ALL_RANKS, "Forward step [main]");
}

static void step_57_of_100_is_named_with_its_region_and_rank(void **state)
{
    (void)state;
    odd_step = 57;
    for (int variant = 0; variant < 6; variant++) {
        int ranks = 1 << variant / 2;
        const tt_summary *summary = simulate(
            (job){.step = one_slow_step, .ranks = ranks, .steps = 100, .without_wrappers = variant & 1});
        assert_findings(summary, "slow-step: Forward step [main] > physics");
        assert_says(summary, "Step 57 ");
        assert_int_equal(summary->findings.items[0].stake, 90 * MS);
        assert_int_equal(summary->steps->count, 100);
        assert_int_equal(summary->steps->median, 10 * MS);
        assert_int_equal(summary->steps->slowest.items[0].duration, 100 * MS);
        assert_int_equal(summary->steps->slowest.items[0].rank, ranks - 1);
    }
}

static void a_slow_first_step_is_warm_up(void **state)
{
    (void)state;
    odd_step = 1;
    const tt_summary *summary = simulate((job){.step = one_slow_step, .ranks = 1, .steps = 100});
    assert_findings(summary, "");
    assert_int_equal(summary->steps->mean, 10 * MS);
    assert_int_equal(summary->steps->deviation, 0);
}

static void a_region_can_end_the_steps(void **state)
{
    (void)state;
    odd_step = 57;
    job model = {.step = one_slow_step, .ranks = 2, .steps = 100, .without_steps = true};
    assert_null(simulate(model)->steps);

    model.step_region = "forward  STEP";
    assert_says(simulate(model), "Step 57 ");
    model.without_steps = false;
    assert_int_equal(simulate(model)->steps->count, 100);

    model.step_region = "forward";
    assert_says(simulate(model), "TICKTREE_STEP=forward ended no step");
    assert_says(simulate(model), "The nearest name is Forward step [main].");
    model.step_region = "PHISICS";
    assert_says(simulate(model), "The nearest name is physics.");
}

static void output_ends_the_step(int step)
{
    reduce_in("halo", MS);
    work(ALL_RANKS, "physics", 8 * MS);
    uneven_work("output", MS, step == 57 ? 0 : NO_RANK, 90 * MS);
}

static void waiting_in_the_next_step_is_no_second_slow_step(void **state)
{
    (void)state;
    for (int variant = 0; variant < 2; variant++) {
        const tt_summary *summary = simulate(
            (job){.step = output_ends_the_step, .ranks = 4, .steps = 100, .without_wrappers = variant});
        assert_findings(summary, "slow-step: output");
        assert_says(summary, "Step 57 ");
    }
}

static void delay_travels_round_a_ring(int step)
{
    uneven_work("physics", 9 * MS, step == 57 ? 0 : NO_RANK, 90 * MS);
    enter(ALL_RANKS, "halo");
    exchange_in_ring(10 * US);
    leave(ALL_RANKS, "halo");
}

static void a_delay_that_spreads_by_a_neighbour_a_step_is_one_slow_step(void **state)
{
    (void)state;
    for (int variant = 0; variant < 2; variant++) {
        const tt_summary *summary = simulate((job){
            .step = delay_travels_round_a_ring, .ranks = 16, .steps = 100, .without_wrappers = variant});
        assert_findings(summary, "slow-step: physics");
        assert_int_equal(summary->steps->slowest.count, 1);
    }
}

static void output_is_first_met_after_the_halo(int step)
{
    work(ALL_RANKS, "physics", 9 * MS);
    if (step == 57) {
        uneven_work("output", MS, 0, 90 * MS);
    }
    reduce_in("halo", MS);
}

static void occasional_work_is_named_and_not_the_wait_for_it(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){
        .step = output_is_first_met_after_the_halo, .ranks = 3, .steps = 100, .without_wrappers = true});
    assert_says(summary, "output took 91.0 ms longer on rank 0");
}

static void slow_in_two_regions(int step)
{
    uneven_work("dynamics", 4 * MS, step == 57 ? 1 : NO_RANK, 40 * MS);
    uneven_work("physics", 5 * MS, step == 57 ? 1 : NO_RANK, 50 * MS);
    reduce_in("halo", MS);
}

static void a_rank_that_is_slow_throughout_a_step_is_named(void **state)
{
    (void)state;
    const tt_summary *summary = simulate((job){.step = slow_in_two_regions, .ranks = 4, .steps = 100});
    assert_findings(summary, "slow-step: physics");
    assert_says(summary, "on rank 1");
}

static void a_sampled_slow_step_stands_for_itself_alone(void **state)
{
    (void)state;
    odd_step = 2;
    for (int step = 3; step <= 10000; step++) {
        odd_step = tt_step_key(step) < tt_step_key(odd_step) ? step : odd_step;
    }
    const tt_summary *summary =
        simulate((job){.step = one_slow_step, .ranks = 2, .steps = 10000, .without_wrappers = true});
    assert_int_equal(region_at(summary, "Forward step [main] > physics")->step_imbalance->lost, 45 * MS);
}

static void radiation_every_fourth_step(int step)
{
    work(ALL_RANKS, "dynamics", 10 * US);
    if (step % 4 == 0) {
        work(ALL_RANKS, "radiation", 40 * US);
    }
    if (step == 765432) {
        work(ALL_RANKS, "checkpoint", 1000 * MS);
    }
}

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/* Fails the simulated rank if it grows by as much as a byte a step. */
static void watch_memory(int step)
{
    static long early_peak;
    radiation_every_fourth_step(step);
    if (step == 100000) {
        early_peak = peak_kilobytes();
    } else if (step == 1000000 && peak_kilobytes() > early_peak + 900) {
        _exit(1);
    }
}

static void a_million_steps_take_bounded_memory_and_do_not_alias(void **state)
{
    (void)state;
    simulate((job){.step = radiation_every_fourth_step, .ranks = 1, .steps = 1000});
    size_t short_run_size = merge_size();
    const tt_summary *summary = simulate((job){.step = watch_memory, .ranks = 1, .steps = 1000000});
    assert_in_range(merge_size(), 1, 2 * short_run_size);
    assert_findings(summary, "periodic: radiation; slow-step: checkpoint");
    assert_says(summary, "Step 765432 ");
    assert_int_equal(summary->steps->count, 1000000);
    assert_int_equal(summary->steps->median, 10 * US);
    assert_int_equal(summary->steps->high, 50 * US);
    assert_near(region_at(summary, "radiation")->stats[TT_STEP_MEAN]->mean, 10 * US, 1);
    int by_phase[4] = {0};
    TT_EACH (const int64_t, number, summary->steps->sample_numbers) {
        by_phase[*number % 4]++;
    }
    for (int phase = 0; phase < 4; phase++) {
        assert_near(by_phase[phase], TT_SAMPLED_STEPS / 4, 10);
    }
}

static int output_period;
static int writer;

static void writes_now_and_then(int step)
{
    work(ALL_RANKS, "dynamics", 20 * MS);
    uneven_work("output", 0, step % output_period == 0 ? writer : NO_RANK, 200 * MS);
    reduce_in("halo", 10 * US);
}

static void output_steps_have_their_own_cost_and_are_not_slow(void **state)
{
    (void)state;
    for (int variant = 0; variant < 8; variant++) {
        output_period = variant & 1 ? 24 : 240;
        writer = variant & 2 ? 1 : ALL_RANKS;
        int steps = variant & 1 ? 120 : 12000;
        const tt_summary *summary = simulate(
            (job){.step = writes_now_and_then, .ranks = 3, .steps = steps, .without_wrappers = variant & 4});
        assert_findings(summary, "periodic: output");
        assert_says(summary, variant & 1 ? "Every 24th step spends 200 ms more"
                                         : "Every 240th step spends 200 ms more");
        assert_says(summary, variant & 2 ? "on rank 1" : "on every rank");
        assert_int_equal(summary->findings.items[0].stake, steps / output_period * 200 * MS);
        assert_near(summary->steps->ordinary, 20 * MS, 1);
        assert_int_equal(summary->steps->slowest.count, 0);
    }
}

static int64_t growth_per_step;

static void ice_grows(int step)
{
    enter(ALL_RANKS, "step");
    work(ALL_RANKS, "ocean", 10 * MS);
    work(ALL_RANKS, "ice", 10 * MS + step * growth_per_step);
    reduce_in("halo", MS);
    leave(ALL_RANKS, "step");
}

static void drift_is_found_with_its_region(void **state)
{
    (void)state;
    job model = {.step = ice_grows, .ranks = 2, .steps = 3000};
    growth_per_step = 5 * US;
    const tt_summary *summary = simulate(model);
    assert_findings(summary, "drift: step > ice");
    assert_near(summary->steps->drift, 2000 * growth_per_step, 5);

    growth_per_step = 0;
    assert_findings(simulate(model), "");
    growth_per_step = -3 * US;
    assert_findings(simulate(model), "");
}

static void very_few_steps_are_no_trouble(void **state)
{
    (void)state;
    growth_per_step = 0;
    for (int steps = 1; steps <= 3; steps++) {
        const tt_summary *summary = simulate((job){.step = ice_grows, .ranks = 2, .steps = steps});
        assert_findings(summary, "");
        assert_int_equal(summary->steps->count, steps);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(step_57_of_100_is_named_with_its_region_and_rank),
        cmocka_unit_test(a_slow_first_step_is_warm_up),
        cmocka_unit_test(a_region_can_end_the_steps),
        cmocka_unit_test(waiting_in_the_next_step_is_no_second_slow_step),
        cmocka_unit_test(a_delay_that_spreads_by_a_neighbour_a_step_is_one_slow_step),
        cmocka_unit_test(occasional_work_is_named_and_not_the_wait_for_it),
        cmocka_unit_test(a_rank_that_is_slow_throughout_a_step_is_named),
        cmocka_unit_test(a_sampled_slow_step_stands_for_itself_alone),
        cmocka_unit_test(a_million_steps_take_bounded_memory_and_do_not_alias),
        cmocka_unit_test(output_steps_have_their_own_cost_and_are_not_slow),
        cmocka_unit_test(drift_is_found_with_its_region),
        cmocka_unit_test(very_few_steps_are_no_trouble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
