/* Resets and finalisation beside a host that times with ticktree's own calls, or with the GPTL of 2001. */
#include "gptl/cases.h"

#include "record/capture.h"

#include <ticktree/gpt/gpt.h>
#include <ticktree/ticktree.h>

#define MS INT64_C(1000000)

static tt_arena arena;

static void time_natively(const char *name, double milliseconds)
{
    OK(ticktree_start(name));
    pass_ms(milliseconds);
    OK(ticktree_stop(name));
}

/* Of the name's first path in ticktree's own results. */
static tt_row row_in(const tt_profile *profile, const char *name)
{
    TT_EACH (const tt_row, row, profile->threads.items[0].rows) {
        if (strcmp(profile->regions.items[row->region].name, name) == 0) {
            return *row;
        }
    }
    return (tt_row){.region = TT_NONE};
}

static void a_library_that_reopens_gptl_leaves_the_run_whole(void **state)
{
    (void)state;
    int count = 0;
    OK(ticktree_reset());
    OK(ticktree_start("host"));
    for (int step = 1; step <= 3; step++) {
        time_natively("physics", 300);
        OK(GPTLinitialize());
        FAILS(GPTLget_count("physics", 0, &count));
        time_call("write", 10 * step);
        assert_int_equal(count_of("write"), 1);
        OK(GPTLstart("left running"));
        OK(GPTLfinalize());
        OK(ticktree_step());
    }
    OK(ticktree_stop("host"));

    const tt_profile *profile = tt_capture_for(&arena, TT_FRONT_END_NATIVE);
    assert_int_equal(profile->elapsed, 960 * MS);
    assert_int_equal(profile->steps->count, 3);
    assert_true(row_in(profile, "host").calls == 1 && row_in(profile, "host").wall == 960 * MS);
    assert_true(row_in(profile, "physics").calls == 3 && row_in(profile, "physics").wall == 900 * MS);
    tt_row write = row_in(profile, "write");
    assert_true(write.calls == 3 && write.shortest == 10 * MS && write.longest == 30 * MS);
    OK(GPTLinitialize());
}

static void a_reset_leaves_the_regions_of_others(void **state)
{
    (void)state;
    int64_t calls = 0;
    double seconds = 0;
    OK(ticktree_reset());
    OK(GPTLinitialize());
    time_call("solve", 1000);
    time_call("solve", 125);
    OK(GPTLstartstop_val("given", 1));
    OK(GPTLstart("whole"));
    time_call("beside", 250);
    OK(ticktree_start("caller"));
    pass_ms(2000);
    OK(GPTLstart("running"));
    OK(GPTLstart("running"));
    OK(GPTLreset());
    OK(GPTLreset_timer("caller"));
    FAILS(GPTLstop("running"));
    pass_ms(500);
    OK(ticktree_stop("caller"));
    OK(GPTLstop("whole"));
    time_call("solve", 250);
    time_call("solve", 500);

    const char *text = report();
    assert_has(text, "  solve              2     -       0.750    0.500    0.250 ");
    assert_has(text, "  whole              1     -       0.500    0.500    0.500 ");
    assert_has(text, "      running        0     -    0.00e+00 ");
    OK(ticktree_query("caller", &calls, &seconds));
    assert_true(calls == 1 && seconds == 2.5);
    const tt_profile *profile = tt_capture_for(&arena, TT_FRONT_END_NATIVE);
    assert_int_equal(row_in(profile, "solve").wall, 750 * MS);
    assert_int_equal(row_in(profile, "given").calls, 0);
    assert_int_equal(row_in(profile, "beside").wall, 250 * MS);
    assert_int_equal(row_in(profile, "whole").wall, 2750 * MS);
    assert_int_equal(profile->elapsed, 4625 * MS);

    OK(ticktree_reset());
    time_call("whole", 250);
    assert_int_equal(count_of("whole"), 1);
}

static void one_generation_does_not_reset_the_other(void **state)
{
    (void)state;
    OK(GPTLinitialize());
    OK(t_initialize());
    time_call("new", 250);
    OK(GPTLstart("new"));
    OK(t_start("old"));
    OK(t_reset());
    pass_ms(500);
    OK(GPTLstop("new"));
    assert_has(report(), "  new            2     -       0.750    0.500    0.250 ");
}

int test_shared_tree(void)
{
    const struct CMUnitTest tests[] = {
        GPTL_TEST(a_library_that_reopens_gptl_leaves_the_run_whole),
        GPTL_TEST(a_reset_leaves_the_regions_of_others),
        GPTL_TEST(one_generation_does_not_reset_the_other),
    };
    int failures = cmocka_run_group_tests_name("shared tree", tests, NULL, NULL);
    tt_arena_free(&arena);
    return failures;
}
