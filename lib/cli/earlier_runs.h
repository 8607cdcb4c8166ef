/* The runs that a folder of results keeps from before its newest one. */
#ifndef TT_CLI_EARLIER_RUNS_H
#define TT_CLI_EARLIER_RUNS_H

#include "cli/input.h"

#define TT_EARLIER_FOLDER "earlier"

/* The earlier runs in TICKTREE_DIR that can be baselines, oldest first, and then its newest run. Names those
 * that it passes over. Returns none, after saying why, if there is nothing to compare. */
tt_named_runs tt_read_history(tt_arena *arena, int *status);

#endif
