/* The summary of ranks that cannot communicate. None waits for another: the last one to exit merges the
 * files, however far apart they end. */
#ifndef TT_RUNTIME_LAST_RANK_H
#define TT_RUNTIME_LAST_RANK_H

#include "base/arena.h"

typedef struct tt_departure {
    bool was_reduced;       /* there is a summary of all ranks, if only on rank 0's host */
    bool all_have_files;    /* false if the reduction told some ranks to write none */
    bool has_recorded_more; /* this rank's files were written at exit */
    bool is_interval; /* the run goes from folder to folder, and ranks may pass through this one in turn */
} tt_departure;

/* At exit or on leaving a folder, after this rank's files are written. Also removes the run's claims, once
 * all ranks are done. */
void tt_depart(tt_arena *scratch, tt_departure departure);

#endif
