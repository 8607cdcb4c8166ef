/* The ranks of one collective call. group_mpi.c is the real file, and group_null.c the null one. */
#ifndef TT_DROPIN_PERFMOD_GROUP_H
#define TT_DROPIN_PERFMOD_GROUP_H

#include <stdbool.h>
#include <stddef.h>

/* A Fortran communicator that may be absent, which means MPI_COMM_WORLD. */
typedef struct tt_optional_comm {
    int is_present;
    int handle;
} tt_optional_comm;

typedef struct tt_perfmod_group {
    bool has_mpi; /* where MPI is not running, the process is a group of one */
    int comm;     /* a private one's Fortran handle */
    int rank;
    int ranks;
} tt_perfmod_group;

/* All are collective. */
tt_perfmod_group tt_group_join(tt_optional_comm comm);
void tt_group_leave(const tt_perfmod_group *group);

/* Gives ticktree the group for its own summary, unless it has had one. */
void tt_group_offer(const tt_perfmod_group *group);

void tt_group_broadcast(const tt_perfmod_group *group, void *bytes, size_t size);
void tt_group_take_largest(const tt_perfmod_group *group, int *values, int count);

/* Ranks are between these two one at a time, in order. All leave the second together. */
void tt_group_await_turn(const tt_perfmod_group *group);
void tt_group_end_turn(const tt_perfmod_group *group);

/* On the program's own communicator, and seen by the MPI wrappers. */
void tt_perfmod_mpi_barrier(tt_optional_comm comm);

#endif
