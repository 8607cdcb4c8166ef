/* What a run says of itself: the user's labels, then the job, the MPI library, threads, binding and command.
 */
#ifndef TT_RUNTIME_DESCRIPTION_H
#define TT_RUNTIME_DESCRIPTION_H

#include "profile/profile.h"

/* Each is called once, and never in a handler: at the start, and when the program is seen to use MPI. */
void tt_describe_process(void);
void tt_describe_mpi(void);

/* ticktree_label. Returns a status code. */
int tt_set_label(const char *key, const char *value);

/* Async-signal-safe. */
tt_facts tt_description(tt_arena *arena);

#endif
