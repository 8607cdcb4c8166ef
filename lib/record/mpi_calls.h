/* Wrapped MPI calls as regions, and the sample of them from which waiting is estimated. */
#ifndef TT_RECORD_MPI_CALLS_H
#define TT_RECORD_MPI_CALLS_H

#include "profile/profile.h"
#include "record/tree.h"

/* Opens a call under the thread's open region. Returns null if it is not recorded, and needs no end. */
TT_SHARED tt_node *tt_mpi_call_begin(const char *name, size_t length, tt_mpi_kind kind);

/* In place of a key: the nth call of a call path is taken to be the same exchange on every rank. */
#define TT_KEY_BY_PATH UINT64_C(0)
/* In place of a key: the call is not sampled, as one with MPI_PROC_NULL should not be. */
#define TT_KEY_NONE UINT64_MAX

/* `bytes` are added to the region. `awaited_bytes` are those that the call had to see through, which for a
 * wait were posted by other calls. `key` is a hash that all ranks in a collective call arrive at. */
TT_SHARED void tt_mpi_call_end(tt_node *node, int64_t bytes, int64_t awaited_bytes, uint64_t key);

/* Says that the wrappers are at work, so that a rank without MPI calls has 0 MPI time, not none. */
TT_SHARED void tt_mpi_calls_are_wrapped(void);

/* Adds the samples of `tree`, as tt_steps_capture does its steps. Async-signal-safe. */
void tt_mpi_calls_capture(tt_arena *arena, tt_profile *profile, const tt_tree *tree,
                          const tt_integers *regions);
bool tt_mpi_calls_wrapped(void);
void tt_mpi_calls_reset(void);

#endif
