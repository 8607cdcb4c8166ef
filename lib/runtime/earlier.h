/* The results of earlier runs, in FOLDER/earlier/NUMBER. Async-signal-safe. */
#ifndef TT_RUNTIME_EARLIER_H
#define TT_RUNTIME_EARLIER_H

#include "base/arena.h"

/* Clears the folder for a new run. The last run is kept whole, and those before it as their summaries.
 * Returns false if a link or a pipe has a result's name; those stay. */
bool tt_move_results_aside(tt_arena *scratch, const char *folder);

/* Moves a run's files to another folder, which it clears first. */
void tt_move_results(tt_arena *scratch, const char *from, const char *to);

/* Whether a name is that of a result file which was never finished. */
bool tt_is_partial_result(const char *name);

#endif
