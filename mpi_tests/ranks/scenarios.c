/* Whole MPI programs for the tests of this folder: `scenarios NAME [comm]`. With `comm`, ticktree is given
 * MPI_COMM_WORLD. */
#include <ticktree/ticktree_mpi.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static int rank;

static void differing_regions(void)
{
    const char *const names[] = {"first", "second"};
    if (rank == 2) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        ticktree_add(names[(i + rank) % 2], 0.001 * (1 + rank));
    }
    for (int call = 0; call < 10 + rank; call++) {
        TICKTREE_SCOPE("uneven count");
    }
    if (rank != 1) {
        ticktree_add("skipped by one", 0.001);
    }
    if (rank != 0) {
        ticktree_stop("stray");
    }
}

static void plain(void)
{
    ticktree_add("work", 0.001);
}

static void pending_wildcard(void)
{
    int received = -1;
    int ranks = 0;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
    plain();
    int status = ticktree_finalize();
    int has_summary = access("timing/summary.json", F_OK) == 0;
    MPI_Send(&rank, 1, MPI_INT, (rank + 1) % ranks, 1, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    printf("status %d, summary %d, message %d\n", status, has_summary,
           received == (rank + ranks - 1) % ranks);
    ticktree_add("afterwards", 0.001);
}

static void finalize_unequally(void)
{
    plain();
    for (int call = 0; call < (rank + 2) % 3; call++) {
        ticktree_finalize();
    }
    ticktree_add("afterwards", 0.001);
}

/* Every executable of the job splits by its place on the command line. */
static void component(void)
{
    int *number = NULL;
    int found = 0;
    MPI_Comm own = MPI_COMM_NULL;
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, (void *)&number, &found);
    MPI_Comm_split(MPI_COMM_WORLD, *number, rank, &own);
    ticktree_init_mpi(own);
    MPI_Comm_free(&own);
    ticktree_add(*number == 0 ? "ocean" : "air", 0.001);
}

static void get_stuck(void)
{
    ticktree_start("run");
    ticktree_start(rank == 2 ? "physics" : "halo");
    MPI_Barrier(MPI_COMM_WORLD);
}

static void await_death(void)
{
    for (;;) {
        pause();
    }
}

static void hang(void)
{
    get_stuck();
    if (rank == 0) {
        puts("ready");
        (void)fflush(stdout);
    }
    await_death();
}

/* The others go on into MPI_Finalize, and have long been waiting there when the job is killed. */
static void one_hangs(void)
{
    plain();
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 1) {
        sleep(1);
        puts("ready");
        (void)fflush(stdout);
        await_death();
    }
}

/* Collective. The first snapshot to appear may have been taken before the call. */
static void wait_for_snapshots(void)
{
    char path[64];
    (void)snprintf(path, sizeof path, "timing/rank-%06d.json", rank);
    for (int round = 0; getenv("TICKTREE_SNAPSHOT") && round < 2; round++) {
        unlink(path);
        while (access(path, F_OK) != 0) {
            usleep(10000);
        }
    }
    MPI_Barrier(MPI_COMM_WORLD);
}

static void one_aborts(void)
{
    get_stuck();
    wait_for_snapshots();
    if (rank == 2) {
        MPI_Abort(MPI_COMM_WORLD, 9);
    }
    await_death();
}

static void fault(void)
{
    static int *volatile nowhere;
    sleep((unsigned)*nowhere); // NOLINT(clang-analyzer-core.NullDereference)
}

static void one_faults(void)
{
    get_stuck();
    if (rank == 2) {
        fault();
    }
    await_death();
}

static void one_is_killed(void)
{
    get_stuck();
    wait_for_snapshots();
    if (rank == 2) {
        (void)raise(SIGKILL);
    }
    await_death();
}

#define SCENARIO(name)                                                                                       \
    {                                                                                                        \
#name, name                                                                                          \
    }

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {
        SCENARIO(differing_regions),  SCENARIO(plain),      SCENARIO(pending_wildcard),
        SCENARIO(finalize_unequally), SCENARIO(component),  SCENARIO(hang),
        SCENARIO(one_aborts),         SCENARIO(one_faults), SCENARIO(one_is_killed),
        SCENARIO(one_hangs),
    };
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int is_wrapped = getenv("WRAP_MPI") != NULL;
    if (is_wrapped) {
        ticktree_start("init");
    }
    MPI_Init(&argc, &argv);
    if (strcmp(argv[1], "fault_after_init") == 0) {
        fault();
    }
    if (is_wrapped) {
        ticktree_stop("init");
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (argc > 2 && ticktree_init_mpi(MPI_COMM_WORLD) != TICKTREE_OK) {
        return 1;
    }
    for (size_t i = 0; i < sizeof scenarios / sizeof scenarios[0]; i++) {
        if (strcmp(argv[1], scenarios[i].name) == 0) {
            scenarios[i].run();
        }
    }
    if (is_wrapped) {
        ticktree_start("finalize");
    }
    MPI_Finalize();
    if (is_wrapped) {
        ticktree_stop("finalize");
    }
    return 0;
}
