/* Where threads run. */
#ifndef TT_PROBES_PLACEMENT_H
#define TT_PROBES_PLACEMENT_H

#include "profile/profile.h"

#include <sched.h>
#include <sys/types.h>

/* What a thread notes of itself, cheaply, when it first records and when it ends. */
typedef struct tt_seat {
    pid_t thread_id; /* 0 once the thread has ended */
    int cpu;
    int64_t cpu_time;
    cpu_set_t allowed;
} tt_seat;

tt_seat tt_current_seat(void);

/* Fills each thread's `place`, the profile's `placement` and any TT_NOTE_SHARED_CORE. seats[i] belongs to
 * profile->threads.items[i]. With `in_handler` it is async-signal-safe, and says only what it can so.
 * Calls do not overlap. */
void tt_placement_describe(tt_arena *arena, tt_profile *profile, const tt_seat *seats, bool in_handler);

#endif
