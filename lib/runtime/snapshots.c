#include "runtime/snapshots.h"

#include "base/hash.h"
#include "base/options.h"
#include "record/clock.h"
#include "runtime/interim.h"
#include "runtime/runtime.h"

enum {
    MOST_RANKS = 256,
    FIRST_MS = 20000, /* to twice that, by rank */
    SHORTEST_INTERVAL_MS = 30000,
    LONGEST_INTERVAL_MS = 30 * 60000,
    AGE_PER_INTERVAL = 4, /* so a fifth of the run is lost at most */
    INTERVAL_PER_COST = 200
};

int64_t tt_next_snapshot_ms(int64_t rank, int64_t ranks, int64_t last_ms, int64_t cost_ms)
{
    int64_t stride = (ranks + MOST_RANKS - 1) / MOST_RANKS;
    if (rank % stride != 0) {
        return 0;
    }
    if (last_ms == 0) {
        uint64_t turn = (uint64_t)(rank / stride) * TT_GOLDEN_RATIO; /* a fraction of 2^64, evenly spread */
        return FIRST_MS + (int64_t)((tt_uint128)turn * FIRST_MS >> 64);
    }
    int64_t interval = tt_min(tt_max(last_ms / AGE_PER_INTERVAL, SHORTEST_INTERVAL_MS), LONGEST_INTERVAL_MS);
    return last_ms + tt_max(interval, cost_ms * INTERVAL_PER_COST);
}

/* Asked again and again, since MPI may yet tell the rank. */
static int64_t next_snapshot_ms(int64_t last_ms, int64_t cost_ms)
{
    int64_t interval = tt_option_number(TT_OPTION_SNAPSHOT);
    if (interval != TT_SECONDS_AUTO) {
        return last_ms + interval;
    }
    int64_t next = tt_next_snapshot_ms(tt_whoami()->rank, tt_whoami()->ranks, last_ms, cost_ms);
    return next ? next : INT64_MAX;
}

int64_t tt_snapshot_if_due(int64_t age_ms)
{
    static int64_t last_ms;
    static int64_t cost_ms;
    int64_t left_ms =
        tt_option_number(TT_OPTION_SNAPSHOT) ? next_snapshot_ms(last_ms, cost_ms) - age_ms : INT64_MAX;
    if (left_ms > 0) {
        return left_ms;
    }
    int64_t began = tt_monotonic_ns();
    tt_write_interim(TT_ENDING_SNAPSHOT, 0);
    cost_ms = (tt_monotonic_ns() - began) / 1000000;
    last_ms = age_ms + cost_ms;
    return 0;
}
