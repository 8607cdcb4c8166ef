/* Aligning clocks that are shifted and drift, on made-up barriers whose true times are known. */
#include "support/unit.h"

#include "analysis/clocks.h"

#include <stdlib.h>

enum {
    RANKS = 6,
    BARRIERS = 300,
    MS = 1000000
};

typedef struct {
    int64_t start[RANKS];
    int64_t end[RANKS];
    int first_rank;
    int last_rank;
} barrier;

static tt_arena arena;
static barrier barriers[BARRIERS];
static int64_t shifts[RANKS];
static double drifts[RANKS];

static int64_t on_clock_of(int rank, int64_t time)
{
    return time + (int64_t)((double)time * drifts[rank]);
}

/* With `in_halves`, the first and the last rank never meet. One rank in ten leaves late. */
static void draw(unsigned short *seed, bool in_halves, double range_of_drift)
{
    for (int rank = 0; rank < RANKS; rank++) {
        shifts[rank] = (nrand48(seed) % 200000 - 100000) * MS;
        drifts[rank] = (erand48(seed) - 0.5) * range_of_drift;
    }
    for (int i = 0; i < BARRIERS; i++) {
        barrier *call = &barriers[i];
        call->first_rank = in_halves && i % 2 ? 2 : 0;
        call->last_rank = in_halves && i % 2 == 0 ? 3 : RANKS - 1;
        int64_t last = 0;
        for (int rank = call->first_rank; rank <= call->last_rank; rank++) {
            call->start[rank] = (int64_t)i * 100 * MS + nrand48(seed) % (20 * (int64_t)MS);
            last = tt_max(last, call->start[rank]);
        }
        for (int rank = call->first_rank; rank <= call->last_rank; rank++) {
            call->end[rank] = last + 100 + nrand48(seed) % (nrand48(seed) % 10 ? 20000 : 4 * MS);
        }
    }
}

static tt_clocks aligned(void)
{
    tt_clocks clocks = {0};
    for (int rank = 0; rank < RANKS; rank++) {
        tt_calls calls = {0};
        for (int i = 0; i < BARRIERS; i++) {
            if (rank >= barriers[i].first_rank && rank <= barriers[i].last_rank) {
                int64_t start = on_clock_of(rank, barriers[i].start[rank]);
                *TT_PUSH(&arena, &calls.meetings) = calls.starts.count;
                *TT_PUSH(&arena, &calls.keys) = i * 7919 % 1009;
                *TT_PUSH(&arena, &calls.starts) = start;
                *TT_PUSH(&arena, &calls.durations) = on_clock_of(rank, barriers[i].end[rank]) - start;
            }
        }
        tt_profile profile = {.rank = rank,
                              .trace = &(tt_trace){.origin = INT64_C(1700000000000000000) + shifts[rank]}};
        *TT_PUSH(&arena, &profile.threads) = (tt_thread_profile){.calls = &calls};
        tt_clocks_add(&arena, &clocks, &profile);
    }
    tt_clocks_align(&arena, &clocks);
    return clocks;
}

static int64_t shown(const tt_clocks *clocks, int rank, int64_t time)
{
    return tt_common_time(clocks, rank, on_clock_of(rank, time));
}

static void no_rank_leaves_before_the_last_has_come_and_all_agree(void **state)
{
    (void)state;
    for (unsigned short run = 0; run < 20; run++) {
        draw((unsigned short[]){run, 2, 3}, run % 2, run < 10 ? 2e-5 : 8e-4);
        tt_clocks clocks = aligned();
        for (const barrier *call = barriers; call < barriers + BARRIERS; call++) {
            for (int leaver = call->first_rank; leaver <= call->last_rank; leaver++) {
                for (int comer = call->first_rank; comer <= call->last_rank; comer++) {
                    assert_true(shown(&clocks, leaver, call->end[leaver]) >=
                                shown(&clocks, comer, call->start[comer]));
                }
                int64_t moment = call->start[leaver];
                assert_true(llabs(shown(&clocks, leaver, moment) - shown(&clocks, 0, moment)) < 50000);
            }
        }
        assert_in_range(shown(&clocks, 0, 0), 0, 50000);
        tt_arena_free(&arena);
    }
}

static void ranks_that_never_meet_keep_their_hosts_clocks(void **state)
{
    (void)state;
    tt_clocks clocks = {0};
    tt_clocks_add(&arena, &clocks, &(tt_profile){.rank = 0, .trace = &(tt_trace){.origin = 5000}});
    tt_clocks_add(&arena, &clocks, &(tt_profile){.rank = 2, .trace = &(tt_trace){.origin = 3000}});
    tt_clocks_align(&arena, &clocks);
    assert_int_equal(tt_common_time(&clocks, 0, 10), 2010);
    assert_int_equal(tt_common_time(&clocks, 2, 10), 10);
    assert_false(clocks.ranks.items[2].is_aligned);
    tt_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_rank_leaves_before_the_last_has_come_and_all_agree),
        cmocka_unit_test(ranks_that_never_meet_keep_their_hosts_clocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
