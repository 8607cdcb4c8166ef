/* The wrappers for mpif.h and "use mpi". */
#include <mpi.h>

#ifdef OPEN_MPI
extern MPI_Fint mpi_fortran_in_place_;
#define IN_PLACE(argument) ((argument) == &mpi_fortran_in_place_)
#else
extern void *MPIR_F_MPI_IN_PLACE;
#define IN_PLACE(argument) ((argument) == MPIR_F_MPI_IN_PLACE)
#endif

#define IS_IGNORED(status) ((status) == MPI_F_STATUS_IGNORE || (status) == MPI_F_STATUSES_IGNORE)

#define SYMBOL(name, form) mpi_##name##_
#define TWIN(name, form) pmpi_##name##_

#include "wrappers/pmpi/fortran.def"

/* The names that "use mpi" gives these when the address is a TYPE(C_PTR). MPICH's go through the C names. */
#ifdef OPEN_MPI
WIN_ALLOCATE(Win_allocate, win_allocate_cptr)
WIN_ALLOCATE(Win_allocate_shared, win_allocate_shared_cptr)
#endif
