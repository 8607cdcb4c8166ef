#include "record/messages.h"

#include "profile/summary.h"
#include "record/threads.h"

enum {
    SIZES = 64 /* by the number of bits that a size needs */
};

typedef struct {
    _Atomic int64_t messages;
    _Atomic int64_t bytes;
} tally;

typedef struct tt_messages {
    tally tallies[SIZES + TT_MAX_BINS];
} tt_messages;

static _Atomic int64_t own_bin;
static _Atomic int64_t world_size;

void tt_messages_come_from(int64_t world_rank, int64_t world_ranks)
{
    TT_SET(own_bin, tt_bin_of(world_rank, world_ranks));
    TT_SET(world_size, world_ranks);
}

static void add_message(tally *sum, int64_t bytes)
{
    TT_ADD(sum->messages, 1);
    TT_ADD(sum->bytes, bytes);
}

void tt_count_message(int64_t bin, int64_t bytes)
{
    tt_thread *thread = tt_this_thread;
    tt_messages *sent = TT_PEEK(thread->messages);
    if (TT_UNLIKELY(!sent)) {
        sent = tt_try_alloc(&thread->tree.arena, sizeof *sent, TT_CACHE_LINE);
        if (!sent) {
            return;
        }
        TT_SET(thread->messages, sent);
    }
    add_message(&sent->tallies[bytes > 0 ? SIZES - __builtin_clzll((uint64_t)bytes) : 0], bytes);
    if (TT_LIKELY(bin != TT_NONE)) {
        add_message(&sent->tallies[SIZES + bin], bytes);
    }
}

static void add_flow(tt_arena *arena, tt_flows *flows, int64_t from, int64_t to, int64_t index)
{
    tt_flow flow = {from, to, 0, 0};
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        const tt_messages *sent = TT_GET(thread->messages);
        if (sent) {
            flow.messages += TT_GET(sent->tallies[index].messages);
            flow.bytes = tt_sum(flow.bytes, TT_GET(sent->tallies[index].bytes));
        }
    }
    if (flow.messages > 0) {
        *TT_PUSH(arena, flows) = flow;
    }
}

void tt_messages_capture(tt_arena *arena, tt_profile *profile)
{
    if (TT_GET(world_size) == 0) {
        return;
    }
    tt_traffic *traffic = TT_NEW(arena, tt_traffic, 1);
    traffic->world_ranks = TT_GET(world_size);
    for (int64_t bits = 0; bits < SIZES; bits++) {
        uint64_t limit = UINT64_C(1) << bits;
        add_flow(arena, &traffic->sizes, (int64_t)(limit / 2), (int64_t)(limit - 1), bits);
    }
    for (int64_t bin = 0; bin < TT_MAX_BINS; bin++) {
        add_flow(arena, &traffic->links, TT_GET(own_bin), bin, SIZES + bin);
    }
    profile->traffic = traffic;
}

void tt_messages_reset(void)
{
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        tt_messages *sent = TT_GET(thread->messages);
        for (int64_t i = 0; sent && i < TT_COUNT_OF(sent->tallies); i++) {
            TT_SET(sent->tallies[i].messages, 0);
            TT_SET(sent->tallies[i].bytes, 0);
        }
    }
}
