/* Keys by which the ranks in a collective call recognise it afterwards, found without communication. */
#ifndef TT_PMPI_COLLECTIVE_KEYS_H
#define TT_PMPI_COLLECTIVE_KEYS_H

#include "base/compiler.h"

#include <mpi.h>

/* Once for each blocking collective on `comm`. TT_KEY_NONE when memory runs out. */
uint64_t tt_next_collective_key(MPI_Comm comm);

/* After MPI_Init, so that duplicates of MPI_COMM_WORLD take their names from it. */
void tt_name_first_communicators(void);

#endif
