#include "record/baseline.h"

#include <string.h>

static const tt_baseline origin = {.shortest = INT64_MAX};

const tt_baseline *tt_baseline_of(const tt_node *node, tt_front_end front_end)
{
    const tt_extra *extra = TT_GET(node->extra);
    const tt_baseline *baselines = extra ? TT_GET(extra->baselines) : NULL;
    return baselines ? &baselines[front_end] : &origin;
}

tt_tally tt_tally_since(const tt_node *node, tt_front_end front_end)
{
    const tt_baseline *baseline = tt_baseline_of(node, front_end);
    tt_tally tally = tt_node_tally(node);
    int64_t calls = tally.calls - baseline->calls;
    if (calls <= 0) {
        int64_t in_visits = front_end == TT_FRONT_END_NATIVE ? tally.total : 0;
        return (tt_tally){.state = tally.state, .started = tally.started, .total = in_visits};
    }
    int64_t total = tt_max(tally.total - baseline->total, 0);
    return (tt_tally){
        .state = tally.state,
        .calls = calls,
        .started = tally.started,
        .total = total,
        /* A call that was running at the reset counts only from there. */
        .shortest = tt_min(tt_min(tally.shortest, baseline->shortest), total),
        .longest = tt_min(tt_max(tally.longest, baseline->longest), total),
        .latest = tt_min(tally.latest, total),
        .squares = tally.squares,
    };
}

static int64_t change_since(const tt_readings *readings, const tt_baseline *baseline, int slot)
{
    return TT_GET(readings->slots[slot].total) - (baseline->readings ? baseline->readings[slot] : 0);
}

/* The kernel reports system time late, and a small region may get more of it than it ran at all. */
int64_t tt_reading_since(const tt_readings *readings, const tt_baseline *baseline, int slot)
{
    if (slot != TT_SLOT_USER && slot != TT_SLOT_SYSTEM) {
        return change_since(readings, baseline, slot);
    }
    int64_t system = change_since(readings, baseline, TT_SLOT_SYSTEM);
    int64_t both = tt_max(change_since(readings, baseline, TT_SLOT_USER) + system, 0);
    system = tt_min(tt_max(system, 0), both);
    return slot == TT_SLOT_SYSTEM ? system : both - system;
}

bool tt_is_known_to(const tt_node *node, tt_front_end front_end)
{
    if (!tt_baseline_of(node, front_end)->name_is_forgotten) {
        return TT_GET(node->entered);
    }
    tt_tally tally = tt_tally_since(node, front_end);
    return tally.calls > 0 || tally.state != TT_IDLE;
}

static tt_baseline *make_baselines(tt_arena *arena, tt_node *node)
{
    tt_extra *extra = tt_node_extra(arena, node);
    if (extra && !TT_PEEK(extra->baselines)) {
        tt_baseline *made = tt_try_alloc(arena, TT_FRONT_END_COUNT * sizeof *made, _Alignof(tt_baseline));
        for (int i = 0; made && i < TT_FRONT_END_COUNT; i++) {
            made[i] = origin;
        }
        TT_SET(extra->baselines, made);
    }
    return extra ? TT_PEEK(extra->baselines) : NULL;
}

/* Extremes cannot be subtracted, so the node's begin anew, and each front end keeps those so far. */
static void move_extremes(tt_node *node, tt_baseline *baselines)
{
    for (int i = 0; i < TT_FRONT_END_COUNT; i++) {
        baselines[i].shortest = tt_min(baselines[i].shortest, TT_PEEK(node->shortest));
        baselines[i].longest = tt_max(baselines[i].longest, TT_PEEK(node->longest));
    }
    TT_SET(node->shortest, INT64_MAX);
    TT_SET(node->longest, 0);
}

static void note_readings(tt_arena *arena, tt_baseline *baseline, const tt_readings *readings)
{
    if (!baseline->readings) {
        baseline->readings = tt_try_alloc(arena, TT_SLOT_COUNT * sizeof(int64_t), _Alignof(int64_t));
    }
    for (int slot = 0; baseline->readings && slot < readings->capacity; slot++) {
        baseline->readings[slot] = TT_PEEK(readings->slots[slot].total);
    }
}

void tt_set_baseline(tt_arena *arena, tt_node *node, tt_front_end front_end, bool forget_name, int64_t now)
{
    bool name_is_forgotten = forget_name || !tt_is_known_to(node, front_end);
    tt_baseline *baselines = make_baselines(arena, node);
    if (!baselines) {
        return;
    }
    const tt_extra *extra = TT_PEEK(node->extra);
    tt_tally tally = tt_node_tally(node);
    move_extremes(node, baselines);
    baselines[front_end] = (tt_baseline){
        .name_is_forgotten = name_is_forgotten,
        .calls = tally.calls,
        .total = tally.total + tt_unstopped_ticks(node, &tally, now),
        .shortest = INT64_MAX,
        .recursive_starts = TT_PEEK(extra->recursive_starts),
        .recursive_stops = TT_PEEK(extra->recursive_stops),
        .abandoned = TT_PEEK(extra->abandoned),
        .abandoned_recursions = TT_PEEK(extra->abandoned_recursions),
        .overlaps = TT_PEEK(extra->overlaps),
        .bytes = TT_PEEK(extra->bytes),
        .readings = baselines[front_end].readings,
    };
    if (TT_PEEK(extra->readings)) {
        note_readings(arena, &baselines[front_end], TT_PEEK(extra->readings));
    }
}

void tt_clear_baselines(tt_node *node)
{
    tt_baseline *baselines = TT_PEEK(node->extra) ? TT_PEEK(TT_PEEK(node->extra)->baselines) : NULL;
    for (int i = 0; baselines && i < TT_FRONT_END_COUNT; i++) {
        tt_baseline old = baselines[i];
        baselines[i] = origin;
        baselines[i].name_is_forgotten = old.name_is_forgotten;
        baselines[i].readings =
            old.readings ? memset(old.readings, 0, TT_SLOT_COUNT * sizeof(int64_t)) : NULL;
    }
}
