#include "mpi/errors.h"

#include <stdarg.h>
#include <stddef.h>

static void (*before_abort)(void);

#ifdef OPEN_MPI
/* Open MPI hands a handler the name of the call that failed, which only its own handler can print. */
__attribute__((weak)) void ompi_mpi_errors_are_fatal_comm_handler(MPI_Comm *comm, int *code, ...);
#endif

void tt_mpi_before_abort(void)
{
    if (before_abort) {
        before_abort();
    }
}

static void on_fatal_error(MPI_Comm *comm, int *code, ...)
{
    before_abort();
#ifdef OPEN_MPI
    if (ompi_mpi_errors_are_fatal_comm_handler) {
        va_list more;
        va_start(more, code);
        const char *call = va_arg(more, const char *);
        va_end(more);
        ompi_mpi_errors_are_fatal_comm_handler(comm, code, call, NULL);
    }
#endif
    PMPI_Comm_set_errhandler(*comm, MPI_ERRORS_ARE_FATAL);
    PMPI_Comm_call_errhandler(*comm, *code);
}

void tt_mpi_set_error_hook(void (*hook)(void))
{
    before_abort = hook;
}

void tt_mpi_watch_errors_of(MPI_Comm comm)
{
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    if (!before_abort || PMPI_Comm_get_errhandler(comm, &handler) != MPI_SUCCESS) {
        return;
    }
    MPI_Errhandler ours = MPI_ERRHANDLER_NULL;
    if (handler == MPI_ERRORS_ARE_FATAL &&
        PMPI_Comm_create_errhandler(on_fatal_error, &ours) == MPI_SUCCESS) {
        PMPI_Comm_set_errhandler(comm, ours);
        PMPI_Errhandler_free(&ours);
    }
    PMPI_Errhandler_free(&handler);
}
