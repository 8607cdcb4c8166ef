/* Keeps a command's output off the files that a run wrote. */
#ifndef TT_CLI_OWN_FILES_H
#define TT_CLI_OWN_FILES_H

#include "base/arena.h"

/* Returns false, after saying why, if `output` leads to the file of a run: one in any folder of results, or
 * `input`, the run that the command reads. Either path may be null. */
bool tt_spares_run(tt_arena *arena, const char *output, const char *input);
bool tt_spares_runs(tt_arena *arena, const char *output, char *const *inputs, int count);

/* Whether both paths lead to one plain file. */
bool tt_are_one_file(const char *a, const char *b);

#endif
