/* GPTL's calls that take a communicator. They follow the rules in gptl.h, except that they are collective,
 * and only for a thread that may call MPI. They fail outside MPI_Init..MPI_Finalize. */
#ifndef GPTLMPI_H
#define GPTLMPI_H

#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Rank 0 of `comm`, an intracommunicator, writes timing.summary or `path`. If it cannot, all ranks fail.
 * Messages go over a duplicate of `comm`. The first communicator is also given to ticktree_init_mpi. */
int GPTLpr_summary(MPI_Comm comm);
int GPTLpr_summary_file(MPI_Comm comm, const char *path);

/* A barrier, timed under `name`. The rank takes part even if the timer cannot be started. */
int GPTLbarrier(MPI_Comm comm, const char *name);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
