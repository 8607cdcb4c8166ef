/* A fatal MPI error ends the process with no signal and no exit handler, so it needs a hook of its own. */
#ifndef TT_MPI_ERRORS_H
#define TT_MPI_ERRORS_H

#include <mpi.h>

/* `hook` is called before the abort; null watches nothing. */
void tt_mpi_set_error_hook(void (*hook)(void));

/* Calls the hook, if there is one. */
void tt_mpi_before_abort(void);

/* Only if errors on `comm` are fatal. Communicators that are made from it later inherit the hook. */
void tt_mpi_watch_errors_of(MPI_Comm comm);

#endif
