/* Taking the program's communicator, in MPI's own types. */
#ifndef TT_MPI_COMMUNICATOR_H
#define TT_MPI_COMMUNICATOR_H

#include "mpi/link.h"

#include <mpi.h>

/* Between MPI_Init and MPI_Finalize. */
bool tt_mpi_is_running(void);

/* Whether MPI may be asked about this Fortran handle now. */
bool tt_mpi_can_convert(int comm);

/* False if `given` is not to be taken: it is unfit, or the same ranks were given before, as *status says. */
bool tt_mpi_is_new_group(MPI_Comm given, int *status);

typedef struct tt_group {
    int status;
    int rank;
    int ranks; /* 0 after an error, or if some rank is unwilling */
} tt_group;

/* Collective: makes ticktree's private duplicate. */
tt_group tt_mpi_take_group(MPI_Comm given, bool is_willing);

/* Collective, once the group has agreed on its name. */
void tt_mpi_finish_taking(MPI_Comm given);

/* Frees the duplicate, for good. */
void tt_mpi_drop_group(void);

#endif
