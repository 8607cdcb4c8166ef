/* A component without the library. */
#include <mpi.h>

int main(int argc, char **argv)
{
    MPI_Comm own = MPI_COMM_NULL;
    MPI_Init(&argc, &argv);
    if (argc > 1) {
        MPI_Comm_split(MPI_COMM_WORLD, 99, 0, &own);
        MPI_Comm_free(&own);
    }
    MPI_Finalize();
    return 0;
}
