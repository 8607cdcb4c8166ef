/* Wrapped MPI calls as regions. */
#ifndef TT_CALLS_MPI_CALLS_H
#define TT_CALLS_MPI_CALLS_H

#include "record/call_samples.h"

/* Opens a call under the thread's open region. `name` must stay where it is, unchanged, and may end in a site
 * (profile/sites.h). Returns null if the call is not recorded, and needs no end. */
TT_SHARED tt_node *tt_mpi_call_begin(const char *name, size_t length, tt_kind kind);

/* In place of a key: the nth call of a call path is taken to be the same exchange on every rank. */
#define TT_KEY_BY_PATH UINT64_C(0)
/* In place of a key: the call is not sampled, as one with MPI_PROC_NULL should not be. */
#define TT_KEY_NONE UINT64_MAX

/* The key of a collective call, from a hash that all its ranks arrive at. Its lowest bits hold how many those
 * are, or 0 if too many. */
#define TT_KEY_MEMBERS ((UINT64_C(1) << 20) - 1)
TT_INLINE uint64_t tt_collective_key(uint64_t hash, int64_t members)
{
    return (hash & ~TT_KEY_MEMBERS) | ((uint64_t)members < TT_KEY_MEMBERS ? (uint64_t)members : 0);
}

/* `bytes` are added to the region. `awaited_bytes` are those that the call had to see through, which for a
 * wait were posted by other calls. `key` is one of the three above. */
TT_SHARED void tt_mpi_call_end(tt_node *node, int64_t bytes, int64_t awaited_bytes, uint64_t key);

#endif
