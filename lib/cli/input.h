/* Reading runs for a command, with progress on a terminal and a message for each bad file. */
#ifndef TT_CLI_INPUT_H
#define TT_CLI_INPUT_H

#include "analysis/load.h"

/* Returns null if nothing could be read. Sets *status to TT_EXIT_ERROR if anything could not. */
const tt_summary *tt_read_run(tt_arena *arena, const char *path, int *status);

/* The same for several runs; null unless each of them has a summary with regions. */
const tt_summary **tt_read_runs(tt_arena *arena, char *const *paths, int count, int *status);

#endif
