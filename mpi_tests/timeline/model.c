/* Steps with threads, a file, a loop of polls and a barrier. Step 42 is slow on the last rank.
 * With an argument, that rank aborts in step 60. */
#include <ticktree/ticktree.h>

#include <mpi.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void poll_for_the_others(void)
{
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int is_done = 0; !is_done;) {
        MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
    }
}

int main(int argc, char **argv)
{
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &(int){0});
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    for (int step = 1; step <= 80; step++) {
        ticktree_start("\"physics\" <b>");
        if (argc > 1 && step == 60 && rank == ranks - 1) {
            abort();
        }
#pragma omp parallel num_threads(2)
        usleep(step == 42 && rank == ranks - 1 ? 700000 : 500);
        ticktree_stop("\"physics\" <b>");
        MPI_Barrier(MPI_COMM_WORLD);
        if (step == 42) {
            poll_for_the_others();
            FILE *output = fopen("output", "ab");
            if (!output || fputs("42\n", output) < 0 || fclose(output) != 0) {
                return 1;
            }
        }
        ticktree_step();
    }
    return MPI_Finalize();
}
