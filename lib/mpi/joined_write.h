/* Writing ranks.json over a communicator of ticktree's own. */
#ifndef TT_MPI_JOINED_WRITE_H
#define TT_MPI_JOINED_WRITE_H

#include "mpi/link.h"

#include <mpi.h>

/* Collective; as tt_mpi_write_joined. Returns false if a message failed. */
bool tt_write_joined_over(MPI_Comm comm, const tt_joining *asked, int *error);

#endif
