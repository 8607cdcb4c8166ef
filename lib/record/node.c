#include "record/node.h"

#include <sched.h>

enum {
    READ_TRIES = 2000,
    TRIES_BETWEEN_YIELDS = 200
};

_Static_assert(offsetof(tt_node, name) == 2 * (size_t)TT_CACHE_LINE, "the name starts the third line");

union tt_nameless tt_nameless = {.node = {.phase = TT_UPDATING, .handle = TT_NO_HANDLE}};

/* For a node whose thread is stuck in the middle of an update: a handler interrupted it. */
static tt_tally make_plausible(tt_tally tally)
{
    tally.state = tally.state == TT_UPDATING ? TT_IDLE : tally.state;
    tally.longest = tt_min(tally.longest, tally.total);
    tally.shortest = tt_min(tally.shortest, tally.longest);
    return tally;
}

tt_tally tt_node_tally(const tt_node *node)
{
    for (int tries = 1;; tries++) {
        uint64_t phase = TT_GET(node->phase);
        tt_tally tally = {.state = phase & TT_STATE_MASK, .calls = (int64_t)(phase / TT_ONE_CALL)};
        tally.started = TT_GET(node->started);
        tally.total = TT_GET(node->total);
        tally.shortest = tally.calls > 0 ? TT_GET(node->shortest) : 0;
        tally.longest = TT_GET(node->longest);
        tally.latest = TT_GET(node->latest);
        tally.squares = TT_GET(node->squares);
        if (tally.state != TT_UPDATING && TT_GET(node->phase) == phase) {
            return tally;
        }
        if (tries == READ_TRIES) {
            return make_plausible(tally);
        }
        if (tries % TRIES_BETWEEN_YIELDS == 0) {
            sched_yield();
        }
    }
}

int64_t tt_unstopped_ticks(const tt_node *node, const tt_tally *tally, int64_t now)
{
    if (tally->state == TT_IDLE) {
        return 0;
    }
    int64_t end = tally->state == TT_DETACHED ? TT_GET(TT_GET(node->extra)->detached_at) : now;
    return tt_max(end - tally->started, 0);
}

static void clear_extra(tt_extra *extra, int64_t now)
{
    TT_SET(extra->recursive_starts, 0);
    TT_SET(extra->recursive_stops, 0);
    TT_SET(extra->abandoned, 0);
    TT_SET(extra->abandoned_recursions, 0);
    TT_SET(extra->overlaps, 0);
    TT_SET(extra->outside, 0);
    TT_SET(extra->handed_over, 0);
    TT_SET(extra->handed_over_inside, 0);
    TT_SET(extra->borrowed, 0);
    TT_SET(extra->team_ticks, 0);
    for (int kind = 0; kind < TT_THREAD_LOSS_KINDS; kind++) {
        TT_SET(extra->lost[kind], 0);
    }
    for (int cause = 0; cause < TT_PAUSE_CAUSES; cause++) {
        TT_SET(extra->paused[cause], 0);
    }
    TT_SET(extra->detached_at, now);
    TT_SET(extra->bytes, 0);
    extra->calls_at_sites = 0;
    tt_readings *readings = TT_PEEK(extra->readings);
    if (readings) {
        /* This may be another thread, whose probes cannot stand in for a running call's. */
        readings->started = 0;
        TT_SET(readings->measured, 0);
        for (int slot = 0; slot < readings->capacity; slot++) {
            TT_SET(readings->slots[slot].total, 0);
        }
    }
}

void tt_node_clear(tt_node *node, int64_t now)
{
    uint64_t after = TT_PEEK(node->phase) % TT_ONE_CALL;
    TT_SET(node->phase, TT_UPDATING);
    TT_SET(node->started, now);
    TT_SET(node->total, 0);
    TT_SET(node->shortest, INT64_MAX);
    TT_SET(node->longest, 0);
    TT_SET(node->latest, 0);
    TT_SET(node->squares, 0);
    if (TT_PEEK(node->extra)) {
        clear_extra(TT_PEEK(node->extra), now);
    }
    TT_SET(node->phase, after);
}

tt_extra *tt_node_extra(tt_arena *arena, tt_node *node)
{
    if (!TT_PEEK(node->extra)) {
        tt_extra *none = NULL;
        atomic_compare_exchange_strong(&node->extra, &none,
                                       tt_try_alloc(arena, sizeof(tt_extra), _Alignof(tt_extra)));
    }
    return TT_GET(node->extra);
}
