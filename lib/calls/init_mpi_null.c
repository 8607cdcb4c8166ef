#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

int tt_init_mpi_fortran(int comm)
{
    (void)comm;
    return TICKTREE_ERROR_STATE;
}
