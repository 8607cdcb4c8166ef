#include "record/call_samples.h"

#include "base/lock.h"
#include "record/clock.h"

enum {
    PATIENCE_MS = 100
};

typedef struct {
    int64_t key;
    const tt_tree *tree;
    int64_t node_index;
    int64_t ticks;
    int64_t bytes;
    int64_t members;
} sample;

/* The samples with the lowest keys, as a heap with the highest first. */
typedef struct {
    _Atomic bool is_full;
    _Atomic int64_t highest_key; /* lets most calls pass without the lock */
    int64_t count;
    sample heap[TT_SAMPLED_CALLS];
} pool;

static tt_lock lock;
static pool collectives;
static pool exchanges;
static _Atomic bool wrapped;

static void push(pool *samples, sample added)
{
    int64_t at = samples->count++;
    for (; at > 0 && samples->heap[(at - 1) / 2].key < added.key; at = (at - 1) / 2) {
        samples->heap[at] = samples->heap[(at - 1) / 2];
    }
    samples->heap[at] = added;
}

static void replace_highest(pool *samples, sample added)
{
    int64_t at = 0;
    for (int64_t child = 1; child < samples->count; child = 2 * at + 1) {
        child += child + 1 < samples->count && samples->heap[child + 1].key > samples->heap[child].key;
        if (samples->heap[child].key <= added.key) {
            break;
        }
        samples->heap[at] = samples->heap[child];
        at = child;
    }
    samples->heap[at] = added;
}

static TT_NOINLINE void keep(pool *samples, sample added)
{
    tt_lock_take(&lock);
    if (samples->count < TT_SAMPLED_CALLS) {
        push(samples, added);
    } else if (added.key < samples->heap[0].key) {
        replace_highest(samples, added);
    }
    TT_SET(samples->highest_key, samples->heap[0].key);
    TT_SET(samples->is_full, samples->count == TT_SAMPLED_CALLS);
    tt_lock_release(&lock);
}

void tt_sample_call(const tt_tree *tree, const tt_node *node, bool is_collective, uint64_t key,
                    int64_t members, int64_t bytes)
{
    int64_t stored_key = (int64_t)(key >> 11); /* exact in every JSON reader */
    pool *samples = is_collective ? &collectives : &exchanges;
    if (!TT_PEEK(samples->is_full) || stored_key < TT_PEEK(samples->highest_key)) {
        keep(samples, (sample){stored_key, tree, node->index, TT_PEEK(node->latest), bytes, members});
    }
}

void tt_mpi_calls_are_wrapped(void)
{
    TT_SET(wrapped, true);
}

bool tt_mpi_calls_wrapped(void)
{
    return TT_GET(wrapped);
}

static void capture_pool(const pool *samples, tt_profile *profile, const tt_tree *tree,
                         const tt_integers *regions)
{
    for (const sample *kept = samples->heap; kept < samples->heap + samples->count; kept++) {
        bool known = kept->tree == tree && kept->node_index < regions->count &&
                     regions->items[kept->node_index] != TT_NONE;
        if (known && profile->call_samples.count < profile->call_samples.capacity) {
            profile->call_samples.items[profile->call_samples.count++] =
                (tt_call_sample){kept->key, regions->items[kept->node_index], tt_ticks_to_ns(kept->ticks),
                                 kept->bytes, kept->members};
        }
    }
}

void tt_mpi_calls_capture(tt_arena *arena, tt_profile *profile, const tt_tree *tree,
                          const tt_integers *regions)
{
    if (!tt_mpi_calls_wrapped()) {
        return;
    }
    TT_RESERVE(arena, &profile->call_samples, 2 * (int64_t)TT_SAMPLED_CALLS);
    if (tt_lock_try(&lock, PATIENCE_MS)) {
        capture_pool(&collectives, profile, tree, regions);
        capture_pool(&exchanges, profile, tree, regions);
        tt_lock_release(&lock);
    }
}

void tt_mpi_calls_reset(void)
{
    tt_lock_take(&lock);
    collectives.count = 0;
    exchanges.count = 0;
    TT_SET(collectives.is_full, false);
    TT_SET(exchanges.is_full, false);
    tt_lock_release(&lock);
}
