/* A model whose every time is known, since its clock is injected. model.py has the answers. */
#include "model.h"

#include "support/fake_clock.h"

#include <ticktree/ticktree_mpi.h>

#include <stdio.h>

enum {
    STEPS = 4,
    KERNELS = 64,
    MICROSECOND = 1000,
    MILLISECOND = 1000000
};

static void spend(const char *name, int64_t nanoseconds)
{
    ticktree_start(name);
    pass_ns(nanoseconds);
    ticktree_stop(name);
}

/* Each rank starts at another kernel, and skips a quarter of them. */
static void run_kernels(int rank)
{
    for (int turn = 0; turn < KERNELS; turn++) {
        int kernel = (rank + turn) % KERNELS;
        if ((rank + kernel) % 4 != 0) {
            char name[32];
            (void)snprintf(name, sizeof name, "kernel %d", kernel);
            spend(name, MILLISECOND + (int64_t)MICROSECOND * ((rank * 7 + kernel * 13) % 101));
        }
    }
}

int run_model(void)
{
    int rank = 0;
    int ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    use_fake_clock();
    int status = ticktree_init_mpi(MPI_COMM_WORLD);
    if (rank == 1) {
        return status; /* it times nothing */
    }
    for (int step = 0; step < STEPS; step++) {
        ticktree_start("step");
        run_kernels(rank);
        spend("physics", (int64_t)MILLISECOND * (rank == ranks - 2 ? 90 : 30));
        ticktree_stop("step");
        ticktree_step();
    }
    if (rank == ranks - 1) {
        spend("output", MILLISECOND);
    }
    return status;
}
