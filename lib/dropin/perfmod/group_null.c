/* A build without MPI. */
#include "dropin/perfmod/fork.h"
#include "dropin/perfmod/group.h"

tt_perfmod_group tt_group_join(tt_optional_comm comm)
{
    (void)comm;
    return (tt_perfmod_group){.ranks = 1};
}

void tt_group_leave(const tt_perfmod_group *group)
{
    (void)group;
}

void tt_group_offer(const tt_perfmod_group *group)
{
    (void)group;
}

void tt_group_broadcast(const tt_perfmod_group *group, void *bytes, size_t size)
{
    (void)group;
    (void)bytes;
    (void)size;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the real one writes them */
void tt_group_take_largest(const tt_perfmod_group *group, int *values, int count)
{
    (void)group;
    (void)values;
    (void)count;
}

void tt_group_await_turn(const tt_perfmod_group *group)
{
    (void)group;
}

void tt_group_end_turn(const tt_perfmod_group *group)
{
    (void)group;
}

void tt_perfmod_mpi_barrier(tt_optional_comm comm)
{
    (void)comm;
}

/* With MPI, gptl/ranks_mpi.c has these. */
#ifndef HAVE_MPI
int GPTLpr_summary_file(int comm, const char *path)
{
    return tt_gptl_require_arguments(__func__, path) ? tt_gptl_summary_fortran(comm, path) : -1;
}

int GPTLpr_summary(int comm)
{
    return GPTLpr_summary_file(comm, "timing.summary");
}

int GPTLbarrier(int comm, const char *name)
{
    return tt_gptl_require_arguments(__func__, name) ? tt_gptl_barrier_fortran(comm, name) : -1;
}
#endif
