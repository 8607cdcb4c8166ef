/* A drop-in reports the whole tree, but its reset must leave the other front ends' regions alone. So it notes
 * how far each node had come, and its reports and queries count from that baseline. */
#ifndef TT_RECORD_BASELINE_H
#define TT_RECORD_BASELINE_H

#include "record/node.h"

/* A node's baseline for one front end; all zero if that has never reset it. Async-signal-safe. */
const tt_baseline *tt_baseline_of(const tt_node *node, tt_front_end front_end);

/* The timed calls since the baseline. `squares` is good only for the native front end. Async-signal-safe. */
tt_tally tt_tally_since(const tt_node *node, tt_front_end front_end);

/* A probe's total since the baseline. */
int64_t tt_reading_since(const tt_readings *readings, const tt_baseline *baseline, int slot);

/* Whether the node was ever started, and the front end has not forgotten that. */
bool tt_is_known_to(const tt_node *node, tt_front_end front_end);

/* Moves the baseline to `now`. The node's thread must not be recording. Without memory, it stays. */
void tt_set_baseline(tt_arena *arena, tt_node *node, tt_front_end front_end, bool forget_name, int64_t now);

/* Goes with tt_node_clear. */
void tt_clear_baselines(tt_node *node);

#endif
