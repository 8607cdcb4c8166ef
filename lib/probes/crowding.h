/* What a rank's threads need of the machine, and whether their bindings give it to them. */
#ifndef TT_PROBES_CROWDING_H
#define TT_PROBES_CROWDING_H

#include "probes/machine.h"
#include "profile/profile.h"

typedef struct tt_runner {
    cpu_set_t allowed;
    int64_t cpu_time;
    bool records; /* it has called ticktree */
} tt_runner;
typedef TT_LIST(tt_runner) tt_runners;

/* Fills the profile's `placement`, and adds a TT_NOTE_SHARED_CORE if busy threads outnumber the processors
 * that they may use. Needs the profile's `elapsed`. Async-signal-safe. */
void tt_assess_crowding(tt_arena *arena, tt_profile *profile, const tt_machine *machine, tt_runners runners);

#endif
