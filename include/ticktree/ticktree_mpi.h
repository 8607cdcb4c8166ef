/* Gives ticktree a communicator, so that it can merge the ranks' results without reading their files. */
#ifndef TICKTREE_TICKTREE_MPI_H
#define TICKTREE_TICKTREE_MPI_H

#include "ticktree.h"

#include <mpi.h>

#ifdef TICKTREE_OFF
#define ticktree_init_mpi(comm) ((void)(comm), ticktree_off_())
#else

#ifdef __cplusplus
extern "C" {
#endif

/* Numbers the ranks as `comm` does, and keeps a duplicate of it: ticktree communicates on nothing else.
 * The summary is then reduced in ticktree_finalize, and by itself in MPI_Finalize.
 *
 * Collective over `comm`, an intracommunicator; not thread-safe. Regions may be timed before it.
 * Returns TICKTREE_OK, TICKTREE_ERROR_ARGUMENT for a null or inter-communicator, TICKTREE_ERROR_STATE
 * outside MPI_Init..MPI_Finalize or if another group of ranks was given before, or TICKTREE_ERROR_MPI. */
TICKTREE_API int ticktree_init_mpi(MPI_Comm comm);

#ifdef __cplusplus
}
#endif

#endif /* TICKTREE_OFF */
#endif
