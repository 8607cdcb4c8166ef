/* posing_ranks RANKS RANK...: each process tells ticktree that it is that rank of so large a job, and gives
 * no communicator. They start one after the other, so that none finds the claim undecided. */
#include <ticktree/ticktree.h>

#include <mpi.h>
#include <stdlib.h>

static int posed_rank;
static int posed_ranks;

/* The program's own calls go by the MPI_ names, which in MPI's library are aliases and so do not come here.
 */
int PMPI_Comm_rank(MPI_Comm comm, int *rank)
{
    if (comm != MPI_COMM_WORLD || posed_ranks == 0) {
        return MPI_Comm_rank(comm, rank);
    }
    *rank = posed_rank;
    return MPI_SUCCESS;
}

int PMPI_Comm_size(MPI_Comm comm, int *ranks)
{
    if (comm != MPI_COMM_WORLD || posed_ranks == 0) {
        return MPI_Comm_size(comm, ranks);
    }
    *ranks = posed_ranks;
    return MPI_SUCCESS;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int process = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &process);
    posed_ranks = (int)strtol(argv[1], NULL, 10);
    posed_rank = (int)strtol(argv[2 + process], NULL, 10);
    for (int turn = 0; turn < argc - 2; turn++) {
        if (turn == process) {
            ticktree_start("work");
            ticktree_stop("work");
        }
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
