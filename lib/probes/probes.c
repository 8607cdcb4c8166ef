#include "probes/probes.h"

#include "probes/counters.h"

tt_slot_set tt_probes_read(unsigned probes, int64_t *values)
{
    if (probes == TT_PROBE_CPU) {
        return tt_cpu_read(values); /* a jump: each return after a system call is mispredicted */
    }
    tt_slot_set filled = 0;
    if (probes & TT_PROBE_MEMORY) {
        filled |= tt_memory_read(values);
    }
    if (probes & TT_PROBE_CPU) {
        filled |= tt_cpu_read(values);
    }
    if (probes & TT_PROBE_COUNTERS) {
        filled |= tt_counters_read(values);
    }
    return filled;
}

const char *tt_slot_name(int slot)
{
    static const char *const names[TT_SLOT_FIRST_COUNTER] = {
        [TT_SLOT_USER] = TT_READING_USER,
        [TT_SLOT_SYSTEM] = TT_READING_SYSTEM,
        [TT_SLOT_RESIDENT] = TT_READING_RESIDENT,
        [TT_SLOT_VIRTUAL] = TT_READING_VIRTUAL,
        [TT_SLOT_HIGH_WATER] = TT_READING_HIGH_WATER,
    };
    return slot < TT_SLOT_FIRST_COUNTER ? names[slot] : tt_counter_name(slot - TT_SLOT_FIRST_COUNTER);
}
