/* The wrappers for MPI 4's large counts, such as MPI_Send_c. MPICH's mpi_f08 reaches them too. */
#include "wrappers/pmpi/c.def"

#define COUNT MPI_Count
#define DISPLACEMENT MPI_Aint
#define COUNTS(argument) ((tt_array){argument, TT_ITEMS_LARGE})

/* Only a call with counts has a large form. */
#define WRAP(Name, name, form, ...) WRAP_##form(Name##_c, __VA_ARGS__)
#define WRAP_DATA WRAPPER
#define WRAP_COUNTED WRAPPER
#define WRAP_BUFFER(...)
#define WRAP_PLAIN(...)
#define WRAP_TEXT(...)
#define WRAP_TEXTS(...)
#define STARTUP(...)

#include "wrappers/pmpi/table.def"
