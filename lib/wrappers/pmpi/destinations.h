/* Where a message goes, as a bin of the world's ranks. */
#ifndef TT_PMPI_DESTINATIONS_H
#define TT_PMPI_DESTINATIONS_H

#include "base/compiler.h"

#include <mpi.h>

/* For a rank that MPI has just accepted as a destination. TT_NONE for one outside the world, as a spawned one
 * is, and when memory runs out. */
int64_t tt_bin_of_destination(MPI_Comm comm, int rank);

/* When nothing is left of MPI. */
void tt_forget_destinations(void);

#endif
