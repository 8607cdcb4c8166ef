/* What compare takes for noise and what for work, case by case. */
#include "analysis/compare.h"
#include "analysis/student.h"
#include "compare/generated_runs.h"
#include "support/unit.h"

#include <string.h>

#define MS 1e6

static tt_arena memory;
static const machine steady = {.jitter = 0.02, .file_jitter = 0.05};

/* As MITgcm: the output region is entered in every step, and writes in every 24th. */
static model usual(void)
{
    return (model){.ranks = 1,
                   .steps = 120,
                   .marks_steps = true,
                   .start_up = 13 * MS,
                   .kernel_count = 2,
                   .kernels = {15 * MS, 5 * MS},
                   .output_period = 24,
                   .write = 200 * MS,
                   .always_enters_output = true};
}

typedef struct {
    model base;
    int baselines;
    model changed;
    machine new_host;
    const char *blamed; /* empty for no regression */
    const char *undecided;
} experiment;

static const char *first_name(const tt_comparison *comparison, const tt_integers *paths)
{
    return paths->count > 0 ? comparison->alignment.paths.items[paths->items[0]].name : "";
}

static void carry_out(tt_arena *arena, void *context)
{
    experiment *trial = context;
    const tt_summary **runs = TT_NEW(arena, const tt_summary *, trial->baselines + 1);
    for (int i = 0; i < trial->baselines; i++) {
        runs[i] = record_run(arena, &trial->base, &steady);
    }
    runs[trial->baselines] = record_run(arena, &trial->changed, &trial->new_host);
    tt_comparison comparison = tt_compare(arena, runs, trial->baselines + 1, TT_DEFAULT_COMPARE_RULES);
    trial->blamed = first_name(&comparison, &comparison.responsible);
    trial->undecided = first_name(&comparison, &comparison.undecided);
}

static experiment compare_on(machine new_host, model base, int baselines, model changed)
{
    experiment trial = {.base = base, .baselines = baselines, .changed = changed, .new_host = new_host};
    seed_generator(1);
    assert_true(tt_arena_run(&memory, carry_out, &trial));
    return trial;
}

static const char *blamed(model base, int baselines, model changed)
{
    return compare_on(steady, base, baselines, changed).blamed;
}

static void assert_slower_output_is_caught(model base)
{
    model changed = base;
    assert_string_equal(blamed(base, 1, changed), "");
    for (int factor = 2; factor <= 10; factor += 8) {
        changed.write = factor * base.write;
        assert_string_equal(blamed(base, 1, changed), "output");
        assert_string_equal(blamed(base, 3, changed), "output");
    }
}

static void periodic_output_is_work(void **state)
{
    (void)state;
    model base = usual();
    assert_slower_output_is_caught(base);
    base.always_enters_output = false;
    assert_slower_output_is_caught(base);
    base = usual();
    base.marks_steps = false;
    assert_slower_output_is_caught(base);
}

static void so_it_is_when_the_period_fits_no_bucket(void **state)
{
    (void)state;
    model base = usual();
    base.steps = 3000;
    base.output_period = 365;
    base.write = 2000 * MS;
    assert_slower_output_is_caught(base);
}

static void so_is_a_single_checkpoint(void **state)
{
    (void)state;
    model base = usual();
    base.output_period = 100;
    base.write = 600 * MS;
    assert_slower_output_is_caught(base);
}

static void so_is_output_that_is_new_or_more_frequent(void **state)
{
    (void)state;
    model base = usual();
    base.output_period = 48;
    assert_string_equal(blamed(base, 1, usual()), "output");
    base.write = 0;
    assert_string_equal(blamed(base, 1, usual()), "output");
}

static void so_is_drift(void **state)
{
    (void)state;
    model changed = usual();
    changed.drift = 8 * MS;
    assert_string_equal(blamed(usual(), 3, changed), "kernel 0");
}

static void a_run_may_end_between_two_writes(void **state)
{
    (void)state;
    model base = usual();
    base.steps = 47;
    assert_string_equal(blamed(base, 3, usual()), "");
}

static void irregular_delays_are_undecided(void **state)
{
    (void)state;
    machine stalling = steady;
    stalling.stall_chance = 0.2;
    experiment trial = compare_on(stalling, usual(), 3, usual());
    assert_string_equal(trial.blamed, "");
    assert_non_null(strstr(trial.undecided, "kernel"));
}

static void one_baseline_leaves_open_what_three_decide(void **state)
{
    (void)state;
    model changed = usual();
    changed.kernels[0] *= 1.2;
    experiment trial = compare_on(steady, usual(), 1, changed);
    assert_string_equal(trial.blamed, "");
    assert_string_equal(trial.undecided, "kernel 0");
    assert_string_equal(blamed(usual(), 3, changed), "kernel 0");
}

static void student_limits_match_the_tables(void **state)
{
    (void)state;
    assert_float_equal(tt_student_limit(0.025, 1), 12.706, 0.001);
    assert_float_equal(tt_student_limit(0.025, 2), 4.303, 0.001);
    assert_float_equal(tt_student_limit(0.005, 5), 4.032, 0.001);
    assert_float_equal(tt_student_limit(0.0005, 30), 3.646, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(periodic_output_is_work),
        cmocka_unit_test(so_it_is_when_the_period_fits_no_bucket),
        cmocka_unit_test(so_is_a_single_checkpoint),
        cmocka_unit_test(so_is_output_that_is_new_or_more_frequent),
        cmocka_unit_test(so_is_drift),
        cmocka_unit_test(a_run_may_end_between_two_writes),
        cmocka_unit_test(irregular_delays_are_undecided),
        cmocka_unit_test(one_baseline_leaves_open_what_three_decide),
        cmocka_unit_test(student_limits_match_the_tables),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tt_arena_free(&memory);
    return failures;
}
