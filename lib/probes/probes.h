/* What a region can measure besides time. Each probe fills its own slots of one array of readings. */
#ifndef TT_PROBES_PROBES_H
#define TT_PROBES_PROBES_H

#include "base/compiler.h"

/* A set of probes. */
enum {
    TT_PROBE_CPU = 1,
    TT_PROBE_MEMORY = 2,
    TT_PROBE_COUNTERS = 4,
    TT_PROBE_BITS = 16, /* the room that a set has in other words of flags */
    TT_ALL_PROBES = (1 << TT_PROBE_BITS) - 1
};

enum {
    TT_MAX_COUNTERS = 24
};

typedef enum tt_slot {
    TT_SLOT_USER, /* nanoseconds of the calling thread */
    TT_SLOT_SYSTEM,
    TT_SLOT_RESIDENT, /* bytes of the process */
    TT_SLOT_VIRTUAL,
    TT_SLOT_HIGH_WATER,
    TT_SLOT_FIRST_COUNTER,
    TT_SLOT_COUNT = TT_SLOT_FIRST_COUNTER + TT_MAX_COUNTERS
} tt_slot;

/* Bit i stands for slot i. */
typedef uint32_t tt_slot_set;

/* Each read fills its slots of values[TT_SLOT_COUNT] for the calling thread, and returns those that it
 * could fill. All are thread-safe, and leave errno alone. */
TT_SHARED tt_slot_set tt_probes_read(unsigned probes, int64_t *values);
tt_slot_set tt_cpu_read(int64_t *values);
tt_slot_set tt_memory_read(int64_t *values);

/* The name of a slot's reading in a profile. Async-signal-safe. */
TT_SHARED const char *tt_slot_name(int slot);

/* The process's highest resident size so far, or 0. Async-signal-safe. */
TT_SHARED int64_t tt_peak_resident_bytes(void);

#endif
