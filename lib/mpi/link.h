/* What the runtime asks of MPI, in plain types. link_null.c stands in where there is no MPI.
 * The real files call PMPI_ functions, so that no wrapper counts ticktree's own calls. */
#ifndef TT_MPI_LINK_H
#define TT_MPI_LINK_H

#include "profile/merge.h"

bool tt_mpi_is_built_in(void);

/* Whether MPI_Init has been called, even if MPI_Finalize has too. */
bool tt_mpi_was_started(void);

/* What the library says of itself, often on several lines. */
char *tt_mpi_library_version(tt_arena *arena);

/* MPI_Init sets its handlers for a backtrace only where it finds none. This has it do so now, for a process
 * that is about to die of a fault whose action is the default again. */
void tt_mpi_offer_backtrace(void);

typedef struct tt_mpi_hooks {
    void (*before_finalize)(void);
    void (*before_fatal_error)(void); /* or null */
} tt_mpi_hooks;

typedef struct tt_world {
    int rank;
    int ranks;
} tt_world;

/* The first time that MPI is running and this thread may call it: sets the hooks, and fills *world.
 * Returns false if it is worth trying again. */
bool tt_mpi_attach(tt_mpi_hooks hooks, tt_world *world);

/* Whether there is a private communicator. */
bool tt_mpi_has_group(void);

/* Makes one from MPI_COMM_WORLD, which is collective; or, unless all are here, gives that up for good. */
bool tt_mpi_can_take_world(void);
void tt_mpi_take_world(bool all_are_here);

/* Collective, from rank 0. Returns false if MPI failed. */
bool tt_mpi_broadcast(void *bytes, size_t size);

/* What rank 0 tells the others at the end of a reduction. */
typedef struct tt_verdict {
    int32_t status;
    int32_t slowest_rank;
    int32_t fastest_rank;
    int32_t joins_files; /* rank 0 wants ranks.json */
    int32_t reaches_all; /* every rank gets this verdict, so they may go on to a collective call */
} tt_verdict;

typedef struct tt_reduction {
    tt_arena *arena;
    tt_merge **merge; /* this rank's, to which others are added; null once memory has run out */
    bool is_last;     /* in MPI_Finalize */
    tt_verdict (*conclude)(void *context); /* called on rank 0, when the merge holds all ranks */
    void *context;
} tt_reduction;

/* Collective. Returns false if MPI failed; there is then no communicator any more. */
bool tt_mpi_reduce(const tt_reduction *reduction, tt_verdict *verdict);

typedef struct tt_joining {
    tt_arena *arena;
    const char *folder;
    const tt_profile *profile; /* null if memory has run out */
    bool has_news;             /* if no rank has, the file stays as it is */
    bool is_in_mpi_finalize;
} tt_joining;

enum {
    TT_FOLDER_NOT_SHARED = 1 << 16 /* above all errno values */
};

/* Collective: replaces ranks.json by one of all ranks' profiles. *error is the same on all: 0, an errno value
 * or TT_FOLDER_NOT_SHARED. Returns as tt_mpi_reduce does. */
bool tt_mpi_write_joined(const tt_joining *joining, int *error);

#endif
