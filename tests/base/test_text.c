/* Users' text and figures, as they are printed. */
#include "support/unit.h"

#include "base/text.h"
#include "report/table.h"

#include <inttypes.h>

static tt_arena arena;

static void only_invalid_utf8_is_spelled_out(void **state)
{
    (void)state;
    assert_string_equal(tt_valid_utf8(&arena, "d\xc3\xa9j\xc3\xa0\n"), "d\xc3\xa9j\xc3\xa0\n");
    assert_string_equal(tt_valid_utf8(&arena, "cut \xe2\x82"), "cut \\xe2\\x82");
    assert_string_equal(tt_valid_utf8(&arena, "\xc0\x80"), "\\xc0\\x80");
    assert_string_equal(tt_valid_utf8(&arena, "\xed\xa0\x80"), "\\xed\\xa0\\x80");
    assert_string_equal(tt_valid_utf8(&arena, "\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80");
    assert_string_equal(tt_printable(&arena, "a\nb\x1b[2J\xc2\x9b"), "a\\nb\\x1b[2J\\xc2\\x9b");
}

static void any_byte_is_seen_at_any_place_in_a_long_name(void **state)
{
    (void)state;
    for (int byte = 1; byte <= 0xFF; byte++) {
        for (int place = 0; place < 20; place++) {
            char name[] = "twenty plain letters";
            name[place] = (char)byte;
            assert_int_equal(tt_printable(&arena, name) == name, byte >= ' ' && byte <= '~');
        }
    }
}

static void assert_as_printf_has_it(int64_t value)
{
    assert_string_equal(tt_exact(value).text, tt_format(&arena, "%" PRId64, value));
}

static void integers_of_every_length_are_exact(void **state)
{
    (void)state;
    for (int64_t power = 1; power <= INT64_MAX / 10; power *= 10) {
        for (int64_t near = -1; near <= 1; near++) {
            assert_as_printf_has_it(power + near);
            assert_as_printf_has_it(-7 * power + near);
        }
    }
    assert_as_printf_has_it(INT64_MAX);
    assert_as_printf_has_it(INT64_MIN);
}

static void figures_have_three_digits_and_a_unit(void **state)
{
    (void)state;
    assert_string_equal(tt_duration(999).text, "999 ns");
    assert_string_equal(tt_duration(1500).text, "1.50 us");
    assert_string_equal(tt_duration(9996000).text, "10.0 ms");
    assert_string_equal(tt_duration(999600000).text, "1.00 s");
    assert_string_equal(tt_duration(INT64_C(3600000000000)).text, "3600 s");
    assert_string_equal(tt_byte_size(-8000000).text, "-7.63 MiB");
    assert_string_equal(tt_count(9999999).text, "9999999");
    assert_string_equal(tt_count(INT64_C(5000000000)).text, "5.00G");
    assert_string_equal(tt_percent(0.004).text, "0.4%");
}

static void columns_line_up_whatever_the_names(void **state)
{
    (void)state;
    static const char *const headings[] = {"Region", "unused", "n", NULL};
    const char *const names[] = {"plain", "\xe6\xb5\xb7\xe6\xb4\x8b", "e\xcc\x81", "two\nlines", "%s%n"};
    tt_table table = tt_table_new(&arena, headings);
    for (int i = 0; i < TT_COUNT_OF(names); i++) {
        tt_table_row(&table, i % 2, names[i], "");
        tt_table_cell(&table, "");
        tt_table_cell(&table, "12");
    }
    tt_out out = tt_out_to_memory(&arena);
    tt_table_write(&out, &table);
    assert_string_equal(tt_out_string(&out), "Region         n\n"
                                             "plain         12\n"
                                             "  \xe6\xb5\xb7\xe6\xb4\x8b        12\n"
                                             "e\xcc\x81             12\n"
                                             "  two\\nlines  12\n"
                                             "%s%n          12\n");
}

static void a_long_name_is_whole_and_the_page_keeps_its_width(void **state)
{
    (void)state;
    static const char *const headings[] = {"Region", "n", NULL};
    char name[301] = {0};
    memset(name, 'x', sizeof name - 1);
    tt_table table = tt_table_new(&arena, headings);
    tt_table_row(&table, 0, name, "");
    tt_table_cell(&table, "1");
    tt_out out = tt_out_to_memory(&arena);
    tt_table_write(&out, &table);
    size_t letters = 0;
    for (const char *line = tt_out_string(&out); *line; line = strchr(line, '\n') + 1) {
        assert_in_range(strcspn(line, "\n"), 1, TT_PAGE_WIDTH);
        letters += strspn(line, "x");
    }
    assert_int_equal(letters, strlen(name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_invalid_utf8_is_spelled_out),
        cmocka_unit_test(any_byte_is_seen_at_any_place_in_a_long_name),
        cmocka_unit_test(integers_of_every_length_are_exact),
        cmocka_unit_test(figures_have_three_digits_and_a_unit),
        cmocka_unit_test(columns_line_up_whatever_the_names),
        cmocka_unit_test(a_long_name_is_whole_and_the_page_keeps_its_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
