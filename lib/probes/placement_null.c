/* Placement in a build without hwloc: only the processor that each thread was seen on. */
#include "probes/placement.h"

void tt_placement_describe(tt_arena *arena, tt_profile *profile, const tt_seat *seats, bool in_handler)
{
    (void)arena;
    (void)in_handler;
    for (int64_t i = 0; i < profile->threads.count; i++) {
        profile->threads.items[i].place.cpu = seats[i].cpu;
    }
}
