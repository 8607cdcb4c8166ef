#include "record/code_samples.h"

#include "record/pauses.h"
#include "record/threads.h"

enum {
    CAPACITY = 1 << 17,
    CAPACITY_WITH_ADDRESS = CAPACITY / 8 * 7, /* the rest still tells the regions apart */
    SLOTS = 2 * CAPACITY
};

typedef struct {
    _Atomic(const tt_tree *) tree; /* set last */
    const tt_node *node;
    uintptr_t address;
    _Atomic int64_t time;
    _Atomic int64_t samples;
} entry;

/* Entries are only added, so handlers need no lock. Two may add the same one, which does no harm. */
typedef struct {
    _Atomic int64_t used;
    _Atomic uint32_t slots[SLOTS]; /* 1 + an entry's index, by hash */
    entry entries[CAPACITY];
} sample_table;

static _Atomic(sample_table *) table;

TT_THREAD_LOCAL volatile bool tt_is_in_file_call;

bool tt_code_samples_prepare(void)
{
    TT_SET(table, tt_pages_map(sizeof(sample_table)));
    return TT_PEEK(table) != NULL;
}

static entry *find_or_add(sample_table *samples, const tt_tree *tree, const tt_node *node, uintptr_t address)
{
    size_t slot = tt_hash_pair((uintptr_t)node, address) % SLOTS;
    for (uint32_t taken; (taken = TT_GET(samples->slots[slot])); slot = (slot + 1) % SLOTS) {
        entry *known = &samples->entries[taken - 1];
        if (known->node == node && known->address == address) {
            return known;
        }
    }
    if (address != 0 && TT_PEEK(samples->used) >= CAPACITY_WITH_ADDRESS) {
        return find_or_add(samples, tree, node, 0);
    }
    int64_t index = atomic_fetch_add(&samples->used, 1);
    if (index >= CAPACITY) {
        return NULL;
    }
    entry *added = &samples->entries[index];
    added->node = node;
    added->address = address;
    TT_SET(added->tree, tree);
    TT_SET(samples->slots[slot], (uint32_t)index + 1);
    return added;
}

/* A thread with no region of its own, as in a threaded library, works for the initial thread's. The pointer
 * is written whole and nodes never move, so the race is harmless. */
__attribute__((no_sanitize("thread"))) static const tt_node *region_served(const tt_thread *initial)
{
    const tt_node *serial = TT_GET(tt_serial.node);
    return serial ? serial : *(tt_node *const volatile *)&initial->tree.current;
}

static bool is_accounted_for(const tt_node *node)
{
    return tt_kinds[TT_GET(node->kind)].account != TT_ACCOUNT_USEFUL;
}

void tt_code_samples_add(uintptr_t address, int64_t time)
{
    const tt_thread *thread = tt_thread_if_known();
    const tt_node *node = thread ? thread->tree.current : NULL;
    bool has_open_region = thread && node != thread->tree.base;
    bool idles_in_openmp = thread && (thread->is_at_barrier || (thread->teams > 0 && !has_open_region));
    if (idles_in_openmp || tt_is_in_file_call || tt_is_paused() || tt_is_in_own_work()) {
        return;
    }
    if (!thread || (thread->is_worker && !has_open_region)) {
        thread = tt_first_thread();
        node = region_served(thread);
        while (is_accounted_for(node) && !tt_thread_if_known()) {
            node = node->parent; /* it works on while the initial thread waits */
        }
    }
    entry *found = is_accounted_for(node) ? NULL : find_or_add(TT_GET(table), &thread->tree, node, address);
    if (found) {
        atomic_fetch_add(&found->time, time);
        atomic_fetch_add(&found->samples, 1);
    }
}

static int64_t entries_in(const sample_table *samples)
{
    return samples ? tt_min(TT_GET(samples->used), CAPACITY) : 0;
}

void tt_code_samples_reset(void)
{
    sample_table *samples = TT_GET(table);
    for (int64_t i = 0; i < entries_in(samples); i++) {
        TT_SET(samples->entries[i].time, 0);
        TT_SET(samples->entries[i].samples, 0);
    }
}

static int64_t region_of(const tt_node *node, const tt_integers *regions)
{
    for (; node; node = node->parent) {
        if (node->index < regions->count && regions->items[node->index] != TT_NONE) {
            return regions->items[node->index];
        }
    }
    return TT_NONE;
}

void tt_code_samples_capture(tt_arena *arena, tt_profile *profile, const tt_tree *tree,
                             const tt_integers *regions)
{
    const sample_table *samples = TT_GET(table);
    if (samples && !profile->sampling) {
        profile->sampling = TT_NEW(arena, tt_sampling, 1);
    }
    for (int64_t i = 0; samples && i < entries_in(samples); i++) {
        const entry *found = &samples->entries[i];
        if (TT_GET(found->tree) == tree && TT_GET(found->samples) > 0) {
            *TT_PUSH(arena, &profile->sampling->unnamed) = (tt_sampled_code){
                found->address, region_of(found->node, regions), TT_GET(found->time), TT_GET(found->samples)};
        }
    }
}
