/* Parallel constructs, known by their code and named after their place in the source. */
#ifndef TT_WRAPPERS_OPENMP_CONSTRUCTS_H
#define TT_WRAPPERS_OPENMP_CONSTRUCTS_H

#include "calls/teams.h"

/* What is known of a fork. Any of it may be null. */
typedef struct tt_fork_site {
    const void *body;           /* the function that the compiler outlined */
    const void *return_address; /* of the call that forks */
    const char *outer_function; /* of the construct round it */
} tt_fork_site;

/* As tt_team_fork. Returns the name of the construct's function, or null. */
const char *tt_fork_construct(tt_team *team, const tt_fork_site *site);

bool tt_has_seen_construct(void);

#endif
