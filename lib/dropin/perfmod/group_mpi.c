#include "dropin/perfmod/fork.h"
#include "dropin/perfmod/group.h"

#include <mpi.h>

static MPI_Comm given(tt_optional_comm comm)
{
    if (!tt_gptl_mpi_is_running()) {
        return MPI_COMM_NULL;
    }
    return comm.is_present ? PMPI_Comm_f2c(comm.handle) : MPI_COMM_WORLD;
}

tt_perfmod_group tt_group_join(tt_optional_comm comm)
{
    tt_perfmod_group group = {.ranks = 1};
    MPI_Comm own = given(comm);
    if (own != MPI_COMM_NULL && PMPI_Comm_dup(own, &own) == MPI_SUCCESS) {
        group.has_mpi = true;
        group.comm = PMPI_Comm_c2f(own);
        PMPI_Comm_rank(own, &group.rank);
        PMPI_Comm_size(own, &group.ranks);
    }
    return group;
}

void tt_group_leave(const tt_perfmod_group *group)
{
    if (group->has_mpi) {
        MPI_Comm own = PMPI_Comm_f2c(group->comm);
        PMPI_Comm_free(&own);
    }
}

void tt_group_offer(const tt_perfmod_group *group)
{
    if (group->has_mpi) {
        tt_gptl_offer_fortran(group->comm);
    }
}

void tt_group_broadcast(const tt_perfmod_group *group, void *bytes, size_t size)
{
    if (group->ranks > 1) {
        PMPI_Bcast(bytes, (int)size, MPI_BYTE, 0, PMPI_Comm_f2c(group->comm));
    }
}

void tt_group_take_largest(const tt_perfmod_group *group, int *values, int count)
{
    if (group->ranks > 1) {
        PMPI_Allreduce(MPI_IN_PLACE, values, count, MPI_INT, MPI_MAX, PMPI_Comm_f2c(group->comm));
    }
}

void tt_group_await_turn(const tt_perfmod_group *group)
{
    if (group->rank > 0) {
        PMPI_Recv(NULL, 0, MPI_BYTE, group->rank - 1, 0, PMPI_Comm_f2c(group->comm), MPI_STATUS_IGNORE);
    }
}

void tt_group_end_turn(const tt_perfmod_group *group)
{
    if (group->rank + 1 < group->ranks) {
        PMPI_Send(NULL, 0, MPI_BYTE, group->rank + 1, 0, PMPI_Comm_f2c(group->comm));
    }
    if (group->ranks > 1) {
        PMPI_Barrier(PMPI_Comm_f2c(group->comm));
    }
}

void tt_perfmod_mpi_barrier(tt_optional_comm comm)
{
    MPI_Comm theirs = given(comm);
    if (theirs != MPI_COMM_NULL) {
        MPI_Barrier(theirs);
    }
}
