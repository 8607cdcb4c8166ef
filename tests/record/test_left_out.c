/* TICKTREE_EXCLUDE and TICKTREE_DEPTH. */
#include "support/recorded.h"

#include "base/options.h"
#include "calls/calls.h"
#include "calls/mpi_calls.h"

#include <stdio.h>

static void call_mpi(int64_t nanoseconds)
{
    static const char name[] = "MPI_Barrier";
    tt_node *node = tt_mpi_call_begin(name, sizeof name - 1, TT_KIND_MPI_ROOTED);
    assert_non_null(node);
    pass_ns(nanoseconds);
    tt_mpi_call_end(node, 0, 0, TT_KEY_NONE);
}

static void expect_regions_and_no_mistake(int count)
{
    look();
    assert_int_equal(summary->regions.count, count);
    assert_int_equal(count_findings("unbalanced", ""), 0);
}

static void limit_depth(const char *depth)
{
    assert_true(tt_option_set(TT_OPTION_DEPTH, depth, true));
}

static void what_runs_in_an_excluded_region_goes_to_its_parent(void **state)
{
    (void)state;
    limit_depth("0");
    ticktree_handle handle = 0;
    ticktree_register("halo by handle", &handle);
    ticktree_start("outer");
    for (int i = 0; i < 2; i++) {
        assert_int_equal(ticktree_start("Halo"), TICKTREE_OK);
        assert_int_equal(ticktree_start_handle(handle), TICKTREE_OK);
        pass_ns(1);
        spend("child", 10);
        call_mpi(100);
        assert_int_equal(ticktree_stop_handle(handle), TICKTREE_OK);
        assert_int_equal(ticktree_stop("Halo"), TICKTREE_OK);
        assert_int_equal(ticktree_add("halo elsewhere", 1), TICKTREE_OK);
    }
    ticktree_stop("outer");
    expect_regions_and_no_mistake(3);
    assert_region("outer", 1, 222, 2);
    assert_region("outer > child", 2, 20, 20);
    assert_region("outer > MPI_Barrier", 2, 200, 200);
}

static void patterns_match_names_as_people_know_them(void **state)
{
    (void)state;
    limit_depth("0");
    const char *const matched[] = {"sea::wave(int)", "WAVE   [MAIN [1]]", "sea ice",
                                   "wave(void (*)(int)) const", "sea::(anonymous namespace)::Wave"};
    const char *const others[] = {"waves", "CPL:wave", "sea level"};
    for (int i = 0; i < TT_COUNT_OF(matched); i++) {
        spend(matched[i], 1);
    }
    for (int i = 0; i < TT_COUNT_OF(others); i++) {
        spend(others[i], 1);
    }
    expect_regions_and_no_mistake(TT_COUNT_OF(others));
    for (int i = 0; i < TT_COUNT_OF(others); i++) {
        assert_region(others[i], 1, 1, 1);
    }
}

static void an_excluded_region_may_overlap_others_and_a_pause(void **state)
{
    (void)state;
    limit_depth("0");
    ticktree_start("halo");
    ticktree_start("outer");
    ticktree_stop("halo");
    ticktree_disable();
    ticktree_start("halo");
    ticktree_enable();
    ticktree_stop("halo");
    pass_ns(5);
    ticktree_stop("outer");
    assert_int_equal(ticktree_stop("other"), TICKTREE_ERROR_UNBALANCED);
    look();
    assert_region("outer", 1, 5, 5);
    assert_int_equal(count_findings("unbalanced", ""), 1);
}

static void levels_are_counted_after_the_patterns(void **state)
{
    (void)state;
    limit_depth("2");
    const char *const names[] = {"a", "halo", "b", "b", "c", "d"};
    for (int i = 0; i < TT_COUNT_OF(names); i++) {
        assert_int_equal(ticktree_start(names[i]), TICKTREE_OK);
        pass_ns(1);
    }
    call_mpi(100);
    assert_int_equal(ticktree_add("e", 1), TICKTREE_OK);
    for (int i = TT_COUNT_OF(names) - 1; i >= 0; i--) {
        assert_int_equal(ticktree_stop(names[i]), TICKTREE_OK);
    }
    spend("c", 7);
    expect_regions_and_no_mistake(4);
    assert_region("a", 1, 106, 2);
    assert_region("a > b", 2, 104, 4);
    assert_region("a > b > MPI_Barrier", 1, 100, 100);
    assert_region("c", 1, 7, 7);
}

static void a_start_that_would_be_refused_needs_no_stop(void **state)
{
    (void)state;
    limit_depth("1");
    ticktree_start("a");
    for (int i = 0; i < 2; i++) {
        tt_start("b", 1, (tt_rules){.restart = TT_RESTART_IS_REFUSED});
    }
    ticktree_stop("b");
    ticktree_stop("a");
    assert_int_equal(ticktree_stop("b"), TICKTREE_ERROR_UNBALANCED);
}

static void a_step_that_is_left_out_still_ends(void **state)
{
    (void)state;
    limit_depth("1");
    const char *const steps[] = {"step", "step [halo]"}; /* too deep, and excluded */
    ticktree_start("run");
    for (int i = 0; i < TT_COUNT_OF(steps); i++) {
        spend(steps[i], 10);
        uint64_t scope = ticktree_scope_open_(steps[i]);
        pass_ns(10);
        ticktree_scope_close_(scope);
    }
    ticktree_stop("run");
    expect_regions_and_no_mistake(1);
    assert_int_equal(profile->steps->count, 4);
}

static void only_the_outermost_call_of_such_a_step_ends_it(void **state)
{
    (void)state;
    limit_depth("0");
    for (int i = 0; i < 3; i++) {
        ticktree_start("step [halo]");
        spend("step [halo]", 1);
        spend("step [halo]", 1);
        ticktree_stop("step [halo]");
    }
    expect_regions_and_no_mistake(0);
    assert_int_equal(profile->steps->count, 3);
}

static void excluded_names_may_be_without_number(void **state)
{
    (void)state;
    limit_depth("0");
    ticktree_start("halo");
    for (int i = 0; i < 33000; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "halo %d", i);
        spend(name, 1);
    }
    spend("kept", 1);
    assert_int_equal(ticktree_stop("halo"), TICKTREE_OK);
    expect_regions_and_no_mistake(1);
}

int main(void)
{
    use_fake_clock();
    ticktree_set_option("exclude", " *halo*\twave; Sea Ice ,,MPI_*\r\n");
    ticktree_set_option("step", "step");
    const struct CMUnitTest tests[] = {
        FRESH_TEST(what_runs_in_an_excluded_region_goes_to_its_parent),
        FRESH_TEST(patterns_match_names_as_people_know_them),
        FRESH_TEST(an_excluded_region_may_overlap_others_and_a_pause),
        FRESH_TEST(levels_are_counted_after_the_patterns),
        FRESH_TEST(a_start_that_would_be_refused_needs_no_stop),
        FRESH_TEST(a_step_that_is_left_out_still_ends),
        FRESH_TEST(only_the_outermost_call_of_such_a_step_ends_it),
        FRESH_TEST(excluded_names_may_be_without_number),
    };
    /* The last test outlasts the wait for MPI, so the second round takes the quicker ways. */
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + cmocka_run_group_tests(tests, NULL, NULL);
}
