/* TICKTREE_SNAPSHOT: when a running rank's files are written. */
#ifndef TT_RUNTIME_SNAPSHOTS_H
#define TT_RUNTIME_SNAPSHOTS_H

#include "base/compiler.h"

/* For the background thread, at that age of the run. Returns the milliseconds until it should be called
 * again. */
int64_t tt_snapshot_if_due(int64_t age_ms);

/* The default schedule: when a rank writes next, in milliseconds of the run, if it last did at `last_ms`, or
 * never if that is 0, and that took `cost_ms`. Returns 0 for a rank that writes none. */
int64_t tt_next_snapshot_ms(int64_t rank, int64_t ranks, int64_t last_ms, int64_t cost_ms);

#endif
