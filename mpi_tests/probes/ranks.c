/* Rank r touches 1000 (r + 1) pages and then computes. Rank 1 alone also counts its CPU time. */
#include <ticktree/ticktree.h>
#include <ticktree/ticktree_mpi.h>

#include <stdlib.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    MPI_Init(&argc, &argv);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    ticktree_init_mpi(MPI_COMM_WORLD);
    if (rank == 1) {
        ticktree_set_option("counters", "perf::TASK-CLOCK");
    }
    size_t page = (size_t)getpagesize();
    size_t pages = 1000 * (size_t)(rank + 1);
    volatile char *memory = malloc((pages + 1) * page);
    ticktree_start("touch");
    for (size_t i = 1; i <= pages; i++) {
        memory[i * page] = 1;
    }
    ticktree_stop("touch");
    free((void *)memory);
    for (clock_t begin = clock(); clock() - begin < CLOCKS_PER_SEC / 10;) {
    }
    MPI_Finalize();
    return 0;
}
