/* The occasions on which results are written. */
#ifndef TT_RUNTIME_FINISH_H
#define TT_RUNTIME_FINISH_H

#include "profile/profile.h"

typedef enum tt_occasion {
    TT_AT_FINALIZE,
    TT_AT_MPI_FINALIZE,
    TT_AT_EXIT
} tt_occasion;

/* Writes the rank's files and, where it can, the summary. Returns a status code. */
int tt_finish(tt_occasion occasion);

/* Writes the rank's files, marked incomplete, unless the last tt_finish holds everything.
 * Async-signal-safe for TT_ENDING_SIGNAL. */
void tt_write_unfinished(tt_ending ending, int signal_number);

/* Starts the thread for TICKTREE_SNAPSHOT, if that is set. */
void tt_snapshots_start(void);

#endif
