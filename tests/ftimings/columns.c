#include "dropin/ftimings/layout.h"
#include "support/unit.h"

typedef struct {
    ft_amounts amounts;
    const char *numbers;
} example;

static void check_example(tt_arena *arena, void *context)
{
    const example *expected = context;
    const ft_timer timer = {.columns = (1 << FT_COLUMN_COUNT) - 1, .bytes_per_access = 4};
    tt_out out = tt_out_to_memory(arena);
    ft_write_row(&out, &timer, &(ft_row){.name.bytes = "x", .amounts = expected->amounts}, 0, 1);
    assert_string_equal(tt_out_string(&out), tt_format(arena, " |_ %-40s %s\n", "x", expected->numbers));
}

static void check(ft_amounts amounts, const char *numbers)
{
    tt_arena arena = {0};
    assert_true(tt_arena_run(&arena, check_example, &(example){amounts, numbers}));
    tt_arena_free(&arena);
}

static void each_column_has_its_formula(void **state)
{
    (void)state;
    check((ft_amounts){2000000000, {8000000, -2048, 1023, 3000000000, 1LL << 30}},
          "     2.000000        1.000      7.63 Mi     -2.00 ki      1023.00"
          "      3000.00      1500.00      1.00 Gi      2.00 Gi       0.6985");
}

static void nothing_is_divided_by_zero(void **state)
{
    (void)state;
    check((ft_amounts){0, {0, 0, 0, 1000000, 0}},
          "     0.000000        1.000         0.00         0.00         0.00"
          "         1.00         0.00         0.00         0.00       0.0000");
}

static void large_numbers_keep_their_width(void **state)
{
    (void)state;
    check((ft_amounts){10000000000000000, {1LL << 40, 1LL << 50, 0, 9000000000000000000, 0}},
          " 10000000.000        1.000      1.00 Ti     1.13E+15         0.00"
          "     9.00E+12    900000.00         0.00         0.00       0.0000");
}

int main(void)
{
    use_fake_clock();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_column_has_its_formula),
        cmocka_unit_test(nothing_is_divided_by_zero),
        cmocka_unit_test(large_numbers_keep_their_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
