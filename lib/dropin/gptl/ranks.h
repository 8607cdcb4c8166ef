/* What needs MPI. ranks_mpi.c is the real file, and ranks_null.c the null one. */
#ifndef TT_DROPIN_GPTL_RANKS_H
#define TT_DROPIN_GPTL_RANKS_H

#include <stdbool.h>

bool tt_gptl_has_mpi(void);

/* The real file alone has these two. The second is collective: it gives ticktree the first communicator. */
bool tt_gptl_mpi_is_running(void);
void tt_gptl_offer_fortran(int comm);

/* The rank in MPI_COMM_WORLD; TT_NONE until MPI has been seen running. */
int tt_gptl_world_rank(void);

/* GPTLpr_summary_file and GPTLbarrier for a Fortran communicator. */
int tt_gptl_summary_fortran(int comm, const char *path);
int tt_gptl_barrier_fortran(int comm, const char *name);

#endif
