/* Each rank writes three blocks of a shared file through MPI, and a file of its own through stdio. */
#include <mpi.h>
#include <stdio.h>

enum {
    BLOCK = 100000
};

int main(int argc, char **argv)
{
    static char block[BLOCK];
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    char name[32];
    (void)snprintf(name, sizeof name, "own%d", rank);
    FILE *own = fopen(name, "w");
    size_t written = fwrite(block, 1, BLOCK, own);

    MPI_File shared;
    MPI_Request request;
    MPI_Offset start = (MPI_Offset)rank * 3 * BLOCK;
    MPI_File_open(MPI_COMM_WORLD, "shared", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &shared);
    MPI_File_write_at(shared, start, block, BLOCK, MPI_BYTE, MPI_STATUS_IGNORE);
    MPI_File_write_at_all(shared, start + BLOCK, block, BLOCK, MPI_BYTE, MPI_STATUS_IGNORE);
    MPI_File_iwrite_at(shared, start + BLOCK + BLOCK, block, BLOCK, MPI_BYTE, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): it knows no files
    MPI_File_close(&shared);
    MPI_Finalize();
    return written != BLOCK || fclose(own) != 0;
}
