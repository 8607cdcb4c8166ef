/* Unbalanced calls. */
#include "support/recorded.h"

#include "record/threads.h"

static void a_skipped_stop_is_closed_with_its_parent(void **state)
{
    (void)state;
    int64_t nodes = 0;
    for (int step = 0; step < 100; step++) {
        ticktree_start("A");
        pass_ns(1);
        ticktree_start("B");
        pass_ns(2);
        assert_int_equal(ticktree_stop("A"), TICKTREE_OK);
        spend("C", 4);
        nodes = step == 0 ? tt_first_thread()->tree.node_count : nodes;
    }
    look();
    assert_region("A", 100, 300, 100);
    assert_region("A > B", 100, 200, 200);
    assert_region("C", 100, 400, 400);
    assert_int_equal(region_at("A > B")->open, 0);
    assert_int_equal(tt_first_thread()->tree.node_count, nodes);
    assert_int_equal(summary->findings.count, 1);
    assert_int_equal(count_findings("unbalanced", "B was started and never stopped, 100 times on rank 0"), 1);
    assert_ptr_equal(tt_summary_at(summary, summary->findings.items[0].region), region_at("A > B"));
}

static void overlapping_regions_both_get_their_true_time(void **state)
{
    (void)state;
    for (int step = 0; step < 2; step++) {
        ticktree_start("A");
        pass_ns(1);
        ticktree_start("B");
        pass_ns(2);
        ticktree_stop("A");
        spend("later", 8);
        assert_int_equal(ticktree_stop("B"), TICKTREE_OK);
    }
    look();
    assert_region("A", 2, 6, 2);
    assert_region("A > B", 2, 20, 20);
    assert_region("later", 2, 16, 16);
    assert_int_equal(summary->findings.count, 1);
    assert_int_equal(count_findings("unbalanced", "B was stopped after A"), 1);
}

static void a_stray_stop_changes_nothing_else(void **state)
{
    (void)state;
    ticktree_start("outer");
    assert_int_equal(ticktree_stop("work"), TICKTREE_ERROR_UNBALANCED);
    for (int i = 0; i < 100; i++) {
        spend("work", 1);
    }
    ticktree_stop("outer");
    look();
    assert_region("outer > work", 100, 100, 100);
    assert_int_equal(summary->regions.count, 2);
    assert_int_equal(count_findings("unbalanced", "work was stopped without a start"), 1);
}

static void regions_that_nest_both_ways_show_both_paths(void **state)
{
    (void)state;
    const char *const names[] = {"A", "B"};
    for (int outer = 0; outer < 2; outer++) {
        ticktree_start(names[outer]);
        for (int i = 0; i < 10; i++) {
            spend(names[1 - outer], 1);
        }
        ticktree_stop(names[outer]);
    }
    look();
    assert_region("A > B", 10, 10, 10);
    assert_region("B > A", 10, 10, 10);
    assert_int_equal(summary->findings.count, 0);
}

static void a_second_start_without_its_stop_is_named(void **state)
{
    (void)state;
    ticktree_start("outer");
    ticktree_start("twice");
    ticktree_start("twice");
    pass_ns(5);
    ticktree_stop("twice");
    ticktree_stop("outer");
    spend("next", 1);
    look();
    assert_region("outer > twice", 2, 5, 5);
    assert_region("next", 1, 1, 1);
    assert_int_equal(count_findings("unbalanced", "twice was started and never stopped"), 1);
}

static void one_name_under_many_parents_is_one_finding(void **state)
{
    (void)state;
    for (char parent[] = "a"; parent[0] <= 'z'; parent[0]++) {
        ticktree_start(parent);
        ticktree_start("leak");
        ticktree_stop(parent);
    }
    look();
    assert_int_equal(summary->findings.count, 1);
    assert_int_equal(count_findings("unbalanced", "leak was started and never stopped, 26 times"), 1);
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {
        FRESH_TEST(a_skipped_stop_is_closed_with_its_parent),
        FRESH_TEST(overlapping_regions_both_get_their_true_time),
        FRESH_TEST(a_stray_stop_changes_nothing_else),
        FRESH_TEST(regions_that_nest_both_ways_show_both_paths),
        FRESH_TEST(a_second_start_without_its_stop_is_named),
        FRESH_TEST(one_name_under_many_parents_is_one_finding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
