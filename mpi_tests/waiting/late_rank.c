/* A model with one late rank in each step, on real MPI but an injected clock, so that its times are exact.
 * Usage: late_rank fixed|moving|none reduce|halo */
#include "record/clock.h"

#include <ticktree/ticktree.h>

#include <mpi.h>
#include <string.h>

enum {
    STEPS = 40,
    WORK_NS = 10000000,
    DELAY_NS = 10000000,
    TRANSFER_NS = 500000
};

static int64_t now;
static int64_t next_call_takes;

/* A wrapper reads the clock before and after its call. */
static int64_t read_clock(void)
{
    int64_t reading = now;
    now += next_call_takes;
    next_call_takes = 0;
    return reading;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 2;
    }
    tt_clock_inject(read_clock, 1e9);
    MPI_Init(&argc, &argv);
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm reversed;
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
    int delay = strcmp(argv[1], "none") == 0 ? 0 : DELAY_NS;

    for (int step = 0; step < STEPS; step++) {
        int late_rank = strcmp(argv[1], "moving") == 0 ? step % ranks : 1;
        ticktree_start("physics");
        now += WORK_NS + (rank == late_rank ? delay : 0);
        ticktree_stop("physics");

        ticktree_start("halo");
        next_call_takes = TRANSFER_NS + (rank == late_rank ? 0 : delay);
        double value = 1;
        if (strcmp(argv[2], "reduce") == 0) {
            MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, reversed);
        } else {
            MPI_Sendrecv_replace(&value, 1, MPI_DOUBLE, (rank + 1) % ranks, 0, (rank + ranks - 1) % ranks, 0,
                                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
        ticktree_stop("halo");
        ticktree_step();
    }
    MPI_Comm_free(&reversed);
    MPI_Finalize();
    return 0;
}
