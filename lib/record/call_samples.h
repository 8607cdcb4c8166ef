/* The sample of blocking MPI calls from which waiting is estimated. */
#ifndef TT_RECORD_CALL_SAMPLES_H
#define TT_RECORD_CALL_SAMPLES_H

#include "profile/profile.h"
#include "record/tree.h"

/* Offers the node's latest call to the sample. */
void tt_sample_call(const tt_tree *tree, const tt_node *node, bool is_collective, uint64_t key,
                    int64_t members, int64_t bytes);

/* Says that the wrappers are at work, so that a rank without MPI calls has 0 MPI time, not none. */
TT_SHARED void tt_mpi_calls_are_wrapped(void);

/* Adds the samples of `tree`, as tt_steps_capture does its steps. Async-signal-safe. */
void tt_mpi_calls_capture(tt_arena *arena, tt_profile *profile, const tt_tree *tree,
                          const tt_integers *regions);
bool tt_mpi_calls_wrapped(void);
void tt_mpi_calls_reset(void);

#endif
