/* All that this process has recorded, as a profile. */
#ifndef TT_RECORD_CAPTURE_H
#define TT_RECORD_CAPTURE_H

#include "profile/profile.h"

enum {
    TT_CAPTURE_IDLE_ROWS = 1, /* keep regions that have had no call since a reset */
    TT_CAPTURE_PLACEMENT = 2, /* such captures must not overlap */
    TT_CAPTURE_IN_HANDLER = 4 /* be async-signal-safe */
};

/* Other threads may go on recording. The run's identity is left blank, for the runtime to fill in. */
TT_SHARED tt_profile *tt_capture(tt_arena *arena, unsigned flags);

/* The elapsed time counts from here. */
void tt_capture_set_origin(void);

/* A number that changes whenever a capture would, the passing of time outside all regions aside. */
uint64_t tt_capture_fingerprint(const tt_profile *profile);

#endif
