/* Wrapped calls that poll, such as MPI_Test.
 *
 * A poll that follows a fruitless one at once is in a loop that only polls. Its time, with the gap before it,
 * also goes to a child region, "polling". A whole loop is one call of that, which stands for the MPI_Wait
 * that the program might have made, and is split into waiting and transfer in the same way. */
#ifndef TT_CALLS_MPI_POLLS_H
#define TT_CALLS_MPI_POLLS_H

#include "calls/mpi_calls.h"

/* As tt_mpi_call_begin. */
TT_SHARED tt_node *tt_mpi_poll_begin(const char *name, size_t length);

/* `has_found` says that the poll found something, which ends a loop. */
TT_SHARED void tt_mpi_poll_end(tt_node *node, int64_t awaited_bytes, bool has_found);

#endif
