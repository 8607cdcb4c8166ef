/* Counts of the messages that each thread sends, by size and by destination. */
#ifndef TT_RECORD_MESSAGES_H
#define TT_RECORD_MESSAGES_H

#include "profile/profile.h"

/* Before the first message. */
TT_SHARED void tt_messages_come_from(int64_t world_rank, int64_t world_ranks);

/* From a thread whose call was recorded. `bin` is the receiver's in the world, or TT_NONE outside it. */
TT_SHARED void tt_count_message(int64_t bin, int64_t bytes);

/* Async-signal-safe. */
void tt_messages_capture(tt_arena *arena, tt_profile *profile);
void tt_messages_reset(void);

#endif
