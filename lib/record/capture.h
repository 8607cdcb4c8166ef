/* All that this process has recorded, as a profile. */
#ifndef TT_RECORD_CAPTURE_H
#define TT_RECORD_CAPTURE_H

#include "profile/profile.h"
#include "record/front_end.h"

enum {
    TT_CAPTURE_PLACEMENT = 1, /* such captures must not overlap */
    TT_CAPTURE_IN_HANDLER = 2 /* be async-signal-safe */
};

/* Other threads may go on recording. The run's identity is left blank, for the runtime to fill in. */
tt_profile *tt_capture(tt_arena *arena, unsigned flags);

/* For a drop-in's report. The rows count from its last reset, and include those with no call since. */
TT_SHARED tt_profile *tt_capture_for(tt_arena *arena, tt_front_end front_end);

/* The elapsed time counts from here. */
void tt_capture_set_origin(void);
void tt_capture_move_origin_back(int64_t ticks);

/* A number, never 0, that changes whenever a capture would, the passing of time outside all regions aside. */
uint64_t tt_capture_fingerprint(const tt_profile *profile);

#endif
