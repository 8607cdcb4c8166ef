/* TICKTREE_SNAPSHOT: a thread of its own, so that a program that hangs or gets SIGKILL is still written. */
#ifndef TT_RUNTIME_SNAPSHOTS_H
#define TT_RUNTIME_SNAPSHOTS_H

#include "base/compiler.h"

void tt_snapshots_start(void);

/* The default schedule: when a rank writes next, in milliseconds of the run, if it last did at `last_ms`, or
 * never if that is 0, and that took `cost_ms`. Returns 0 for a rank that writes none. */
int64_t tt_next_snapshot_ms(int64_t rank, int64_t ranks, int64_t last_ms, int64_t cost_ms);

#endif
