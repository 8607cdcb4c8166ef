/* What the MPI wrappers add, on one rank and calls that return at once. */
#include "bench/bench.h"

#include <ticktree/ticktree.h>

#include <mpi.h>
#include <stdlib.h>

enum {
    CALLS = 5000,
    MOST_FLOORS = 3
};

static double sent;
static double received;
static MPI_Request no_request;

/* A batch that goes straight to MPI, and one that goes through the wrapper. */
#define BATCH(name, call)                                                                                    \
    static int64_t name(void)                                                                                \
    {                                                                                                        \
        for (int i = 0; i < CALLS; i++) {                                                                    \
            call;                                                                                            \
        }                                                                                                    \
        return CALLS;                                                                                        \
    }
#define BATCHES(Name, ...)                                                                                   \
    BATCH(bare_##Name, PMPI_##Name(__VA_ARGS__)) BATCH(wrapped_##Name, MPI_##Name(__VA_ARGS__))
#define CASES(Name)                                                                                          \
    {.name = "PMPI_" #Name, .batch = bare_##Name},                                                           \
    {                                                                                                        \
        .name = "MPI_" #Name, .batch = wrapped_##Name                                                        \
    }

BATCHES(Allreduce, &sent, &received, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD)
BATCHES(Alltoall, &sent, 1, MPI_DOUBLE, &received, 1, MPI_DOUBLE, MPI_COMM_WORLD)
BATCHES(Sendrecv, &sent, 1, MPI_DOUBLE, 0, 0, &received, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD,
        MPI_STATUS_IGNORE)
BATCHES(Wait, &no_request, MPI_STATUS_IGNORE) // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): null on purpose

BENCH_PART(45, pmpi, "MPI wrappers: the time added to a call")
{
    setenv("OMPI_MCA_ess_singleton_isolated", "1", 0); /* no daemon */
    MPI_Init(NULL, NULL);
    no_request = MPI_REQUEST_NULL;
    bench_case cases[] = {
        {.name = "floor: two clock reads", .batch = bench_floor},
        CASES(Allreduce),
        CASES(Alltoall),
        CASES(Sendrecv),
        CASES(Wait),
    };
    ticktree_start("halo");
    BENCH_COMPARE(cases);
    ticktree_stop("halo");
    for (size_t i = 2; i < sizeof cases / sizeof cases[0]; i += 2) {
        bench_figure(cases[i].name, (cases[i].ns - cases[i - 1].ns) / cases[0].ns, "floors added",
                     MOST_FLOORS, false);
    }
    MPI_Finalize();
}
