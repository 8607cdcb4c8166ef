/* The wrappers for "use mpi_f08". The build finds TT_F08_PROFILING, the prefix of the library's profiling
 * names, and TT_F08_DESCRIPTORS, which says that it takes buffers as array descriptors. */
#include <mpi.h>

#ifdef OPEN_MPI
#define IN_PLACE_MARK mpi_fortran_in_place_
#define IS_IGNORED(status) ((status) == MPI_F_STATUS_IGNORE || (status) == MPI_F_STATUSES_IGNORE)
#else
#define IN_PLACE_MARK MPIR_F08_MPI_IN_PLACE
#define IS_IGNORED(status) ((status) == MPI_F08_STATUS_IGNORE || (status) == MPI_F08_STATUSES_IGNORE)
#endif
/* NOLINTNEXTLINE(readability-redundant-declaration): only some mpi.h declare it */
extern int IN_PLACE_MARK __attribute__((weak));

#ifndef TT_F08_HAS_ALL_TWINS
#pragma weak pmpi_ineighbor_alltoallv_f08_ /* Open MPI 5 misspells it */
#endif

#define SUFFIX_PLAIN _f08_
#define SUFFIX_COUNTED _f08_
#define SUFFIX_TEXT _f08_
#define SUFFIX_TEXTS _f08_
#define SUFFIX_BUFFER SUFFIX_DATA
#ifdef TT_F08_DESCRIPTORS
#define SUFFIX_DATA _f08ts_
/* A descriptor starts with the address of the data. */
#define IN_PLACE(argument) (*(void **)(argument) == &IN_PLACE_MARK)
#else
#define SUFFIX_DATA _f08_
#define IN_PLACE(argument) ((argument) == &IN_PLACE_MARK)
#endif

#define JOIN_EXPANDED(prefix, name, suffix) prefix##_##name##suffix
#define JOIN(prefix, name, suffix) JOIN_EXPANDED(prefix, name, suffix)
#define SYMBOL(name, form) JOIN(mpi, name, SUFFIX_##form)
#define TWIN(name, form) JOIN(TT_F08_PROFILING, name, SUFFIX_##form)

#include "wrappers/pmpi/fortran.def"
