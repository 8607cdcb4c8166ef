#include "record/trace_steps.h"

#include "record/clock.h"
#include "record/trace.h"

enum {
    PATIENCE_MS = 200,
    CLOCK_TRIES = 5,
    MOST_OPEN_CALLS = 32,
    KEY_SHIFT = 11 /* so that a key is exact in every JSON reader */
};

/* A call that is open at a step's end reaches its ring later, and so is in none of that step's stretches. */
typedef struct {
    const tt_node *node;
    int64_t started;
    int64_t earlier_calls;
    int64_t ended; /* 0 until it is known */
} open_call;

/* The slowest, then the typical ones. */
typedef struct {
    int64_t number; /* 0 in a free slot */
    int64_t began;
    int64_t ended;
    int open_count;
    open_call open[MOST_OPEN_CALLS]; /* on the thread that ends the steps, the innermost first */
} kept_step;

static tt_lock lock;
static kept_step kept[TT_TRACED_STEPS];
static int64_t step_began;
static int step_thread;

static int slot_among_slowest(int64_t ticks)
{
    int quickest = 0;
    for (int slot = 1; slot < TT_SLOWEST_STEPS; slot++) {
        quickest = kept[slot].ended - kept[slot].began < kept[quickest].ended - kept[quickest].began
                       ? slot
                       : quickest;
    }
    return ticks > kept[quickest].ended - kept[quickest].began ? quickest : TT_NONE;
}

static uint64_t key_in(int slot)
{
    return kept[slot].number ? tt_step_key(kept[slot].number) : UINT64_MAX;
}

static int slot_among_typical(int64_t number)
{
    int last = TT_SLOWEST_STEPS;
    for (int slot = last + 1; slot < TT_TRACED_STEPS; slot++) {
        last = key_in(slot) > key_in(last) ? slot : last;
    }
    return tt_step_key(number) < key_in(last) ? last : TT_NONE;
}

static void copy_call(tt_traced_call *to, const tt_traced_call *from)
{
    TT_SET(to->node, TT_GET(from->node));
    TT_SET(to->started, TT_GET(from->started));
    TT_SET(to->ended, TT_GET(from->ended));
    TT_SET(to->key, TT_GET(from->key));
}

/* The ring's thread may go on meanwhile, and replace the oldest of them. */
static void copy_stretch(tt_stretch *stretch, tt_ring *ring, int64_t from)
{
    int64_t end = TT_GET(ring->count);
    int64_t first = tt_min(tt_max(from, end - TT_RING_CALLS + 1), end);
    for (int64_t number = first; number < end; number++) {
        copy_call(&stretch->calls[number % TT_RING_CALLS], tt_ring_call(ring, number));
    }
    int64_t oldest = tt_ring_oldest(TT_GET(ring->count));
    stretch->first = oldest > TT_RING_CALLS ? tt_min(tt_max(first, oldest), end) : first;
    stretch->end = end;
    stretch->lost = tt_max(stretch->first - from, 0);
}

/* A node tells of its latest call only. */
static void learn_ends(kept_step *step)
{
    for (open_call *call = step->open; call < step->open + step->open_count; call++) {
        if (call->ended || TT_GET(call->node->phase) / TT_ONE_CALL != (uint64_t)call->earlier_calls + 1) {
            continue;
        }
        tt_tally tally = tt_node_tally(call->node);
        bool has_stopped = tally.state == TT_IDLE || tally.started != call->started;
        call->ended =
            has_stopped && tally.calls == call->earlier_calls + 1 ? call->started + tally.latest : 0;
    }
}

static void keep_step(int slot, int64_t number, int64_t now)
{
    kept_step *step = &kept[slot];
    *step = (kept_step){.number = number, .began = step_began, .ended = now};
    const tt_tree *tree = &tt_this_thread->tree;
    for (const tt_node *node = tree->current; node != tree->base && step->open_count < MOST_OPEN_CALLS;
         node = node->parent) {
        tt_tally tally = tt_node_tally(node);
        step->open[step->open_count++] = (open_call){node, tally.started, tally.calls, 0};
    }
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        for (int ring = 0; thread->trace && ring < TT_RINGS; ring++) {
            copy_stretch(&thread->trace->steps[slot][ring], &thread->trace->rings[ring],
                         thread->trace->step_began_at[ring]);
        }
    }
}

void tt_trace_end_step(int64_t number, int64_t now)
{
    tt_lock_take(&lock);
    for (int slot = 0; slot < TT_TRACED_STEPS; slot++) {
        learn_ends(&kept[slot]);
    }
    if (number >= TT_FIRST_MEASURED_STEP) {
        const int slots[] = {slot_among_slowest(now - step_began), slot_among_typical(number)};
        for (int64_t i = 0; i < TT_COUNT_OF(slots); i++) {
            if (slots[i] != TT_NONE) {
                keep_step(slots[i], number, now);
            }
        }
    }
    step_began = now;
    step_thread = tt_this_thread->number;
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        for (int ring = 0; thread->trace && ring < TT_RINGS; ring++) {
            thread->trace->step_began_at[ring] = TT_GET(thread->trace->rings[ring].count);
        }
    }
    tt_lock_release(&lock);
}

void tt_trace_reset(void)
{
    tt_lock_take(&lock);
    memset(kept, 0, sizeof kept);
    for (const tt_thread *thread = tt_first_thread(); thread; thread = TT_GET(thread->next)) {
        for (int ring = 0; thread->trace && ring < TT_RINGS; ring++) {
            TT_SET(thread->trace->rings[ring].count, 0);
        }
    }
    tt_lock_release(&lock);
}

/* The process may lose its core between two clocks, so the closest pair of a few counts. */
tt_trace *tt_trace_begin_capture(tt_arena *arena, int64_t origin)
{
    tt_trace *trace = TT_NEW(arena, tt_trace, 1);
    int64_t closest = INT64_MAX;
    for (int tries = 0; tries < CLOCK_TRIES; tries++) {
        int64_t before = tt_ticks();
        int64_t unix_ns = tt_unix_time_ns();
        int64_t gap = tt_ticks() - before;
        if (gap < closest) {
            closest = gap;
            trace->origin = tt_max(unix_ns - tt_ticks_to_ns(before + gap / 2 - origin), 0);
        }
    }
    return trace;
}

typedef struct {
    tt_arena *arena;
    const tt_integers *regions;
    int64_t origin;
    tt_trace *trace;
    tt_calls *calls;
} capturing;

static int64_t time_of(const capturing *in, int64_t ticks)
{
    return tt_ticks_to_ns(tt_max(ticks - in->origin, 0));
}

static void add_call(const capturing *in, const tt_node *node, int64_t started, int64_t ended, uint64_t key)
{
    if (!node || node->index >= in->regions->count || in->regions->items[node->index] == TT_NONE) {
        return;
    }
    if (key != 0) {
        *TT_PUSH(in->arena, &in->calls->meetings) = in->calls->regions.count;
        *TT_PUSH(in->arena, &in->calls->keys) = (int64_t)(key >> KEY_SHIFT);
    }
    *TT_PUSH(in->arena, &in->calls->regions) = in->regions->items[node->index];
    *TT_PUSH(in->arena, &in->calls->starts) = time_of(in, started);
    *TT_PUSH(in->arena, &in->calls->durations) = tt_max(time_of(in, ended) - time_of(in, started), 0);
}

static void add_traced(const capturing *in, const tt_traced_call *call)
{
    add_call(in, TT_GET(call->node), TT_GET(call->started), TT_GET(call->ended), TT_GET(call->key));
}

/* The kept one that has the ring's next calls from `from` on; or null. */
static const tt_stretch *next_stretch(const tt_thread_trace *trace, int ring, int64_t from)
{
    const tt_stretch *next = NULL;
    for (int slot = 0; slot < TT_TRACED_STEPS; slot++) {
        const tt_stretch *stretch = &trace->steps[slot][ring];
        if (kept[slot].number && stretch->end > tt_max(from, stretch->first) &&
            (!next || stretch->first < next->first)) {
            next = stretch;
        }
    }
    return next;
}

/* Each call once, though the first calls, the kept steps and the latest calls may overlap. */
static void add_ring(const capturing *in, tt_thread_trace *trace, int index, bool has_steps)
{
    tt_ring *ring = &trace->rings[index];
    int64_t count = TT_GET(ring->count);
    int64_t before = in->calls->regions.count;
    int64_t next = 0;
    for (; next < tt_min(count, TT_RING_CALLS); next++) {
        add_traced(in, tt_ring_call(ring, next));
    }
    for (const tt_stretch *stretch; has_steps && (stretch = next_stretch(trace, index, next));) {
        for (next = tt_max(next, stretch->first); next < stretch->end; next++) {
            add_traced(in, &stretch->calls[next % TT_RING_CALLS]);
        }
    }
    for (next = tt_max(next, tt_ring_oldest(count)); next < count; next++) {
        tt_traced_call copy;
        copy_call(&copy, tt_ring_call(ring, next));
        if (next >= tt_ring_oldest(TT_GET(ring->count))) {
            add_traced(in, &copy);
        }
    }
    in->trace->left_out += tt_max(count - (in->calls->regions.count - before), 0);
    if (tt_ring_oldest(count) > TT_RING_CALLS) {
        int64_t first_ones_end = time_of(in, TT_GET(tt_ring_call(ring, TT_RING_CALLS - 1)->ended));
        int64_t latest_begin = time_of(in, TT_GET(tt_ring_call(ring, tt_ring_oldest(count))->started));
        bool is_first_gap = in->trace->whole_from == 0;
        in->trace->whole_until =
            is_first_gap ? first_ones_end : tt_min(in->trace->whole_until, first_ones_end);
        in->trace->whole_from = tt_max(in->trace->whole_from, latest_begin);
    }
}

static bool has_call(const capturing *in, const open_call *call)
{
    int64_t start = time_of(in, call->started);
    for (int64_t i = 0; i < in->calls->starts.count; i++) {
        if (in->calls->starts.items[i] == start &&
            in->calls->regions.items[i] == in->regions->items[call->node->index]) {
            return true;
        }
    }
    return false;
}

/* Those that were open at a kept step's end, and that their rings have lost since. */
static void add_outlasting_calls(const capturing *in)
{
    int64_t before = in->calls->regions.count;
    for (kept_step *step = kept; step < kept + TT_TRACED_STEPS; step++) {
        learn_ends(step);
        for (const open_call *call = step->open; call < step->open + step->open_count; call++) {
            if (call->ended && call->node->index < in->regions->count && !has_call(in, call)) {
                add_call(in, call->node, call->started, call->ended, 0);
            }
        }
    }
    in->trace->left_out = tt_max(in->trace->left_out - (in->calls->regions.count - before), 0);
}

static void add_open_calls(const capturing *in, const tt_tree *tree, int64_t now)
{
    const tt_node *node = tree->root;
    for (int64_t i = 0; i < in->regions->count; i++, node = TT_GET(node->next_created)) {
        int64_t before = in->calls->regions.count;
        if (tt_node_state(node) == TT_RUNNING) {
            add_call(in, node, TT_GET(node->started), now, 0);
        }
        in->calls->open += in->calls->regions.count - before;
    }
}

static tt_traced_step *listed_step(const capturing *in, int slot)
{
    TT_EACH (tt_traced_step, step, in->trace->steps) {
        if (step->number == kept[slot].number) {
            return step;
        }
    }
    tt_traced_step *step = TT_PUSH(in->arena, &in->trace->steps);
    int64_t start = time_of(in, kept[slot].began);
    *step = (tt_traced_step){kept[slot].number, start, time_of(in, kept[slot].ended) - start, 0, 0};
    return step;
}

static bool is_also_among_slowest(int slot)
{
    for (int other = 0; slot >= TT_SLOWEST_STEPS && other < TT_SLOWEST_STEPS; other++) {
        if (kept[other].number == kept[slot].number) {
            return true;
        }
    }
    return false;
}

static void add_steps(const capturing *in, const tt_thread_trace *trace)
{
    for (int slot = 0; slot < TT_TRACED_STEPS; slot++) {
        tt_traced_step *step = kept[slot].number ? listed_step(in, slot) : NULL;
        for (int ring = 0; step && !is_also_among_slowest(slot) && ring < TT_RINGS; ring++) {
            step->left_out += trace->steps[slot][ring].lost;
        }
        if (step) {
            step->is_sampled |= slot >= TT_SLOWEST_STEPS;
        }
    }
}

void tt_trace_capture(tt_arena *arena, tt_profile *profile, const tt_thread *thread,
                      const tt_integers *regions, int64_t origin)
{
    if (!thread->trace || !profile->trace) {
        return;
    }
    tt_calls *calls = TT_NEW(arena, tt_calls, 1);
    profile->threads.items[profile->threads.count - 1].calls = calls;
    capturing in = {arena, regions, origin, profile->trace, calls};
    bool has_steps = tt_lock_try(&lock, PATIENCE_MS);
    for (int ring = 0; ring < TT_RINGS; ring++) {
        add_ring(&in, thread->trace, ring, has_steps);
    }
    if (has_steps) {
        if (thread->number == step_thread) {
            add_outlasting_calls(&in);
        }
        add_steps(&in, thread->trace);
        profile->trace->step_thread = step_thread;
        tt_lock_release(&lock);
    }
    add_open_calls(&in, &thread->tree, tt_ticks());
}
