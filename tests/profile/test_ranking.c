/* The ranking's laws, with more items than it keeps. */
#include "support/unit.h"

#include "base/hash.h"
#include "profile/ranking.h"

enum {
    RANKS = 6,
    ITEMS = 2 * TT_MOST_RANKED,
    LARGE_EVERY = 1000
};

static tt_arena arena;

/* A few items are large on all ranks. The others are small, each on its own scale on each rank. */
static int64_t time_of(int64_t item, int64_t rank)
{
    uint64_t noise = tt_hash_pair((uint64_t)item, (uint64_t)rank);
    return item % LARGE_EVERY == 0 ? (rank + 1) * 1000000000 + item : (int64_t)(noise >> 44 >> noise % 16);
}

static tt_ranking *of_rank(int64_t rank)
{
    tt_ranking *ranking = TT_NEW(&arena, tt_ranking, 1);
    for (int64_t item = 0; item < ITEMS; item++) {
        int64_t time = time_of(item, rank);
        tt_ranked noted = {.line = item, .texts = {"function"}, .amounts = {1}};
        tt_ranking_note(&arena, ranking, noted, time / 3);
        tt_ranking_note(&arena, ranking, noted, time - time / 3);
    }
    tt_ranking_close(ranking, rank);
    return ranking;
}

static tt_ranking *combined(tt_ranking *into, const tt_ranking *from)
{
    tt_ranking_combine(&arena, into, from);
    return into;
}

static tt_ranking *in_rank_order(void)
{
    tt_ranking *all = TT_NEW(&arena, tt_ranking, 1);
    for (int64_t rank = 0; rank < RANKS; rank++) {
        combined(all, of_rank(rank));
    }
    return all;
}

static void the_order_of_merging_does_not_matter(void **state)
{
    (void)state;
    const tt_ranking *expected = in_rank_order();
    tt_ranking *odd = combined(of_rank(5), combined(of_rank(1), of_rank(3)));
    const tt_ranking *all = combined(odd, combined(combined(of_rank(4), of_rank(2)), of_rank(0)));
    assert_int_equal(expected->count, TT_MOST_RANKED);
    assert_int_equal(all->count, TT_MOST_RANKED);
    for (int64_t i = 0; i < all->count; i++) {
        assert_int_equal(all->items[i].line, expected->items[i].line);
        assert_true(all->items[i].time.sum == expected->items[i].time.sum);
        assert_int_equal(all->items[i].time.max_rank, expected->items[i].time.max_rank);
        assert_int_equal(all->items[i].amounts[0], expected->items[i].amounts[0]);
    }
    tt_arena_free(&arena);
}

static void only_what_is_small_on_a_rank_is_dropped(void **state)
{
    (void)state;
    const tt_ranking *all = in_rank_order();
    int64_t surely_kept = INT64_C(2) << all->items[all->count - 1].power;
    int64_t *kept = TT_NEW(&arena, int64_t, ITEMS);
    TT_EACH (const tt_ranked, entry, *all) {
        kept[entry->line] += (int64_t)entry->time.sum;
    }
    for (int64_t item = 0; item < ITEMS; item++) {
        int64_t least = 0;
        int64_t most = 0;
        for (int64_t rank = 0; rank < RANKS; rank++) {
            int64_t time = time_of(item, rank);
            least += time >= surely_kept ? time : 0;
            most += time;
        }
        assert_in_range(kept[item], least, most);
    }
    tt_arena_free(&arena);
}

static void totals_have_each_item_once_and_the_largest_first(void **state)
{
    (void)state;
    tt_ranking totals = tt_ranking_totals(&arena, in_rank_order());
    const tt_ranked *entry = totals.items;
    for (int64_t item = ITEMS - ITEMS % LARGE_EVERY; item >= 0; item -= LARGE_EVERY, entry++) {
        assert_int_equal(entry->line, item);
        assert_int_equal((int64_t)entry->time.sum, INT64_C(21000000000) + RANKS * item);
        assert_int_equal(entry->time.max_rank, RANKS - 1);
        assert_int_equal(entry->amounts[0], 2 * RANKS);
        assert_string_equal(entry->texts[0], "function");
    }
    tt_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_merging_does_not_matter),
        cmocka_unit_test(only_what_is_small_on_a_rank_is_dropped),
        cmocka_unit_test(totals_have_each_item_once_and_the_largest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
