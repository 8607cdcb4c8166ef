/* finalize_ranks ticktree|gptl: records 10,000 timers on each rank, and prints the seconds that the summary
 * takes on the slowest. GPTL is the real one, from GPTL_ROOT. */
#include <ticktree/ticktree_mpi.h>

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TIMERS = 10000,
    CALLS = 3
};

typedef struct {
    int (*start)(const char *);
    int (*stop)(const char *);
    int (*summarize)(MPI_Comm);
} timing_library;

static void require(int condition, const char *what)
{
    if (!condition) {
        (void)fprintf(stderr, "finalize_ranks: %s failed\n", what);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

static int finalize(MPI_Comm comm)
{
    (void)comm;
    return ticktree_finalize();
}

static timing_library start_ticktree(void)
{
    require(ticktree_init_mpi(MPI_COMM_WORLD) == 0, "ticktree_init_mpi");
    return (timing_library){ticktree_start, ticktree_stop, finalize};
}

static void *find(const char *name)
{
    char path[PATH_MAX];
    const char *root = getenv("GPTL_ROOT");
    (void)snprintf(path, sizeof path, "%s/lib/libgptl.so", root ? root : "");
    void *library = dlopen(path, RTLD_NOW);
    void *function = library ? dlsym(library, name) : NULL;
    require(function != NULL, name);
    return function;
}

static timing_library start_gptl(void)
{
    int (*initialize)(void) = find("GPTLinitialize");
    require(initialize() == 0, "GPTLinitialize");
    return (timing_library){find("GPTLstart"), find("GPTLstop"), find("GPTLpr_summary")};
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    timing_library timers = argc > 1 && strcmp(argv[1], "gptl") == 0 ? start_gptl() : start_ticktree();
    for (int i = 0; i < CALLS * TIMERS; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "ocean_tracer_%05d", i % TIMERS);
        require(timers.start(name) == 0 && timers.stop(name) == 0, "a timer");
    }

    MPI_Barrier(MPI_COMM_WORLD);
    double begin = MPI_Wtime();
    require(timers.summarize(MPI_COMM_WORLD) == 0, "the summary");
    double seconds = MPI_Wtime() - begin;

    int rank = 0;
    double longest = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    /* On shared cores, a rank that went on to MPI_Finalize's work would delay those that are still timed. */
    MPI_Allreduce(&seconds, &longest, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    if (rank == 0) {
        printf("%.6f\n", longest);
    }
    MPI_Finalize();
    return 0;
}
