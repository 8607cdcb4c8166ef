/* Keys by which the ranks in a collective call recognise it afterwards, found without communication. */
#ifndef TT_PMPI_COLLECTIVE_KEYS_H
#define TT_PMPI_COLLECTIVE_KEYS_H

#include "base/compiler.h"

#include <mpi.h>

/* A communicator, window or file, whether the MPI's handles are integers or pointers. */
typedef uintptr_t tt_handle;

/* Once for each blocking collective on `comm`. TT_KEY_NONE when memory runs out. */
uint64_t tt_next_collective_key(MPI_Comm comm);

/* The same for the call that has made a window or file on `comm`. That is then named after the key. */
uint64_t tt_key_of_making(MPI_Comm comm, tt_handle made);

/* The same for an object that has a name, and TT_KEY_BY_PATH for any other. It asks nothing of MPI, so the
 * handle need not be valid. */
uint64_t tt_next_key_if_named(tt_handle object);

/* The same before a window or file is freed, whose name is then forgotten. */
uint64_t tt_last_key_if_named(tt_handle object);

/* Before their first use, so that duplicates of MPI_COMM_WORLD take their names from it. */
void tt_name_first_communicators(void);

/* After MPI_Finalize and MPI_Session_finalize. If nothing is left of MPI, a later session starts afresh. */
void tt_forget_names_if_mpi_has_ended(void);

#endif
