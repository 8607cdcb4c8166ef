#include "mpi/communicator.h"
#include "runtime/job.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree_mpi.h>

int ticktree_init_mpi(MPI_Comm comm)
{
    int status = TICKTREE_OK;
    if (!tt_mpi_is_new_group(comm, &status)) {
        return status;
    }
    /* Even a rank that is switched off takes part, so that ranks may differ in that without a hang. */
    tt_group group = tt_mpi_take_group(comm, tt_ensure_started());
    if (group.ranks == 0) {
        return group.status;
    }
    status = tt_job_join_group(group.rank, group.ranks);
    tt_mpi_finish_taking(comm);
    return status;
}

int tt_init_mpi_fortran(int comm)
{
    return tt_mpi_can_convert(comm) ? ticktree_init_mpi(PMPI_Comm_f2c((MPI_Fint)comm)) : TICKTREE_ERROR_STATE;
}
