/* Compares seeded runs of a model with 40 regions, recorded by the library itself on the fake clock. */
#include "analysis/compare.h"
#include "analysis/student.h"
#include "record/capture.h"
#include "results/summarize.h"
#include "support/unit.h"

#include <ticktree/ticktree.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PHASES = 8,
    KERNELS = 4, /* in each phase */
    MAX_BASELINES = 5,
    TRIALS = 100
};

typedef struct {
    int steps;
    bool marks_steps;
    double step_noise; /* relative, in each kernel and step */
    double run_noise;  /* relative, in each kernel and run */
    int slow_kernel;
    double slowdown;
    int output_every; /* steps; 0 for never */
} model;

typedef struct {
    model base;
    model changed;
    int baselines;
    tt_compare_rules rules;
    int alarms; /* comparisons with any regression */
    int caught; /* comparisons that blame the slow kernel and nothing else */
} experiment;

static unsigned short seed[3];
static char kernel_names[PHASES * KERNELS][16];
static char phase_names[PHASES][16];

static double normal(void)
{
    double radius = sqrt(-2 * log(1 - erand48(seed)));
    return radius * cos(2 * M_PI * erand48(seed));
}

static void spend(const char *name, double nanoseconds)
{
    ticktree_start(name);
    pass_ns(tt_round(nanoseconds));
    ticktree_stop(name);
}

static void take_step(const model *run, const double *costs)
{
    ticktree_start("step");
    for (int phase = 0; phase < PHASES; phase++) {
        ticktree_start(phase_names[phase]);
        for (int kernel = phase * KERNELS; kernel < (phase + 1) * KERNELS; kernel++) {
            spend(kernel_names[kernel], costs[kernel] * (1 + run->step_noise * normal()));
        }
        ticktree_stop(phase_names[phase]);
    }
    ticktree_stop("step");
}

static const tt_summary *record(tt_arena *arena, const model *run)
{
    double costs[PHASES * KERNELS];
    for (int kernel = 0; kernel < PHASES * KERNELS; kernel++) {
        costs[kernel] = 1e6 * (1 + kernel % 3) * (1 + run->run_noise * normal());
    }
    costs[run->slow_kernel] *= 1 + run->slowdown;

    ticktree_reset();
    spend("init", 2e8);
    ticktree_start("run");
    for (int step = 1; step <= run->steps; step++) {
        take_step(run, costs);
        if (run->output_every && step % run->output_every == 0) {
            spend("output", 5e7);
        }
        if (run->marks_steps) {
            ticktree_step();
        }
    }
    ticktree_stop("run");
    tt_profile *profile = tt_capture(arena, 0);
    profile->run = (tt_run_identity){"id", "model", 1};
    return tt_summarize(arena, tt_merge_of(arena, profile), NULL);
}

static void run_trial(tt_arena *arena, void *context)
{
    experiment *trial = context;
    const tt_summary *runs[MAX_BASELINES + 1];
    for (int i = 0; i < trial->baselines; i++) {
        runs[i] = record(arena, &trial->base);
    }
    trial->changed.slow_kernel = (int)(erand48(seed) * PHASES * KERNELS);
    runs[trial->baselines] = record(arena, &trial->changed);
    tt_comparison comparison = tt_compare(arena, runs, trial->baselines + 1, trial->rules);
    trial->alarms += comparison.responsible.count > 0;
    trial->caught += comparison.responsible.count == 1 &&
                     strcmp(comparison.alignment.paths.items[comparison.responsible.items[0]].name,
                            kernel_names[trial->changed.slow_kernel]) == 0;
}

static experiment usual(void)
{
    model run = {.steps = 100, .marks_steps = true, .step_noise = 0.05};
    return (experiment){.base = run, .changed = run, .baselines = 1, .rules = TT_DEFAULT_COMPARE_RULES};
}

static experiment carry_out(experiment trials, int count)
{
    memcpy(seed, (unsigned short[]){1, 2, 3}, sizeof seed);
    for (int i = 0; i < count; i++) {
        tt_arena arena = {0};
        assert_true(tt_arena_run(&arena, run_trial, &trials));
        tt_arena_free(&arena);
    }
    print_message("%d comparisons: %d with a regression, %d naming just the chosen kernel\n", count,
                  trials.alarms, trials.caught);
    return trials;
}

static void catches_a_tenth_in_one_region(void **state)
{
    (void)state;
    experiment trials = usual();
    trials.changed.slowdown = 0.1;
    assert_in_range(carry_out(trials, TRIALS).caught, 95, 100);
}

static void identical_runs_pass(void **state)
{
    (void)state;
    assert_in_range(carry_out(usual(), TRIALS).alarms, 0, 1);
}

static void the_noise_alone_keeps_false_alarms_rare(void **state)
{
    (void)state;
    experiment trials = usual();
    trials.rules.threshold = 0;
    assert_in_range(carry_out(trials, 5 * TRIALS).alarms, 0, 5);

    trials = usual();
    trials.base.steps = trials.changed.steps = 6;
    trials.base.step_noise = trials.changed.step_noise = 0.2;
    assert_in_range(carry_out(trials, 5 * TRIALS).alarms, 0, 5);
}

static void runs_may_differ_in_length(void **state)
{
    (void)state;
    experiment trials = usual();
    trials.base.steps = 59;
    trials.base.output_every = trials.changed.output_every = 10;
    assert_in_range(carry_out(trials, TRIALS).alarms, 0, 1);
    trials.changed.slowdown = 0.1;
    assert_in_range(carry_out(trials, TRIALS).caught, 95, 100);
}

static void calls_give_the_noise_without_steps(void **state)
{
    (void)state;
    experiment trials = usual();
    trials.base.marks_steps = trials.changed.marks_steps = false;
    trials.rules.threshold = 0;
    assert_in_range(carry_out(trials, TRIALS).alarms, 0, 1);
    trials.rules = TT_DEFAULT_COMPARE_RULES;
    trials.changed.slowdown = 0.1;
    assert_in_range(carry_out(trials, TRIALS).caught, 95, 100);
}

static void several_baselines_learn_the_noise_between_runs(void **state)
{
    (void)state;
    experiment trials = usual();
    trials.base.steps = trials.changed.steps = 20;
    trials.base.run_noise = trials.changed.run_noise = 0.05;
    assert_in_range(carry_out(trials, TRIALS).alarms, 80, 100); /* what one baseline cannot know */
    trials.baselines = MAX_BASELINES;
    assert_in_range(carry_out(trials, TRIALS).alarms, 0, 2);
    trials.changed.slowdown = 0.5;
    assert_in_range(carry_out(trials, TRIALS).caught, 95, 100);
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
    use_fake_clock();
    for (int kernel = 0; kernel < PHASES * KERNELS; kernel++) {
        snprintf(kernel_names[kernel], sizeof *kernel_names, "kernel %d", kernel);
        snprintf(phase_names[kernel / KERNELS], sizeof *phase_names, "phase %d", kernel / KERNELS);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(catches_a_tenth_in_one_region),
        cmocka_unit_test(identical_runs_pass),
        cmocka_unit_test(the_noise_alone_keeps_false_alarms_rare),
        cmocka_unit_test(runs_may_differ_in_length),
        cmocka_unit_test(calls_give_the_noise_without_steps),
        cmocka_unit_test(several_baselines_learn_the_noise_between_runs),
        cmocka_unit_test(student_limits_match_the_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
