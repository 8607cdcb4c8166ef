/* Values as people type them. */
#include "support/unit.h"

#include "base/options.h"

static int64_t parsed(tt_option option, const char *value)
{
    return tt_option_set(option, value, false) ? tt_option_number(option) : -1;
}

static void switches_take_the_usual_words(void **state)
{
    (void)state;
    const char *const on[] = {"1", "on", "TRUE", " Yes\r\n", ".true.", "T"};
    const char *const off[] = {"0", "OFF", "false ", "\tno", ".FALSE.", "f"};
    for (int i = 0; i < TT_COUNT_OF(on); i++) {
        assert_int_equal(parsed(TT_OPTION_CPU, on[i]), 1);
        assert_int_equal(parsed(TT_OPTION_CPU, off[i]), 0);
    }
    assert_int_equal(parsed(TT_OPTION_CPU, "2"), -1);
    assert_int_equal(parsed(TT_OPTION_SIGNALS, "  "), 1);
    assert_false(tt_option_was_given(TT_OPTION_SIGNALS));
}

static void seconds_may_have_a_fraction_or_a_unit(void **state)
{
    (void)state;
    assert_int_equal(parsed(TT_OPTION_SNAPSHOT, " 0.5 "), 500);
    assert_int_equal(parsed(TT_OPTION_SNAPSHOT, "30s"), 30000);
    assert_int_equal(parsed(TT_OPTION_SNAPSHOT, "2 min"), 120000);
    assert_int_equal(parsed(TT_OPTION_SNAPSHOT, "off"), 0);
    const char *const bad[] = {"-1", "1,5", "nan", "soon", "on", "1e99"};
    for (int i = 0; i < TT_COUNT_OF(bad); i++) {
        assert_int_equal(parsed(TT_OPTION_SNAPSHOT, bad[i]), -1);
    }
}

static void model_time_is_typed_in_many_ways(void **state)
{
    (void)state;
    const char *const half_hours[] = {"1800",  "1800.",    "1.8e3",      "1.8D3", "1800.d0",      "+1800 s",
                                      "30min", " 30 MIN ", "30 Minutes", "0.5h",  ".5 hours\r\n", "1800sec"};
    for (int i = 0; i < TT_COUNT_OF(half_hours); i++) {
        assert_int_equal(parsed(TT_OPTION_STEP_LENGTH, half_hours[i]), 1800000000);
    }
    assert_int_equal(parsed(TT_OPTION_STEP_LENGTH, "1D"), 86400000000);
    assert_int_equal(parsed(TT_OPTION_STEP_LENGTH, "0.5 day"), 43200000000);
    assert_int_equal(parsed(TT_OPTION_STEP_LENGTH, "1000 years"), 365 * 86400000000000);
    assert_int_equal(parsed(TT_OPTION_STEP_LENGTH, "1e-5"), 10);
    assert_int_equal(parsed(TT_OPTION_STEP_LENGTH, ""), 0);
    const char *const bad[] = {"0",   "-1800", "1,800", "1d6h",    "1h30", "00:30",
                               "min", "inf",   "1e99",  "1 month", "off"};
    for (int i = 0; i < TT_COUNT_OF(bad); i++) {
        assert_int_equal(parsed(TT_OPTION_STEP_LENGTH, bad[i]), -1);
    }
}

static void a_count_is_a_whole_number(void **state)
{
    (void)state;
    assert_int_equal(parsed(TT_OPTION_DEPTH, " +03\r\n"), 3);
    assert_int_equal(parsed(TT_OPTION_DEPTH, "Off"), 0);
    const char *const bad[] = {"-2", "2.5", "3 4", "deep", "on"};
    for (int i = 0; i < TT_COUNT_OF(bad); i++) {
        assert_int_equal(parsed(TT_OPTION_DEPTH, bad[i]), -1);
    }
}

static void a_bad_value_keeps_the_old_one(void **state)
{
    (void)state;
    assert_int_equal(parsed(TT_OPTION_COMM, " World"), TT_COMM_WORLD);
    assert_int_equal(parsed(TT_OPTION_COMM, "wrld"), -1);
    assert_int_equal(tt_option_number(TT_OPTION_COMM), TT_COMM_WORLD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(switches_take_the_usual_words),
        cmocka_unit_test(seconds_may_have_a_fraction_or_a_unit),
        cmocka_unit_test(model_time_is_typed_in_many_ways),
        cmocka_unit_test(a_count_is_a_whole_number),
        cmocka_unit_test(a_bad_value_keeps_the_old_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
