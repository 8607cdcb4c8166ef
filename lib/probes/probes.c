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
#define KEY(name, key, column, unit, source, ...) TT_IF_PROBED_##source(key)
    static const char *const names[TT_SLOT_FIRST_COUNTER] = {TT_EACH_METRIC(KEY)};
    return slot < TT_SLOT_FIRST_COUNTER ? names[slot] : tt_counter_name(slot - TT_SLOT_FIRST_COUNTER);
}
