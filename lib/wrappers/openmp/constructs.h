/* Parallel constructs, known by their code and named after their place in the source. */
#ifndef TT_WRAPPERS_OPENMP_CONSTRUCTS_H
#define TT_WRAPPERS_OPENMP_CONSTRUCTS_H

#include "calls/teams.h"

/* As tt_team_fork. `code` is the construct's outlined body, or the return address of the call that forks.
 * Returns the name of its function, or null; pass that for the constructs that are nested in it. */
const char *tt_fork_construct(tt_team *team, const void *code, bool is_return_address,
                              const char *outer_function);

bool tt_has_seen_construct(void);

#endif
