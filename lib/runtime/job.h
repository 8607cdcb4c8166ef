/* The process as a rank of an MPI job. */
#ifndef TT_RUNTIME_JOB_H
#define TT_RUNTIME_JOB_H

#include "base/compiler.h"

/* If MPI is running and this thread may call it: learns the rank, and has MPI_Finalize and fatal errors write
 * the results. Returns false if it is worth trying again. */
bool tt_job_attach(void);

/* Collective over the communicator that mpi/communicator.h has just taken. Returns a status code. */
int tt_job_join_group(int64_t rank, int64_t ranks);

#endif
