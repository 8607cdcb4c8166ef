#include "runtime/snapshots.h"
#include "support/unit.h"

enum {
    SECOND = 1000,
    MINUTE = 60 * SECOND,
    DAY = 24 * 60 * MINUTE
};

static void the_first_come_within_a_minute_spread_and_from_few_ranks(void **state)
{
    (void)state;
    static const int64_t sizes[] = {1, 2, 256, 257, 100000};
    for (int64_t i = 0; i < TT_COUNT_OF(sizes); i++) {
        int writers = 0;
        int by_second[MINUTE / SECOND] = {0};
        for (int64_t rank = 0; rank < sizes[i]; rank++) {
            int64_t first = tt_next_snapshot_ms(rank, sizes[i], 0, 0);
            assert_in_range(first, rank == 0, 45 * SECOND);
            if (first > 0) {
                writers++;
                assert_in_range(++by_second[first / SECOND], 1, 16);
            }
        }
        assert_in_range(writers, tt_min(sizes[i], 128), 256);
        assert_true(sizes[i] > 256 || writers == sizes[i]);
    }
}

static void they_grow_rarer_and_lose_a_bounded_share(void **state)
{
    (void)state;
    int count = 0;
    int64_t interval = 0;
    for (int64_t last = tt_next_snapshot_ms(3, 4, 0, 0); last < DAY; last += interval, count++) {
        int64_t next = tt_next_snapshot_ms(3, 4, last, 1);
        assert_in_range(next - last, interval, tt_max(next / 5 + 1, 30 * SECOND));
        interval = next - last;
    }
    assert_in_range(count, 48, 70);
}

static void a_slow_write_is_repeated_seldom(void **state)
{
    (void)state;
    assert_true(tt_next_snapshot_ms(0, 1, MINUTE, 2 * SECOND) > 200 * SECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_come_within_a_minute_spread_and_from_few_ranks),
        cmocka_unit_test(they_grow_rarer_and_lose_a_bounded_share),
        cmocka_unit_test(a_slow_write_is_repeated_seldom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
