/* A build without MPI. */
#include "dropin/gptl/state.h"

bool tt_gptl_has_mpi(void)
{
    return false;
}

int tt_gptl_world_rank(void)
{
    return TT_NONE;
}

int tt_gptl_summary_fortran(int comm, const char *path)
{
    (void)comm;
    return tt_gptl_fail("GPTLpr_summary: %.200s needs a ticktree that was built with MPI", path);
}

int tt_gptl_barrier_fortran(int comm, const char *name)
{
    (void)comm;
    return tt_gptl_fail("GPTLbarrier: %.200s needs a ticktree that was built with MPI", name);
}
