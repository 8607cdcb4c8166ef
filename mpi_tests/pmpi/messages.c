/* Messages of known sizes between three ranks, for test_sites.py. Every receive has room to spare. */
#include <ticktree/ticktree.h>

#include <mpi.h>
#include <stdio.h>

/* GCC takes MPICH's MPI_STATUSES_IGNORE for an array that is too small. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

#define WORLD MPI_COMM_WORLD

enum {
    RANKS = 3,
    ROOM = 5000,
    MANY = 50
};

static int rank;
static int left;
static int right;
static char out[ROOM];
static char in[MANY][ROOM];
static MPI_Request requests[MANY + 1];

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows few of these calls */
static void blocking(void)
{
    TICKTREE_SCOPE("blocking");
    MPI_Status status;
    MPI_Message message;
    MPI_Isend(out, 3, MPI_CHAR, right, 0, WORLD, &requests[0]);
    MPI_Isend(out, 0, MPI_CHAR, right, 0, WORLD, &requests[1]);
    MPI_Isend(out, 2, MPI_CHAR, right, 0, WORLD, &requests[2]);
    MPI_Recv(in, ROOM, MPI_CHAR, left, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(in, ROOM, MPI_CHAR, left, 0, WORLD, &status);
    MPI_Mprobe(left, 0, WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in, ROOM, MPI_CHAR, &message, MPI_STATUS_IGNORE);
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
    MPI_Sendrecv(out, 1, MPI_INT, right, 0, in, 9, MPI_INT, left, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Send(out, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD);
}

/* The first request is no receive, so that statuses and requests have different indices. */
static void post(const char *region, int receives)
{
    ticktree_start(region);
    requests[0] = MPI_REQUEST_NULL;
    for (int i = 0; i < receives; i++) {
        MPI_Irecv(in[i], ROOM, MPI_CHAR, left, i, WORLD, &requests[1 + i]);
    }
    MPI_Barrier(WORLD);
    for (int i = 0; i < receives; i++) {
        MPI_Send(out, 8 + i % 2, MPI_CHAR, right, i, WORLD);
    }
    ticktree_stop(region);
}

static void nonblocking(void)
{
    int flag = 0;
    int which[3] = {0};
    int done = 0;
    MPI_Status statuses[3];
    post("wait", 1);
    MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
    post("waitall", MANY);
    MPI_Waitall(MANY + 1, requests, MPI_STATUSES_IGNORE);
    post("waitany", 2);
    MPI_Waitany(3, requests, which, MPI_STATUS_IGNORE);
    MPI_Waitany(3, requests, which, statuses);
    for (post("waitsome", 2), done = 0; done != MPI_UNDEFINED;) {
        MPI_Waitsome(3, requests, &done, which, statuses);
    }
    for (post("test", 1), flag = 0; !flag;) {
        MPI_Test(&requests[1], &flag, MPI_STATUS_IGNORE);
    }
    for (post("testall", 2), flag = 0; !flag;) {
        MPI_Testall(3, requests, &flag, MPI_STATUSES_IGNORE);
    }
    for (post("testany", 2), flag = 0; !flag || which[0] != MPI_UNDEFINED;) {
        MPI_Testany(3, requests, which, &flag, MPI_STATUS_IGNORE);
    }
    for (post("testsome", 2), done = 0; done != MPI_UNDEFINED;) {
        MPI_Testsome(3, requests, &done, which, MPI_STATUSES_IGNORE);
    }
}

/* Each communicator is freed before the next is made, which may then have its handle. */
static void persistent(int order)
{
    TICKTREE_SCOPE("persistent");
    MPI_Comm comm;
    int own = 0;
    MPI_Comm_split(WORLD, 0, order * rank, &comm);
    MPI_Comm_rank(comm, &own);
    MPI_Recv_init(in, ROOM, MPI_CHAR, MPI_ANY_SOURCE, 0, comm, &requests[0]);
    MPI_Send_init(out, 1024, MPI_CHAR, (own + 1) % RANKS, 0, comm, &requests[1]);
    for (int round = 0; round < 2; round++) {
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
    MPI_Comm_free(&comm);
}

/* Rank 0 sends to rank 2, which is rank 0 of the other side. */
static void between_groups(void)
{
    TICKTREE_SCOPE("inter");
    MPI_Comm side;
    MPI_Comm inter;
    MPI_Comm_split(WORLD, rank == 2, 0, &side);
    MPI_Intercomm_create(side, 0, WORLD, rank == 2 ? 0 : 2, 0, &inter);
    if (rank == 0) {
        MPI_Send(out, 4095, MPI_CHAR, 0, 0, inter);
    } else if (rank == 2) {
        MPI_Recv(in, ROOM, MPI_CHAR, 0, 0, inter, MPI_STATUS_IGNORE);
    }
    MPI_Comm_free(&inter);
    MPI_Comm_free(&side);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

__attribute__((noinline)) static void ends_in_a_call(void)
{
    MPI_Barrier(WORLD);
}

__attribute__((noinline)) static void meet_twice(void)
{
    ticktree_start("meet");
    MPI_Bcast(out, 1, MPI_CHAR, 0, WORLD);
    MPI_Bcast(out, 1, MPI_CHAR, 1, WORLD);
    ends_in_a_call();
    ticktree_stop("meet");
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    left = (rank + RANKS - 1) % RANKS;
    right = (rank + 1) % RANKS;
    MPI_Sendrecv(out, 99, MPI_CHAR, right, 0, in, 99, MPI_CHAR, left, 0, WORLD, MPI_STATUS_IGNORE);
    ticktree_reset();
    MPI_Pcontrol(0);
    MPI_Sendrecv(out, 99, MPI_CHAR, right, 0, in, 99, MPI_CHAR, left, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Pcontrol(1);

    blocking();
    nonblocking();
    persistent(1);
    persistent(-1);
    between_groups();
    meet_twice();
    int64_t calls = 0;
    ticktree_query("MPI_Bcast", &calls, NULL);
    printf("%d broadcasts\n", (int)calls);
    MPI_Finalize();
    return 0;
}
