/* One time for ranks whose clocks differ, from the collective calls in their traces.
 *
 * Ranks leave such a call at nearly the same moment, which gives each clock's offset and drift. No rank can
 * leave it before the last has come; where the fitted clocks still say so, that rank's is put forward from
 * there on. */
#ifndef TT_ANALYSIS_CLOCKS_H
#define TT_ANALYSIS_CLOCKS_H

#include "profile/profile.h"

typedef struct tt_meeting_seen {
    int64_t key;
    int64_t rank;
    int64_t start; /* from its trace's origin */
    int64_t end;
} tt_meeting_seen;

typedef struct tt_clock_jump {
    int64_t from;
    int64_t by; /* with all earlier jumps */
} tt_clock_jump;

typedef struct tt_rank_clock {
    bool has_trace;
    bool is_aligned; /* else it goes by its host's system time */
    int64_t offset;  /* at `pivot` */
    int64_t pivot;
    double drift;
    TT_LIST(tt_clock_jump) jumps;
} tt_rank_clock;

/* {0} has no ranks yet. */
typedef struct tt_clocks {
    TT_LIST(tt_rank_clock) ranks;
    TT_LIST(tt_meeting_seen) meetings;
    int64_t origin; /* since 1970: of the first rank */
    int64_t traced_ranks;
} tt_clocks;

void tt_clocks_add(tt_arena *arena, tt_clocks *clocks, const tt_profile *profile);

/* After the last rank. The earliest trace then starts at 0. */
void tt_clocks_align(tt_arena *arena, tt_clocks *clocks);

/* A time of the rank's trace, in the common one. It never falls as the former rises. */
int64_t tt_common_time(const tt_clocks *clocks, int64_t rank, int64_t time);

#endif
