/* Balanced calls, names and clocks. */
#include "support/recorded.h"

#include "base/text.h"
#include "report/text.h"

#include <errno.h>
#include <math.h>

static void nested_regions_get_total_self_and_spread(void **state)
{
    (void)state;
    ticktree_start("outer");
    pass_ns(5);
    spend("inner", 10);
    spend("inner", 30);
    ticktree_stop("outer");
    spend("inner", 7);
    look();
    assert_region("outer", 1, 45, 5);
    assert_region("outer > inner", 2, 40, 40);
    assert_region("inner", 1, 7, 7);
    const tt_row *row = &profile->threads.items[0].rows.items[1];
    assert_int_equal(row->starts, 2);
    assert_int_equal(row->stops, 2);
    assert_int_equal(row->shortest, 10);
    assert_int_equal(row->longest, 30);
    assert_int_equal(row->deviation, 10);
    assert_int_equal(row->ticks, 40);
    assert_int_equal(summary->findings.count, 0);
}

static void names_lengths_and_handles_mean_one_region(void **state)
{
    (void)state;
    ticktree_handle handle = 0;
    ticktree_handle again = 0;
    assert_int_equal(ticktree_register("mixed", &handle), TICKTREE_OK);
    assert_int_equal(ticktree_register("mixed", &again), TICKTREE_OK);
    assert_int_equal(handle, again);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(ticktree_start_handle(handle), TICKTREE_OK);
        pass_ns(1);
        assert_int_equal(ticktree_stop_n("mixed up", 5), TICKTREE_OK);
        assert_int_equal(ticktree_start_n("mixed\0rest", 10), TICKTREE_OK);
        pass_ns(2);
        assert_int_equal(ticktree_stop_handle(handle), TICKTREE_OK);
    }
    look();
    assert_region("mixed", 6, 9, 9);
    assert_int_equal(summary->regions.count, 1);
}

static void names_that_differ_in_one_byte_stay_apart(void **state)
{
    (void)state;
    char name[101];
    int64_t names = 0;
    for (size_t length = 1; length < sizeof name; length++) {
        for (size_t at = 0; at < length; at++, names++) {
            memset(name, 'x', length);
            assert_int_equal(ticktree_start_n(name, length), TICKTREE_OK);
            name[at] = 'y';
            assert_int_equal(ticktree_stop_n(name, length), TICKTREE_ERROR_UNBALANCED);
            ticktree_start_n(name, length);
            ticktree_stop_n(name, length);
            name[at] = 'x';
            assert_int_equal(ticktree_stop_n(name, length), TICKTREE_OK);
        }
    }
    look();
    assert_int_equal(summary->regions.count, names + 100);
}

static void a_reused_buffer_gives_the_right_region(void **state)
{
    (void)state;
    char name[] = "part a";
    for (int i = 0; i < 9; i++) {
        name[5] = i % 3 ? 'a' : 'b';
        spend(name, 1);
    }
    look();
    assert_region("part a", 6, 6, 6);
    assert_region("part b", 3, 3, 3);
}

static void spend_in_scope(char *name, int levels)
{
    char letter = name[0];
    TICKTREE_SCOPE(name);
    if (levels > 1) {
        spend_in_scope(name, levels - 1);
    }
    pass_ns(10);
    name[0] = (char)(letter + 1);
}

static void a_scope_reads_its_name_only_once(void **state)
{
    (void)state;
    char name[] = "a";
    ticktree_start("outer");
    spend_in_scope(name, 1);
    spend_in_scope(name, 2);
    ticktree_disable();
    spend_in_scope(name, 2);
    ticktree_enable();
    spend_in_scope(name, 1);
    assert_int_equal(ticktree_stop("outer"), TICKTREE_OK);
    look();
    assert_region("outer > a", 1, 10, 10);
    assert_region("outer > b", 2, 20, 20);
    assert_null(find_region("outer > c"));
    assert_region("outer > d", 1, 10, 10);
    assert_int_equal(count_findings("unbalanced", ""), 0);
}

static void bad_arguments_give_an_error_code(void **state)
{
    (void)state;
    ticktree_handle handle = 7;
    ticktree_start("open");
    assert_int_equal(ticktree_start(NULL), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_start(""), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_stop(NULL), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_stop_n(NULL, 4), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_start_n("x", 0), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_register("", &handle), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_start_handle(handle), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_stop_handle(0), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_stop_handle(-1), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_start_handle(123456), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_add("x", -1), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_add("x", NAN), TICKTREE_ERROR_ARGUMENT);
    assert_int_equal(ticktree_stop("open"), TICKTREE_OK);
    look();
    assert_int_equal(summary->regions.count, 1);
    assert_int_equal(count_findings("bad-call", "empty name was ignored, 6 times"), 1);
    assert_int_equal(count_findings("bad-call", "handle"), 1);
}

static void recursion_is_counted_timed_once_and_folded(void **state)
{
    (void)state;
    for (int depth = 0; depth < 100000; depth++) {
        ticktree_start("even");
        ticktree_start("odd");
        pass_ns(1);
    }
    for (int depth = 0; depth < 100000; depth++) {
        assert_int_equal(ticktree_stop("odd"), TICKTREE_OK);
        assert_int_equal(ticktree_stop("even"), TICKTREE_OK);
    }
    look();
    assert_region("even", 100000, 100000, 0);
    assert_region("even > odd", 100000, 100000, 100000);
    assert_int_equal(summary->regions.count, 2);
    assert_int_equal(summary->findings.count, 0);
}

static void an_open_region_shows_its_time_so_far(void **state)
{
    (void)state;
    spend("run", 3);
    ticktree_start("run");
    pass_ns(4);
    look();
    assert_region("run", 1, 7, 7);
    assert_int_equal(region_at("run")->open, 1);
}

static void added_intervals_and_queries(void **state)
{
    (void)state;
    ticktree_start("host");
    assert_int_equal(ticktree_add("device", 1.5), TICKTREE_OK);
    pass_ns(10);
    ticktree_stop("host");
    ticktree_add("device", 0.25);
    look();
    assert_region("host", 1, 10, 10);
    assert_region("host > device", 1, 1500000000, 1500000000);

    int64_t calls = 0;
    double seconds = 0;
    assert_int_equal(ticktree_query("device", &calls, &seconds), TICKTREE_OK);
    assert_int_equal(calls, 2);
    assert_true(seconds == 1.75);
    assert_int_equal(ticktree_query("never seen", &calls, NULL), TICKTREE_ERROR_NOT_FOUND);
    assert_int_equal(calls, 0);
}

static void handed_over_time_is_taken_only_from_a_parent_that_can_have_held_it(void **state)
{
    (void)state;
    ticktree_start("measured inside");
    pass_ns(300);
    ticktree_add("part", 200e-9);
    ticktree_stop("measured inside");
    ticktree_start("measured before");
    ticktree_add("part", 200e-9);
    pass_ns(300);
    ticktree_stop("measured before");
    ticktree_start("beside a child");
    spend("child", 250);
    pass_ns(50);
    ticktree_add("part", 200e-9);
    ticktree_stop("beside a child");
    look();
    assert_region("measured inside", 1, 300, 100);
    assert_region("measured before", 1, 300, 300);
    assert_region("beside a child", 1, 300, 50);
}

static void reset_forgets_but_open_regions_go_on(void **state)
{
    (void)state;
    ticktree_start("run");
    spend("warm-up", 100);
    ticktree_reset();
    spend("step", 5);
    assert_int_equal(ticktree_stop("run"), TICKTREE_OK);
    look();
    assert_region("run", 1, 5, 0);
    assert_null(find_region("run > warm-up"));
    assert_int_equal(tt_summary_elapsed(summary), 5);
}

static void disabling_keeps_calls_balanced(void **state)
{
    (void)state;
    ticktree_start("before");
    ticktree_disable();
    spend("hidden", 2);
    assert_int_equal(ticktree_stop("before"), TICKTREE_OK);
    ticktree_start("straddles");
    ticktree_enable();
    spend("after", 3);
    assert_int_equal(ticktree_stop("straddles"), TICKTREE_OK);
    look();
    assert_region("before", 1, 2, 2);
    assert_region("after", 1, 3, 3);
    assert_int_equal(summary->regions.count, 2);
    assert_int_equal(summary->findings.count, 0);
}

static void totals_are_exact_across_32_bits_and_never_negative(void **state)
{
    (void)state;
    for (int bits = 31; bits <= 32; bits++) {
        fake_now = (INT64_C(1) << bits) - 5;
        spend("crossing", 10);
    }
    spend("long", INT64_C(1) << 33);
    spend("backwards", 50);
    spend("backwards", -1000);
    look();
    assert_region("crossing", 2, 20, 20);
    assert_region("long", 1, INT64_C(1) << 33, INT64_C(1) << 33);
    assert_region("backwards", 2, 50, 50);
    assert_int_equal(region_at("backwards")->shortest_call, 0);
}

static void cpu_time_is_recorded_on_request(void **state)
{
    (void)state;
    assert_int_equal(ticktree_set_option("cpu", " On "), TICKTREE_OK);
    spend("probed", 1);
    assert_int_equal(ticktree_set_option("TICKTREE_CPU", "0"), TICKTREE_OK);
    spend("plain", 1);
    assert_int_equal(ticktree_set_option("dir", "too late"), TICKTREE_ERROR_STATE);
    assert_int_equal(ticktree_set_option("cpu", "perhaps"), TICKTREE_ERROR_ARGUMENT);
    look();
    assert_non_null(region_at("probed")->stats[TT_USER]);
    assert_non_null(region_at("probed")->stats[TT_SYSTEM]);
    assert_null(region_at("plain")->stats[TT_USER]);
}

static void names_that_are_alike_once_mended_share_a_row(void **state)
{
    (void)state;
    spend("before \\xff", 1);
    spend("before \xff", 2);
    spend("after \xff", 4);
    spend("after \\xff", 8);
    look();
    assert_int_equal(profile->regions.count, 2);
    assert_region("before \\xff", 2, 3, 3);
    assert_region("after \\xff", 2, 12, 12);
}

static void errno_is_left_alone(void **state)
{
    (void)state;
    errno = EDOM;
    spend("first use of this name", 1);
    ticktree_stop("stray");
    ticktree_step();
    assert_int_equal(errno, EDOM);
}

static void write_both_texts(tt_arena *arena, void *text)
{
    tt_out out = tt_out_to_memory(arena);
    tt_write_profile_text(&out, profile);
    tt_write_summary_text(&out, tt_summarize(arena, tt_merge_of(arena, profile), NULL));
    *(char **)text = tt_out_string(&out);
}

static void huge_figures_stay_readable_and_separate(void **state)
{
    (void)state;
    spend("for ever", INT64_C(10000000000000000));
    look();
    tt_row *row = &profile->threads.items[0].rows.items[0];
    row->starts = row->stops = row->calls = INT64_C(5000000000);
    char *text = NULL;
    assert_true(tt_arena_run(&recorded_arena, write_both_texts, (void *)&text));
    assert_non_null(strstr(text, "for ever   5.00G  5.00G  2778 h  2778 h  2.00 ms"));
    assert_non_null(strstr(text, "for ever  5.00G   100%  2778 h  2778 h"));
}

static void padded_names_are_exact_in_the_tree_and_squeezed_elsewhere(void **state)
{
    (void)state;
    ticktree_start("ALL      [MAIN]");
    spend("STEP    [ALL]", 1);
    ticktree_stop("ALL      [MAIN]");
    look();
    char *text = NULL;
    assert_true(tt_arena_run(&recorded_arena, write_both_texts, (void *)&text));
    assert_non_null(strstr(text, "\n  STEP    [ALL] "));
    assert_non_null(strstr(text, "\nSTEP [ALL] "));
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {
        FRESH_TEST(nested_regions_get_total_self_and_spread),
        FRESH_TEST(names_lengths_and_handles_mean_one_region),
        FRESH_TEST(a_reused_buffer_gives_the_right_region),
        FRESH_TEST(a_scope_reads_its_name_only_once),
        FRESH_TEST(bad_arguments_give_an_error_code),
        FRESH_TEST(recursion_is_counted_timed_once_and_folded),
        FRESH_TEST(an_open_region_shows_its_time_so_far),
        FRESH_TEST(added_intervals_and_queries),
        FRESH_TEST(handed_over_time_is_taken_only_from_a_parent_that_can_have_held_it),
        FRESH_TEST(reset_forgets_but_open_regions_go_on),
        FRESH_TEST(disabling_keeps_calls_balanced),
        FRESH_TEST(totals_are_exact_across_32_bits_and_never_negative),
        FRESH_TEST(cpu_time_is_recorded_on_request),
        FRESH_TEST(names_that_are_alike_once_mended_share_a_row),
        FRESH_TEST(errno_is_left_alone),
        FRESH_TEST(huge_figures_stay_readable_and_separate),
        FRESH_TEST(padded_names_are_exact_in_the_tree_and_squeezed_elsewhere),
        FRESH_TEST(names_that_differ_in_one_byte_stay_apart),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    start_afresh(NULL);
    return failed;
}
