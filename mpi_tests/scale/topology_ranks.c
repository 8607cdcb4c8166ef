/* hwloc would show rank r a machine of 100 + r cores. No rank gives a communicator. With its results written,
 * rank 0 lists the files in shared memory that are ticktree's. */
#include <ticktree/ticktree.h>

#include <glob.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    char machine[32];
    (void)snprintf(machine, sizeof machine, "core:%d pu:1", 100 + rank);
    setenv("HWLOC_SYNTHETIC", machine, 1);
    ticktree_start("work");
    ticktree_stop("work");
    ticktree_finalize();

    glob_t found;
    if (rank == 0 && glob("/dev/shm/ticktree-*", 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            puts(found.gl_pathv[i]);
        }
        globfree(&found);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
}
