/* At and past the stated limits. */
#include "support/recorded.h"

#include "calls/mpi_calls.h"
#include "record/stack.h"

#include <stdio.h>

static const char *numbered(int number)
{
    static char name[32];
    (void)snprintf(name, sizeof name, "step %5d", number);
    return name;
}

static void a_name_may_be_as_long_as_stated(void **state)
{
    (void)state;
    static char name[TICKTREE_MAX_NAME + 2];
    memset(name, 'n', TICKTREE_MAX_NAME + 1);
    ticktree_start("outer");
    assert_int_equal(ticktree_start(name), TICKTREE_ERROR_LIMIT);
    spend("inside", 2);
    assert_int_equal(ticktree_stop(name), TICKTREE_ERROR_LIMIT);
    assert_int_equal(ticktree_stop("outer"), TICKTREE_OK);
    spend(name + 1, 3);
    look();
    assert_region("outer > inside", 1, 2, 2);
    assert_int_equal(strlen(summary->regions.items[2].name), TICKTREE_MAX_NAME);
    assert_int_equal(summary->findings.count, 1);
    assert_int_equal(count_findings("limit", "bytes in a name"), 1);
}

static void starts_past_the_depth_fail_and_their_stops_match(void **state)
{
    (void)state;
    int levels = TICKTREE_MAX_DEPTH + 10;
    for (int level = 0; level < levels; level++) {
        assert_int_equal(ticktree_start(numbered(level)),
                         level < TICKTREE_MAX_DEPTH ? 0 : TICKTREE_ERROR_LIMIT);
    }
    pass_ns(1);
    for (int level = levels - 1; level >= 0; level--) {
        assert_int_equal(ticktree_stop(numbered(level)), TICKTREE_OK);
    }
    spend("afterwards", 1);
    look();
    assert_int_equal(summary->regions.count, TICKTREE_MAX_DEPTH + 1);
    assert_region("afterwards", 1, 1, 1);
    assert_int_equal(count_findings("limit", "depth limit"), 1);
    assert_int_equal(count_findings("unbalanced", ""), 0);
}

static void known_paths_go_on_past_the_limit_on_paths(void **state)
{
    (void)state;
    tt_tree tree = {0};
    assert_true(tt_tree_init(&tree));
    int status = TICKTREE_OK;
    tt_node *stopped = NULL;
    tt_name known = tt_name_of("known", 5);
    tt_name unknown = tt_name_of("unknown", 7);
    tree.node_count += TICKTREE_MAX_PATHS - 1; /* as if it were all but full */
    tt_stack_begin(&tree, tt_stack_prepare(&tree, known, TT_RESTART_FOLDS, &status), 0, false);
    assert_null(tt_stack_prepare(&tree, unknown, TT_RESTART_FOLDS, &status));
    assert_int_equal(status, TICKTREE_ERROR_LIMIT);
    assert_int_equal(tt_stack_stop(&tree, unknown, &stopped), TICKTREE_OK);
    assert_int_equal(tt_stack_stop(&tree, known, &stopped), TICKTREE_OK);
    assert_ptr_equal(tt_stack_prepare(&tree, known, TT_RESTART_FOLDS, &status), stopped);
    tt_tree_free(&tree);
    look();
    assert_int_equal(count_findings("limit", "call paths"), 1);
}

static void the_step_number_in_every_name_is_a_finding(void **state)
{
    (void)state;
    for (int step = 0; step < 1000; step++) {
        spend(numbered(step), 1);
    }
    look();
    assert_int_equal(count_findings("numbered-names", "1000 names differ only in a number"), 1);
}

static void an_index_in_names_that_repeat_is_none(void **state)
{
    (void)state;
    for (int call = 0; call < 200 * 20; call++) {
        spend(numbered(call % 200), 1);
    }
    look();
    assert_int_equal(summary->findings.count, 0);
}

static void the_lines_of_call_sites_are_none(void **state)
{
    (void)state;
    static char sites[1000][48];
    for (int line = 0; line < TT_COUNT_OF(sites); line++) {
        int length =
            snprintf(sites[line], sizeof sites[line], "MPI_Bcast in read_input (input.f90:%d)", line);
        tt_mpi_call_end(tt_mpi_call_begin(sites[line], (size_t)length, TT_KIND_MPI_ROOTED), 0, 0,
                        TT_KEY_NONE);
    }
    look();
    assert_int_equal(summary->regions.count, TT_COUNT_OF(sites));
    assert_int_equal(count_findings("numbered-names", "differ only in a number"), 0);
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {
        FRESH_TEST(a_name_may_be_as_long_as_stated),
        FRESH_TEST(starts_past_the_depth_fail_and_their_stops_match),
        FRESH_TEST(known_paths_go_on_past_the_limit_on_paths),
        FRESH_TEST(the_step_number_in_every_name_is_a_finding),
        FRESH_TEST(an_index_in_names_that_repeat_is_none),
        FRESH_TEST(the_lines_of_call_sites_are_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
