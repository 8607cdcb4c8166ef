/* Reading runs for a command, with progress on a terminal and a message for each bad file. */
#ifndef TT_CLI_INPUT_H
#define TT_CLI_INPUT_H

#include "results/load.h"

/* Returns null if nothing could be read. Sets *status to TT_EXIT_ERROR if anything could not. */
const tt_summary *tt_read_run(tt_arena *arena, const char *path, int *status);

typedef struct tt_named_runs {
    const tt_summary **runs;
    char **paths;
    int count;
} tt_named_runs;

/* The same for several runs; none unless each of them has a summary with regions. */
tt_named_runs tt_read_runs(tt_arena *arena, char **paths, int count, int *status);

#endif
