/* A node's readings of the probes. Only the tree's owner may call these.
 * They are inline because a probe makes a system call, after which each return is mispredicted. */
#ifndef TT_RECORD_READINGS_H
#define TT_RECORD_READINGS_H

#include "record/cpu_clock.h"
#include "record/node.h"

/* Replaces the node's readings by larger ones with the same totals. Returns null when memory runs out. */
tt_readings *tt_node_grow_readings(tt_arena *arena, tt_node *node, int capacity);

TT_INLINE tt_readings *tt_node_readings(const tt_node *node)
{
    tt_extra *extra = TT_PEEK(node->extra);
    return extra ? TT_PEEK(extra->readings) : NULL;
}

/* With room for those probes; null when memory runs out. */
TT_INLINE tt_readings *tt_node_readings_for(tt_arena *arena, tt_node *node, unsigned probes)
{
    int capacity = probes & TT_PROBE_COUNTERS ? TT_SLOT_COUNT : TT_SLOT_FIRST_COUNTER;
    tt_readings *readings = tt_node_readings(node);
    if (TT_UNLIKELY(!readings || readings->capacity < capacity)) {
        readings = tt_node_grow_readings(arena, node, capacity);
    }
    return readings;
}

TT_INLINE void tt_readings_start(tt_readings *readings, unsigned probes, tt_slot_set read,
                                 const int64_t *values)
{
    readings->probes = probes;
    readings->started = read;
    for (tt_slot_set rest = read; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        readings->slots[slot].at_start = values[slot];
    }
}

/* Adds the change since the start, or since the last addition. */
TT_INLINE void tt_readings_add(tt_readings *readings, tt_slot_set read, const int64_t *values)
{
    readings->started &= read;
    for (tt_slot_set rest = readings->started; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        TT_ADD(readings->slots[slot].total, values[slot] - readings->slots[slot].at_start);
        readings->slots[slot].at_start = values[slot];
    }
    TT_SET(readings->measured, TT_PEEK(readings->measured) | readings->started);
}

/* As tt_probes_read, but gives the values that those slots were last read at. */
TT_INLINE tt_slot_set tt_readings_latest(const tt_readings *readings, tt_slot_set slots, int64_t *values)
{
    for (tt_slot_set rest = slots; rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        values[slot] = readings->slots[slot].at_start;
    }
    return slots;
}

/* As tt_probes_read, with the CPU time from the thread's own clock. */
TT_INLINE tt_slot_set tt_read_probes_now(unsigned probes, int64_t *values)
{
    unsigned others = probes & ~(unsigned)TT_PROBE_CPU;
    if (probes == others || tt_clock_is_injected()) {
        return tt_probes_read(probes, values);
    }
    tt_slot_set read = others ? tt_probes_read(others, values) : 0;
    int64_t now = tt_ticks();
    values[TT_SLOT_USER] = tt_user_time_at(tt_cpu_clock_serves_start(now) ? now : tt_cpu_clock_catch_up(now));
    values[TT_SLOT_SYSTEM] = tt_cpu_clock.system;
    return read | TT_CPU_SLOTS;
}

/* The two halves of a call that reads only the CPU time, at times that the thread's clock serves. */
TT_INLINE void tt_readings_start_cpu(tt_readings *readings, int64_t now)
{
    readings->probes = TT_PROBE_CPU;
    readings->started = TT_CPU_SLOTS;
    readings->slots[TT_SLOT_USER].at_start = tt_user_time_at(now);
    readings->slots[TT_SLOT_SYSTEM].at_start = tt_cpu_clock.system;
}

TT_INLINE void tt_readings_stop_cpu(tt_readings *readings, int64_t now)
{
    readings->started = 0;
    TT_BUMP(readings->slots[TT_SLOT_USER].total,
            tt_user_time_at(now) - readings->slots[TT_SLOT_USER].at_start);
    TT_BUMP(readings->slots[TT_SLOT_SYSTEM].total,
            tt_cpu_clock.system - readings->slots[TT_SLOT_SYSTEM].at_start);
    TT_SET(readings->measured, TT_OWN(readings->measured) | TT_CPU_SLOTS);
}

/* The time of a stop, after any reading that the thread's CPU clock needs for it. */
TT_INLINE int64_t tt_time_of_stop(const tt_node *innermost)
{
    int64_t now = tt_ticks();
    const tt_readings *readings = tt_node_readings(innermost);
    bool needs_reading = readings && (readings->started & TT_CPU_SLOTS) && !tt_cpu_clock_serves_stop(now);
    return needs_reading && !tt_clock_is_injected() ? tt_cpu_clock_catch_up(now) : now;
}

/* Reads the probes for a call that starts. Without memory for them, the call is only timed. */
TT_INLINE void tt_node_start_probes(tt_arena *arena, tt_node *node, unsigned probes)
{
    /* Allocating comes first, or its page faults would be counted as the region's. */
    tt_readings *readings = tt_node_readings_for(arena, node, probes);
    if (readings) {
        int64_t values[TT_SLOT_COUNT];
        tt_readings_start(readings, probes, tt_read_probes_now(probes, values), values);
    }
}

TT_INLINE void tt_node_update_probes(tt_node *node)
{
    tt_readings *readings = tt_node_readings(node);
    if (readings && readings->started) {
        int64_t values[TT_SLOT_COUNT];
        tt_readings_add(readings, tt_read_probes_now(readings->probes, values), values);
    }
}

TT_INLINE void tt_node_end_probes(tt_node *node)
{
    tt_readings *readings = tt_node_readings(node);
    if (readings) {
        readings->started = 0;
    }
}

#endif
