/* Scores `compare` on generated runs whose answer is known. Without an argument it is a quick test; with a
 * number of models for each kind of machine, and perhaps a seed, it prints the table of the manual. */
#include "analysis/compare.h"
#include "compare/generated_runs.h"
#include "support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BASELINES = 3,
    QUICK_MODELS = 120
};

typedef enum {
    UNCHANGED,
    FASTER,
    TENTH_SLOWER,
    DOUBLED,
    CHANGES
} change_kind;

typedef struct {
    int trials;
    int alarms;
    int named; /* alarms whose first region is the one that changed, or where no one region did */
} tally;

typedef struct {
    tally with_one[CHANGES];
    tally with_three[CHANGES];
} score;

typedef struct {
    machine_kind kind;
    int number;
    score *result;
} trial;

static int models = QUICK_MODELS;
static int seed = 1;
static score scores[MACHINE_KINDS];

static void judge(tt_arena *arena, tally *count, const tt_summary *const *runs, int baselines,
                  const char *region)
{
    tt_comparison comparison = tt_compare(arena, runs, baselines + 1, TT_DEFAULT_COMPARE_RULES);
    count->trials++;
    if (comparison.responsible.count > 0) {
        const char *blamed = comparison.alignment.paths.items[comparison.responsible.items[0]].name;
        count->alarms++;
        count->named += !region || strcmp(blamed, region) == 0;
    }
}

static model apply(change_kind change, model program, place where, const char **region)
{
    if (change == UNCHANGED) {
        return program;
    }
    return change == FASTER ? speed_up(program)
                            : slow_down(program, where, change == DOUBLED ? 1 : 0.1, region);
}

static void run_trial(tt_arena *arena, void *context)
{
    const trial *task = context;
    machine host = draw_machine(task->kind);
    model program = draw_model();
    const tt_summary *runs[BASELINES + 1];
    for (int i = 0; i < BASELINES; i++) {
        runs[i] = record_run(arena, &program, &host);
    }
    if (program.marks_steps && task->number % 5 == 0) {
        program.steps = (int)(program.steps * draw_between(1.1, 2));
    }
    for (change_kind change = UNCHANGED; change < CHANGES; change++) {
        const char *region = NULL;
        model changed = apply(change, program, (place)(task->number % PLACES), &region);
        runs[BASELINES] = record_run(arena, &changed, &host);
        judge(arena, &task->result->with_one[change], runs + BASELINES - 1, 1, region);
        judge(arena, &task->result->with_three[change], runs, BASELINES, region);
    }
}

static void print_row(const char *title, const tally *counts)
{
    printf("| %s |", title);
    for (change_kind change = UNCHANGED; change < CHANGES; change++) {
        printf(" %.1f%% |", 100.0 * counts[change].alarms / counts[change].trials);
    }
    int alarms = counts[TENTH_SLOWER].alarms + counts[DOUBLED].alarms;
    printf(" %.1f%% |\n", 100 * tt_ratio(counts[TENTH_SLOWER].named + counts[DOUBLED].named, alarms));
}

static int score_all(void **state)
{
    (void)state;
    static const char *const titles[MACHINE_KINDS][2] = {
        {"Quiet | 1", "Quiet | 3"}, {"Varied | 1", "Varied | 3"}, {"Shared | 1", "Shared | 3"}};
    seed_generator(seed);
    puts("| Machine | Baselines | Unchanged | Faster | 10% slower | Doubled | Right region |");
    for (machine_kind kind = MACHINE_QUIET; kind < MACHINE_KINDS; kind++) {
        for (int number = 0; number < models; number++) {
            if (!tt_run_in_scratch(run_trial, &(trial){kind, number, &scores[kind]})) {
                return 1;
            }
        }
        print_row(titles[kind][0], scores[kind].with_one);
        print_row(titles[kind][1], scores[kind].with_three);
    }
    return 0;
}

static void false_alarms_are_rare(void **state)
{
    (void)state;
    for (change_kind change = UNCHANGED; change <= FASTER; change++) {
        int with_one = 0;
        int with_three = 0;
        for (machine_kind kind = MACHINE_QUIET; kind < MACHINE_KINDS; kind++) {
            with_one += scores[kind].with_one[change].alarms;
            with_three += scores[kind].with_three[change].alarms;
        }
        assert_in_range(with_one, 0, MACHINE_KINDS * models / 20);
        assert_in_range(with_three, 0, MACHINE_KINDS * models / 50);
    }
}

static void three_quiet_baselines_catch_a_tenth(void **state)
{
    (void)state;
    const tally *count = &scores[MACHINE_QUIET].with_three[TENTH_SLOWER];
    assert_in_range(count->alarms, models * 95 / 100, models);
    assert_in_range(count->named, count->alarms * 95 / 100, models);
}

static void one_baseline_catches_a_doubling(void **state)
{
    (void)state;
    assert_int_equal(scores[MACHINE_QUIET].with_one[DOUBLED].alarms, models);
    /* On the others, the baseline itself is sometimes so slow that the run has not doubled. */
    assert_in_range(scores[MACHINE_VARIED].with_one[DOUBLED].alarms, models * 98 / 100, models);
    assert_in_range(scores[MACHINE_SHARED].with_one[DOUBLED].alarms, models * 90 / 100, models);
}

int main(int argc, char **argv)
{
    models = argc > 1 ? (int)tt_max(strtol(argv[1], NULL, 10), 1) : models;
    seed = argc > 2 ? (int)strtol(argv[2], NULL, 10) : seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(false_alarms_are_rare),
        cmocka_unit_test(three_quiet_baselines_catch_a_tenth),
        cmocka_unit_test(one_baseline_catches_a_doubling),
    };
    return cmocka_run_group_tests(tests, score_all, NULL);
}
