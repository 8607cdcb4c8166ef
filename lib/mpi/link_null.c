#include "mpi/link.h"

#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

bool tt_mpi_is_built_in(void)
{
    return false;
}

bool tt_mpi_was_started(void)
{
    return false;
}

bool tt_mpi_attach(void)
{
    return true;
}

bool tt_mpi_can_reduce(void)
{
    return false;
}

bool tt_mpi_reduce(const tt_reduction *reduction, tt_verdict *verdict)
{
    (void)reduction;
    (void)verdict;
    return false;
}

int tt_init_mpi_fortran(int comm)
{
    (void)comm;
    return TICKTREE_ERROR_STATE;
}
