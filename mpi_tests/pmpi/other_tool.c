/* Another MPI tool. It wraps a few calls in every binding, passes them straight to MPI's profiling names,
 * and prints the name of each that it gets. */
#include <mpi.h>
#include <stdio.h>

static void note(const char *call)
{
    printf("tool: %s\n", call);
    fflush(stdout);
}

int MPI_Init(int *argc, char ***argv)
{
    note(__func__);
    return PMPI_Init(argc, argv);
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    note(__func__);
    return PMPI_Init_thread(argc, argv, required, provided);
}

int MPI_Finalize(void)
{
    note(__func__);
    return PMPI_Finalize();
}

int MPI_File_open(MPI_Comm comm, const char *path, int mode, MPI_Info info, MPI_File *file)
{
    note(__func__);
    return PMPI_File_open(comm, path, mode, info, file);
}

/* The twin is weak, since a program loads only the library of its own binding. */
#define FORTRAN(name, twin, parameters, arguments)                                                           \
    __attribute__((weak)) void twin parameters;                                                              \
    void name parameters;                                                                                    \
    void name parameters                                                                                     \
    {                                                                                                        \
        note(__func__);                                                                                      \
        twin arguments;                                                                                      \
    }
#ifdef OPEN_MPI
#define F08_TWIN(name) pmpi_##name##_f08_
#else
#define F08_TWIN(name) pmpir_##name##_f08_
#endif
#define BOTH_FORTRANS(name, parameters, arguments)                                                           \
    FORTRAN(mpi_##name##_, pmpi_##name##_, parameters, arguments)                                            \
    FORTRAN(mpi_##name##_f08_, F08_TWIN(name), parameters, arguments)

BOTH_FORTRANS(init, (MPI_Fint * ierror), (ierror))
BOTH_FORTRANS(finalize, (MPI_Fint * ierror), (ierror))
BOTH_FORTRANS(file_close, (MPI_Fint * file, MPI_Fint *ierror), (file, ierror))
