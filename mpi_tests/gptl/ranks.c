/* Programs for GPTL's summary, chosen by the first argument. Their times are given, not measured. */
#include <gptl.h>
#include <gptlmpi.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(holds)                                                                                         \
    do {                                                                                                     \
        if (!(holds)) {                                                                                      \
            fprintf(stderr, "line %d failed on rank %d\n", __LINE__, rank);                                  \
            MPI_Abort(MPI_COMM_WORLD, 1);                                                                    \
        }                                                                                                    \
    } while (0)

enum {
    MANY_NAMES = 20000,
    BROADCAST_INTEGERS = 250
};

static int rank;

static void *work_on_thread(void *unused)
{
    CHECK(GPTLstartstop_val("kernel", 8) == 0);
    CHECK(GPTLstartstop_val("worker", 0.5) == 0);
    return unused;
}

/* For 4 ranks, of which the last has no timers. */
static void uneven(void)
{
    CHECK(GPTLinitialize() == 0);
    if (rank < 3) {
        CHECK(GPTLstartstop_val("kernel", 1 + rank) == 0);
        CHECK(GPTLstartstop_val("precise", 20000.001) == 0);
        CHECK(GPTLstart("open") == 0);
    }
    if (rank == 1) {
        pthread_t thread;
        CHECK(pthread_create(&thread, NULL, work_on_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
    }
    if (rank == 2) {
        CHECK(GPTLstart("worker") == 0);
    }
    int message = -1;
    MPI_Request wildcard;
    MPI_Irecv(&message, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &wildcard);
    CHECK(GPTLpr_summary(MPI_COMM_WORLD) == 0);
    MPI_Send(&rank, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
    MPI_Wait(&wildcard, MPI_STATUS_IGNORE);
    CHECK(message == rank);
    CHECK(GPTLfinalize() == 0);
}

/* For 3 ranks. */
static void awkward(void)
{
    CHECK(GPTLsetoption(GPTLonlyprint_rank0, 1) == 0);
    CHECK(GPTLpr_summary(MPI_COMM_NULL) == -1);
    if (rank < 2) {
        CHECK(GPTLinitialize() == 0);
        for (int i = 0; i < MANY_NAMES; i++) {
            char name[32];
            snprintf(name, sizeof name, "n%d", rank == 0 ? i : MANY_NAMES - i);
            CHECK(GPTLstartstop_val(name, 1) == 0);
        }
    }
    MPI_Comm pair;
    MPI_Comm_split(MPI_COMM_WORLD, rank < 2 ? 0 : MPI_UNDEFINED, 0, &pair);
    if (rank < 2) {
        CHECK(GPTLpr_summary_file(pair, "no such folder/summary") == -1);
        CHECK(GPTLreset_timer("n1") == 0);
        MPI_Comm_free(&pair);
    }
    CHECK(GPTLpr_summary_file(MPI_COMM_WORLD, "all") == (rank < 2 ? 0 : -1));
}

static void communicating(void)
{
    int integers[BROADCAST_INTEGERS] = {0};
    MPI_Barrier(MPI_COMM_WORLD);
    CHECK(GPTLsetoption(GPTLpercent, 1) == 0 && GPTLsetoption(GPTLdopr_memusage, 1) == 0);
    CHECK(GPTLinitialize() == 0 && GPTLstart("exchange") == 0);
    MPI_Bcast(integers, BROADCAST_INTEGERS, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Bcast(integers, BROADCAST_INTEGERS, MPI_INT, 0, MPI_COMM_WORLD);
    CHECK(GPTLstop("exchange") == 0 && GPTLbarrier(MPI_COMM_WORLD, "meet") == 0);
    CHECK(GPTLpr_summary(MPI_COMM_WORLD) == 0 && GPTLpr(rank) == 0);
}

int main(int argc, char **argv)
{
    int level = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    CHECK(argc == 2 && GPTLsetoption(GPTLmaxthreads, 1) == 0);
    if (strcmp(argv[1], "uneven") == 0) {
        uneven();
    } else if (strcmp(argv[1], "awkward") == 0) {
        awkward();
    } else {
        communicating();
    }
    return MPI_Finalize();
}
