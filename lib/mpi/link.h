/* What the runtime asks of MPI, in plain types. link_null.c stands in where there is no MPI.
 * The real files call PMPI_ functions, so that no wrapper counts ticktree's own calls. */
#ifndef TT_MPI_LINK_H
#define TT_MPI_LINK_H

#include "profile/merge.h"

bool tt_mpi_is_built_in(void);

/* Whether MPI_Init has been called, even if MPI_Finalize has too. */
bool tt_mpi_was_started(void);

/* If MPI is running and this thread may call it: learns the rank, and has MPI_Finalize call tt_finish.
 * Returns false if it is worth trying again. */
bool tt_mpi_attach(void);

/* Whether there is a communicator, or TICKTREE_COMM asks for one. */
bool tt_mpi_can_reduce(void);

/* What rank 0 tells the others at the end of a reduction. */
typedef struct tt_verdict {
    int32_t status;
    int32_t slowest_rank;
    int32_t fastest_rank;
} tt_verdict;

typedef struct tt_reduction {
    tt_arena *arena;
    tt_merge **merge; /* this rank's, to which others are added; null once memory has run out */
    bool is_last;     /* in MPI_Finalize */
    tt_verdict (*conclude)(void *context); /* called on rank 0, when the merge holds all ranks */
    void *context;
} tt_reduction;

/* Collective. Returns false if MPI failed or ranks stayed away; there is then no communicator any more. */
bool tt_mpi_reduce(const tt_reduction *reduction, tt_verdict *verdict);

#endif
