/* The merge's figures and laws, and the round trip of both formats. */
#include "support/unit.h"

#include "profile/formats.h"
#include "random_profile.h"
#include "results/summarize.h"

#include <stdlib.h>

enum {
    RUNS = 24,
    MOST_RANKS = 80 /* more than there are bins, and than a set of ranks lists */
};

static tt_arena arena;

static const char *summary_json(const tt_summary *summary)
{
    tt_out out = tt_out_to_memory(&arena);
    tt_write_summary_json(&out, summary);
    return tt_out_string(&out);
}

static const char *profile_json(const tt_profile *profile)
{
    tt_out out = tt_out_to_memory(&arena);
    tt_write_profile_json(&out, profile);
    return tt_out_string(&out);
}

static int64_t ranks_of(unsigned short run)
{
    return run % 8 == 1 ? MOST_RANKS : 1 + run % 9;
}

static const char *merged_in_rank_order(unsigned short run)
{
    tt_merge merge = {0};
    for (int64_t rank = 0; rank < ranks_of(run); rank++) {
        tt_merge_add(&arena, &merge, random_profile(&arena, run, rank, ranks_of(run)));
    }
    return summary_json(tt_summarize(&arena, &merge, NULL));
}

static const tt_merge *through_a_message(const tt_merge *merge)
{
    size_t size = tt_merge_packed_size(merge);
    char *sent = tt_alloc(&arena, 1, size);
    tt_merge_pack(merge, sent);
    char *received = tt_copy(&arena, sent, 1, size);
    memset(sent, 0xFF, size);
    return tt_merge_unpack(received, size);
}

/* Combines any two parts until one is left, which covers every order and grouping. */
static const char *merged_at_random(unsigned short run, unsigned short order)
{
    unsigned short seed[3] = {order, run, 5};
    tt_merge *parts[MOST_RANKS];
    int64_t count = ranks_of(run);
    for (int64_t rank = 0; rank < count; rank++) {
        parts[rank] = tt_merge_of(&arena, random_profile(&arena, run, rank, count));
    }
    while (count > 1) {
        int64_t taken = nrand48(seed) % count;
        const tt_merge *from = parts[taken];
        parts[taken] = parts[--count];
        tt_merge_combine(&arena, parts[nrand48(seed) % count],
                         nrand48(seed) % 2 ? from : through_a_message(from));
    }
    return summary_json(tt_summarize(&arena, parts[0], NULL));
}

static void the_merge_is_associative_and_commutative(void **state)
{
    (void)state;
    for (unsigned short run = 0; run < (unsigned short)RUNS; run++) {
        const char *expected = merged_in_rank_order(run);
        for (unsigned short order = 0; order < 3; order++) {
            assert_string_equal(merged_at_random(run, order), expected);
        }
        tt_arena_free(&arena);
    }
}

static void both_formats_round_trip(void **state)
{
    (void)state;
    if (!tt_can_read_documents()) {
        skip();
    }
    for (unsigned short run = 0; run < (unsigned short)RUNS; run++) {
        const tt_profile *profile = random_profile(&arena, run, run % 4, 4);
        const char *written = profile_json(profile);
        tt_document read = tt_parse_document(&arena, written, strlen(written));
        assert_non_null(read.profile);
        assert_string_equal(profile_json(read.profile), written);
        /* A member that the format left out would survive the check above, but not this one. */
        assert_string_equal(summary_json(tt_summarize(&arena, tt_merge_of(&arena, read.profile), NULL)),
                            summary_json(tt_summarize(&arena, tt_merge_of(&arena, profile), NULL)));

        written = merged_in_rank_order(run);
        read = tt_parse_document(&arena, written, strlen(written));
        assert_non_null(read.summary);
        assert_string_equal(summary_json(read.summary), written);
        tt_arena_free(&arena);
    }
}

static void add_rank(tt_merge *merge, int64_t rank, const int64_t *thread_times, int threads)
{
    tt_profile profile = {.run = {"run", "model", 4}, .rank = rank, .host = "node", .clock = ""};
    *TT_PUSH(&arena, &profile.regions) = (tt_region){"work", TT_NONE, 0};
    for (int number = 0; number < threads; number++) {
        tt_thread_profile *thread = TT_PUSH(&arena, &profile.threads);
        thread->number = number;
        *TT_PUSH(&arena, &thread->rows) = (tt_row){.calls = 2, .wall = thread_times[number]};
    }
    tt_merge_add(&arena, merge, &profile);
}

static void statistics_cover_the_slowest_thread_of_each_rank_that_entered(void **state)
{
    (void)state;
    const int64_t large = INT64_C(10000000000000000); /* where doubles would lose the deviation */
    tt_merge merge = {0};
    add_rank(&merge, 3, (int64_t[]){large + 10}, 1);
    add_rank(&merge, 0, (int64_t[]){1, large + 40, 2}, 3);
    add_rank(&merge, 1, NULL, 0);
    add_rank(&merge, 2, (int64_t[]){large + 10, 0}, 2);
    const tt_summary_region *work = &tt_summarize(&arena, &merge, NULL)->regions.items[0];
    tt_stat expected = {large + 10, 2, large + 40, 0, large + 20, 14};
    assert_memory_equal(work->stats[TT_WALL], &expected, sizeof expected);
    assert_int_equal(work->ranks, 3);
    assert_int_equal(work->calls, 12);
    assert_int_equal(work->max_thread, 1);
    assert_null(work->stats[TT_MPI]);
}

static void ranks_are_listed_as_ranges(void **state)
{
    (void)state;
    tt_rank_set some = {0};
    tt_rank_set all = {0};
    for (int64_t rank = 99; rank >= 0; rank--) {
        tt_rank_set one = tt_rank_set_of(rank);
        tt_rank_set_combine(&all, &one);
        if (rank != 2) {
            tt_rank_set_combine(&some, &one);
        }
    }
    assert_string_equal(tt_rank_set_text(&arena, &all), "0-99");
    assert_string_equal(tt_rank_set_text(&arena, &some), "0-1,3-32 and 67 more");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_merge_is_associative_and_commutative),
        cmocka_unit_test(both_formats_round_trip),
        cmocka_unit_test(statistics_cover_the_slowest_thread_of_each_rank_that_entered),
        cmocka_unit_test(ranks_are_listed_as_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
