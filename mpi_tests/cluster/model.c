/* A model whose last rank is slow: `model COMMUNICATOR ENDING [REGION]`.
 *
 * COMMUNICATOR  what ticktree is given: `none`, `world`, or `part`, which leaves out a server on rank 0
 * ENDING        `finish`; or the ranks get stuck, and the last one does as it is told when the file `go`
 *               appears: `hang`, `abort` or `fault`
 * REGION        the name of the outermost region, which tells one run from another
 *
 * With DATES_APART=SECONDS, the date on host nodeN is N times that much ahead. */
#include <ticktree/ticktree_mpi.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

enum {
    STEPS = 4,
    DELAY_US = 400000,
    POLL_US = 20000,
    ABORT_STATUS = 9
};

/* A time namespace shifts every clock but the date's. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
__attribute__((visibility("default"))) int clock_gettime(clockid_t clock, struct timespec *now)
{
    int status = (int)syscall(SYS_clock_gettime, clock, now);
    const char *apart = clock == CLOCK_REALTIME ? getenv("DATES_APART") : NULL;
    struct utsname host;
    if (status == 0 && apart && uname(&host) == 0) {
        now->tv_sec += strtol(apart, NULL, 10) * strtol(host.nodename + strlen("node"), NULL, 10);
    }
    return status;
}

static int rank_in(MPI_Comm comm)
{
    int rank = 0;
    MPI_Comm_rank(comm, &rank);
    return rank;
}

static bool is_last_in(MPI_Comm comm)
{
    int ranks = 0;
    MPI_Comm_size(comm, &ranks);
    return rank_in(comm) == ranks - 1;
}

static void take_steps(MPI_Comm comm)
{
    for (int step = 0; step < STEPS; step++) {
        ticktree_start("physics");
        if (is_last_in(comm)) {
            usleep(DELAY_US);
        }
        ticktree_stop("physics");
        ticktree_start("sum");
        int sum = 1;
        MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, comm);
        ticktree_stop("sum");
        ticktree_step();
    }
}

static void get_stuck(MPI_Comm comm, const char *ending)
{
    static volatile int *volatile nowhere;
    ticktree_start(is_last_in(comm) ? "solver" : "halo");
    MPI_Barrier(comm);
    if (is_last_in(comm)) {
        (void)fclose(fopen("stuck", "w"));
        while (access("go", F_OK) != 0) {
            usleep(POLL_US);
        }
        if (strcmp(ending, "abort") == 0) {
            MPI_Abort(MPI_COMM_WORLD, ABORT_STATUS);
        } else if (strcmp(ending, "fault") == 0) {
            *nowhere = 1; // NOLINT(clang-analyzer-core.NullDereference)
        }
    }
    for (;;) {
        pause();
    }
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        return 2;
    }
    const char *communicator = argv[1];
    const char *ending = argv[2];
    const char *region = argc > 3 ? argv[3] : "run";
    bool has_server = strcmp(communicator, "part") == 0;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    /* Without a communicator to hand over, a model may well start its first timer before MPI. */
    bool starts_early = strcmp(communicator, "none") == 0;
    if (starts_early) {
        ticktree_start(region);
    }
    MPI_Init(&argc, &argv);
    MPI_Comm comm = MPI_COMM_WORLD;
    if (has_server) {
        MPI_Comm_split(MPI_COMM_WORLD, rank_in(comm) == 0 ? MPI_UNDEFINED : 0, 0, &comm);
    }
    if (comm != MPI_COMM_NULL) {
        if (!starts_early) {
            ticktree_init_mpi(comm);
            ticktree_start(region);
        }
        take_steps(comm);
        if (strcmp(ending, "finish") != 0) {
            get_stuck(comm, ending);
        }
        ticktree_stop(region);
    }
    MPI_Finalize();
    return 0;
}
