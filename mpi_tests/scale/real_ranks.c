/* The model on real ranks. Rank r then calls ticktree_finalize as often as argument r + 1 says, if at all. */
#include "model.h"

#include <ticktree/ticktree_mpi.h>

#include <stdlib.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int status = run_model();
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (long calls = rank + 1 < argc ? strtol(argv[rank + 1], NULL, 10) : 0; calls > 0; calls--) {
        status |= ticktree_finalize();
    }
    MPI_Finalize();
    return status;
}
