#include "mpi/link.h"

bool tt_mpi_is_built_in(void)
{
    return false;
}

bool tt_mpi_was_started(void)
{
    return false;
}

char *tt_mpi_library_version(tt_arena *arena)
{
    return tt_copy_text(arena, "");
}

void tt_mpi_offer_backtrace(void)
{
}

bool tt_mpi_attach(tt_mpi_hooks hooks, tt_world *world)
{
    (void)hooks;
    (void)world;
    return true;
}

bool tt_mpi_has_group(void)
{
    return false;
}

bool tt_mpi_can_take_world(void)
{
    return false;
}

void tt_mpi_take_world(bool all_are_here)
{
    (void)all_are_here;
}

bool tt_mpi_broadcast(void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return false;
}

bool tt_mpi_reduce(const tt_reduction *reduction, tt_verdict *verdict)
{
    (void)reduction;
    (void)verdict;
    return false;
}

bool tt_mpi_write_joined(const tt_joining *joining, int *error)
{
    (void)joining;
    *error = 0;
    return false;
}
