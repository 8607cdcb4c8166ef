/* The reduction over a communicator of ticktree's own. */
#ifndef TT_MPI_REDUCE_H
#define TT_MPI_REDUCE_H

#include "mpi/link.h"

#include <mpi.h>

/* Collective. Returns false if MPI failed. */
bool tt_reduce_over(MPI_Comm comm, const tt_reduction *reduction, tt_verdict *verdict);

/* The same for a drop-in's own report, on a communicator that serves this reduction alone. */
TT_SHARED bool tt_reduce_once(MPI_Comm comm, const tt_reduction *reduction, tt_verdict *verdict);

#endif
