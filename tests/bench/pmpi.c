/* What the MPI wrappers add, on one rank and calls that return at once. */
#include "bench/bench.h"

#include <ticktree/ticktree.h>

#include <mpi.h>
#include <stdlib.h>

enum {
    CALLS = 5000,
    MOST_FLOORS = 3,
    MOST_NS = 100
};

static double sent;
static double received;
static MPI_Request no_request;
static MPI_Status *volatile no_statuses = MPI_STATUSES_IGNORE; /* GCC takes MPICH's for too small an array */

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

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not follow the macro */
/* A halo exchange on another communicator than the world, whose receive has room to spare. */
#define HALO(name, prefix)                                                                                   \
    static int64_t name(void)                                                                                \
    {                                                                                                        \
        MPI_Request requests[2];                                                                             \
        for (int i = 0; i < CALLS; i++) {                                                                    \
            prefix##_Irecv(&received, 2, MPI_FLOAT, 0, 0, MPI_COMM_SELF, &requests[0]);                      \
            prefix##_Isend(&sent, 1, MPI_FLOAT, 0, 0, MPI_COMM_SELF, &requests[1]);                          \
            prefix##_Waitall(2, requests, no_statuses);                                                      \
        }                                                                                                    \
        return 3 * (int64_t)CALLS;                                                                           \
    }
HALO(bare_Halo, PMPI)
HALO(wrapped_Halo, MPI)
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

static void compare_calls(bool with_everything)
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
        {.name = "PMPI_Irecv, _Isend, _Waitall", .batch = bare_Halo},
        {.name = "MPI_Irecv, _Isend, _Waitall", .batch = wrapped_Halo},
    };
    ticktree_start("halo");
    BENCH_COMPARE(cases);
    ticktree_stop("halo");
    for (size_t i = 2; i < sizeof cases / sizeof cases[0]; i += 2) {
        double added = cases[i].ns - cases[i - 1].ns;
        bench_figure(cases[i].name, added / cases[0].ns, "floors added", with_everything ? 0 : MOST_FLOORS,
                     false);
        bench_figure(cases[i].name, added, "ns added", with_everything ? MOST_NS : 0, false);
    }
    MPI_Finalize();
}

BENCH_PART(45, pmpi, "MPI wrappers: the time added to a call")
{
    compare_calls(false);
}

BENCH_PART(46, sites, "MPI wrappers: the same with call sites, traffic and sampling")
{
    setenv("TICKTREE_SITES", "on", 1);
    setenv("TICKTREE_SAMPLE", "on", 1);
    compare_calls(true);
}
