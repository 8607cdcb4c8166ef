/* An ocean and an atmosphere that run side by side, and whose first ranks swap fields after each step.
 *
 *     mpiexec -n 4 coupled ocean : -n 4 coupled atmosphere
 *
 * Sleeps stand for the work, so that eight ranks behave on a laptop as on eight cores. */
#include <mpi.h>
#include <ticktree/ticktree.h>
#include <ticktree/ticktree_mpi.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    STEPS = 10,
    FIELD_SIZE = 256
};

/* Seconds in a step: of work that the ranks share, and of work that each does whole. */
typedef struct {
    const char *name;
    const char *shared_region;
    double shared;
    const char *serial_region;
    double serial;
} model;

static const model models[] = {
    {"ocean", "tracers", 0.160, "barotropic solver", 0.016},
    {"atmosphere", "physics", 0.560, "polar filter", 0.024},
};

static void work(const char *region, double seconds)
{
    ticktree_start(region);
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * seconds)}, NULL);
    ticktree_stop(region);
}

static void couple(MPI_Comm own, MPI_Comm leaders)
{
    static double field[FIELD_SIZE];
    ticktree_start("coupling");
    if (leaders != MPI_COMM_NULL) {
        int me = 0;
        MPI_Comm_rank(leaders, &me);
        MPI_Sendrecv_replace(field, FIELD_SIZE, MPI_DOUBLE, 1 - me, 0, 1 - me, 0, leaders, MPI_STATUS_IGNORE);
    }
    MPI_Bcast(field, FIELD_SIZE, MPI_DOUBLE, 0, own);
    ticktree_stop("coupling");
}

static void stop_with_usage(void)
{
    fputs("usage: mpiexec -n N coupled ocean : -n M coupled atmosphere\n", stderr);
    MPI_Abort(MPI_COMM_WORLD, 2);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int which = argc == 2 && strcmp(argv[1], models[1].name) == 0;
    const model *mine = &models[which];
    if (argc != 2 || strcmp(argv[1], mine->name) != 0) {
        stop_with_usage();
    }

    MPI_Comm own = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, which, 0, &own);
    ticktree_set_option("component", mine->name);
    ticktree_set_option("step_length", "30min");
    ticktree_init_mpi(own);

    int rank = 0;
    int ranks = 0;
    int world_ranks = 0;
    MPI_Comm_rank(own, &rank);
    MPI_Comm_size(own, &ranks);
    MPI_Comm_size(MPI_COMM_WORLD, &world_ranks);
    if (ranks == world_ranks) {
        stop_with_usage();
    }
    MPI_Comm leaders = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? 0 : MPI_UNDEFINED, 0, &leaders);

    for (int step = 0; step < STEPS; step++) {
        work(mine->shared_region, mine->shared / ranks);
        work(mine->serial_region, mine->serial);
        couple(own, leaders);
        ticktree_step();
    }
    return MPI_Finalize();
}
