/* What steps and mistakes cost, counted in the regions that they touch, never timed. */
#include "support/recorded.h"

#include <stdio.h>

static int64_t count_awake(void)
{
    int64_t awake = 0;
    for (const tt_node *node = tt_first_thread()->tree.root; node; node = TT_GET(node->next_created)) {
        awake += !(TT_GET(node->phase) & TT_DORMANT);
    }
    return awake;
}

static void a_step_visits_only_the_regions_that_run(void **state)
{
    (void)state;
    for (int i = 0; i < 1000; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "setup %d", i);
        spend(name, 5);
    }
    for (int step = 0; step < 50; step++) {
        spend("work", 100);
        ticktree_step();
    }
    assert_int_equal(count_awake(), 1);
}

static int64_t output_time(int64_t step)
{
    return step % 37 == 0 && step < 3000 ? 1000 + step : 0;
}

static void a_region_that_wakes_keeps_its_true_time_in_every_kept_step(void **state)
{
    (void)state;
    int64_t total = 0;
    for (int64_t step = 1; step <= 4001; step++) {
        spend("work", 100 + step);
        if (output_time(step) && step % 2) {
            spend("output", output_time(step));
        } else if (output_time(step)) {
            pass_ns(output_time(step));
            ticktree_add("output", 1e-9 * (double)output_time(step));
        }
        total += output_time(step);
        ticktree_step();
    }
    look();
    assert_int_equal(region_at("output")->stats[TT_STEP_MEAN]->mean, total / 4000);
    const tt_series *output = &profile->steps->series.items[1];
    assert_int_equal(output->times.count, profile->steps->numbers.count);
    for (int64_t i = 0; i < output->times.count; i++) {
        assert_int_equal(output->times.items[i], output_time(profile->steps->numbers.items[i]));
    }
}

/* Were a stray stop to search what has leaked, this would take 10^11 steps, and the test would time out. */
static void a_stray_stop_does_not_search_the_leaked_starts(void **state)
{
    (void)state;
    spend("known", 1);
    for (int round = 0; round < 400000; round++) {
        if (round == 200000) {
            ticktree_disable();
        }
        ticktree_start("leak");
        ticktree_start("leak too");
        assert_int_equal(ticktree_stop(round % 2 ? "typo" : "known"), TICKTREE_ERROR_UNBALANCED);
    }
    assert_int_equal(ticktree_stop("leak too"), TICKTREE_OK);
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {
        FRESH_TEST(a_step_visits_only_the_regions_that_run),
        FRESH_TEST(a_region_that_wakes_keeps_its_true_time_in_every_kept_step),
        FRESH_TEST(a_stray_stop_does_not_search_the_leaked_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
