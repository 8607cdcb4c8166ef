/* Time that stands outside the efficiencies. Regions that are open go on through it, and are told their part.
 */
#ifndef TT_RECORD_PAUSES_H
#define TT_RECORD_PAUSES_H

#include "record/node.h"

/* From any thread. While both causes hold, the time is the user's pause. */
void tt_pause_set(tt_pause_cause cause, bool holds);

/* Async-signal-safe. */
bool tt_is_paused(void);

/* Forgets the past ones. One that lasts goes on from `now`. */
void tt_pauses_reset(int64_t now);

/* The end of the latest pause, which is far off while it lasts. */
extern TT_HIDDEN _Atomic int64_t tt_paused_until;

/* The ticks of a span that lie in that pause, and those that do not. */
int64_t tt_in_latest_pause(int64_t since, int64_t now);

TT_INLINE int64_t tt_less_latest_pause(int64_t since, int64_t now)
{
    return now - since - (TT_UNLIKELY(TT_PEEK(tt_paused_until) > since) ? tt_in_latest_pause(since, now) : 0);
}

/* In ticks, by cause. */
typedef struct tt_paused {
    int64_t ticks[TT_PAUSE_CAUSES];
} tt_paused;

/* Up to `now`: of the process, and within a node's calls. Async-signal-safe. */
tt_paused tt_paused_in_all(int64_t now);
tt_paused tt_paused_in(const tt_node *node, const tt_tally *tally, int64_t now);

#endif
