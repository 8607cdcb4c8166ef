/* The reduction over a communicator of ticktree's own. */
#ifndef TT_MPI_REDUCE_H
#define TT_MPI_REDUCE_H

#include "mpi/link.h"

#include <mpi.h>

/* In place of a number of milliseconds. */
#define TT_FOR_EVER 0

/* Returns false after an error, or if the request is still pending after `patience_ms`. */
bool tt_await(MPI_Request *request, int64_t patience_ms);

/* `patience_ms` bounds each wait for another rank. */
bool tt_reduce_over(MPI_Comm comm, int64_t patience_ms, const tt_reduction *reduction, tt_verdict *verdict);

#endif
