/* What a region can measure besides time. Each probe fills its own slots of one array of readings. */
#ifndef TT_PROBES_PROBES_H
#define TT_PROBES_PROBES_H

#include "profile/metrics.h"

/* A set of probes. */
enum {
    TT_PROBE_CPU = 1,
    TT_PROBE_MEMORY = 2,
    TT_PROBE_COUNTERS = 4,
    TT_PROBE_BITS = 16, /* the room that a set has in other words of flags */
    TT_ALL_PROBES = (1 << TT_PROBE_BITS) - 1
};

enum {
    TT_MAX_COUNTERS = 24,
    TT_CPU_SPLIT_NS = 1000000 /* system time moves when the CPU time has passed a multiple of this */
};

/* TT_SLOT_USER and the like: one for each metric that a probe reads. */
#define TT_IF_PROBED_MERGE(text)
#define TT_IF_PROBED_RARE(text)
#define TT_IF_PROBED_THREAD(text) text,
#define TT_IF_PROBED_PROCESS(text) text,
#define TT_SLOT_ENUMERATOR(name, key, column, unit, source, ...) TT_IF_PROBED_##source(TT_SLOT_##name)
typedef enum tt_slot {
    TT_EACH_METRIC(TT_SLOT_ENUMERATOR) TT_SLOT_FIRST_COUNTER,
    TT_SLOT_COUNT = TT_SLOT_FIRST_COUNTER + TT_MAX_COUNTERS
} tt_slot;

/* Bit i stands for slot i. */
typedef uint32_t tt_slot_set;
_Static_assert(TT_SLOT_COUNT <= 32, "a set holds them");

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
