/* Open MPI ends in this routine at MPI_Abort, in any language, and at a fatal error on any communicator,
 * window or file. It finds this definition if ticktree comes before it in the link, as with its compiler
 * wrappers. A file of its own, so that a static link leaves it out. */
#include "base/compiler.h"
#include "mpi/errors.h"

#include <dlfcn.h>
#include <unistd.h>

#ifdef OPEN_MPI
TT_SHARED int ompi_mpi_abort(MPI_Comm comm, int status);

int ompi_mpi_abort(MPI_Comm comm, int status)
{
    tt_mpi_before_abort();
    int (*open_mpis)(MPI_Comm, int) = NULL;
    *(void **)&open_mpis = dlsym(RTLD_NEXT, "ompi_mpi_abort");
    if (open_mpis) {
        open_mpis(comm, status);
    }
    _exit(status);
}
#endif
