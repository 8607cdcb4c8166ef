/* Makes each kind of MPI call on three ranks, in regions that test_wrappers.py knows the bytes of.
 * Arguments that MPI ignores are given values that would fail or count wrongly if they were read. */
#include <ticktree/ticktree.h>

#include <mpi.h>
#include <stdio.h>

/* GCC takes MPICH's MPI_STATUSES_IGNORE for an array that is too small. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif

#define WORLD MPI_COMM_WORLD
#define IGNORED 99, MPI_DATATYPE_NULL
#define EXPECT(condition) expect(condition, #condition)

enum {
    RANKS = 3,
    PERSISTENT_REQUESTS = 200
};

static int rank;
static int left;
static int right;
static int out[64];
static int in[64];
static const int counts[RANKS] = {1, 2, 3};
static const int offsets[RANKS] = {0, 8, 16};

static void expect(int holds, const char *condition)
{
    if (!holds) {
        fprintf(stderr, "rank %d: not so: %s\n", rank, condition);
        MPI_Abort(WORLD, 1);
    }
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows few of these calls */
static void point_to_point(void)
{
    TICKTREE_SCOPE("messages");
    MPI_Request requests[2];
    MPI_Status status;
    MPI_Sendrecv(out, 2, MPI_INT, right, 7, in, 2, MPI_INT, left, 7, WORLD, &status);
    EXPECT(in[0] == left && status.MPI_SOURCE == left && status.MPI_TAG == 7);
    MPI_Irecv(in, 3, MPI_INT, left, 0, WORLD, &requests[0]);
    MPI_Issend(out, 3, MPI_INT, right, 0, WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);

    MPI_Message message;
    MPI_Isend(out, 5, MPI_INT, right, 0, WORLD, &requests[0]);
    MPI_Probe(left, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Mprobe(left, 0, WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in, 5, MPI_INT, &message, MPI_STATUS_IGNORE);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
}

static void with_nobody(void)
{
    TICKTREE_SCOPE("nobody");
    MPI_Message message;
    MPI_Send(out, 4, MPI_INT, MPI_PROC_NULL, 0, WORLD);
    MPI_Recv(in, 4, MPI_INT, MPI_PROC_NULL, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv_replace(in, 4, MPI_INT, rank == 0 ? 1 : MPI_PROC_NULL, 0, rank == 1 ? 0 : MPI_PROC_NULL, 0,
                         WORLD, MPI_STATUS_IGNORE);
    MPI_Mprobe(MPI_PROC_NULL, 0, WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in, 4, MPI_INT, &message, MPI_STATUS_IGNORE);
}

static void persistent(void)
{
    TICKTREE_SCOPE("persistent");
    static int received[PERSISTENT_REQUESTS][2];
    MPI_Request requests[PERSISTENT_REQUESTS];
    for (int count = 1; count <= 2; count++) { /* the second round reuses the handles */
        for (int i = 0; i < PERSISTENT_REQUESTS; i += 2) {
            MPI_Recv_init(received[i], count, MPI_INT, left, i, WORLD, &requests[i]);
            MPI_Send_init(out, count, MPI_INT, right, i, WORLD, &requests[i + 1]);
        }
        MPI_Startall(PERSISTENT_REQUESTS, requests);
        MPI_Waitall(PERSISTENT_REQUESTS, requests, MPI_STATUSES_IGNORE);
        MPI_Start(&requests[0]);
        MPI_Start(&requests[1]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
        for (int i = 0; i < PERSISTENT_REQUESTS; i++) {
            MPI_Request_free(&requests[i]);
        }
    }
}

static void collectives(void)
{
    TICKTREE_SCOPE("collectives");
    const MPI_Datatype types[RANKS] = {MPI_INT, MPI_INT, MPI_INT};
    const int mine[RANKS] = {counts[rank], counts[rank], counts[rank]};
    const int byte_offsets[RANKS] = {0, 32, 64};
    MPI_Datatype at_root = rank == 1 ? MPI_INT : MPI_DATATYPE_NULL;
    MPI_Barrier(WORLD);
    MPI_Bcast(in, 2, MPI_INT, 1, WORLD);
    MPI_Reduce(out, in, 2, MPI_INT, MPI_SUM, 1, WORLD);
    MPI_Allreduce(out, in, 2, MPI_INT, MPI_SUM, WORLD);
    EXPECT(in[0] == 0 + 1 + 2);
    MPI_Gather(out, 2, MPI_INT, in, 2, at_root, 1, WORLD);
    MPI_Gatherv(out, counts[rank], MPI_INT, in, rank == 1 ? counts : NULL, offsets, at_root, 1, WORLD);
    MPI_Scatter(out, 2, at_root, in, 2, MPI_INT, 1, WORLD);
    MPI_Scatterv(out, rank == 1 ? counts : NULL, offsets, at_root, in, counts[rank], MPI_INT, 1, WORLD);
    MPI_Allgatherv(out, counts[rank], MPI_INT, in, counts, offsets, MPI_INT, WORLD);
    MPI_Alltoallv(out, counts, offsets, MPI_INT, in, mine, offsets, MPI_INT, WORLD);
    MPI_Alltoallw(out, counts, byte_offsets, types, in, mine, byte_offsets, types, WORLD);
    MPI_Reduce_scatter(out, in, counts, MPI_INT, MPI_SUM, WORLD);
    MPI_Reduce_scatter_block(out, in, 2, MPI_INT, MPI_SUM, WORLD);
    MPI_Scan(out, in, 2, MPI_INT, MPI_SUM, WORLD);
    MPI_Exscan(out, in, 2, MPI_INT, MPI_SUM, WORLD);
    MPI_Request request;
    MPI_Iallgather(out, 2, MPI_INT, in, 2, MPI_INT, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void in_place(void)
{
    TICKTREE_SCOPE("in place");
    in[0] = rank;
    MPI_Allreduce(MPI_IN_PLACE, in, 2, MPI_INT, MPI_SUM, WORLD);
    EXPECT(in[0] == 0 + 1 + 2);
    if (rank == 1) {
        MPI_Gather(MPI_IN_PLACE, IGNORED, in, 2, MPI_INT, 1, WORLD);
        MPI_Scatterv(out, counts, offsets, MPI_INT, MPI_IN_PLACE, IGNORED, 1, WORLD);
    } else {
        MPI_Gather(out, 2, MPI_INT, NULL, IGNORED, 1, WORLD);
        MPI_Scatterv(NULL, NULL, NULL, MPI_DATATYPE_NULL, in, counts[rank], MPI_INT, 1, WORLD);
    }
    MPI_Allgatherv(MPI_IN_PLACE, IGNORED, in, counts, offsets, MPI_INT, WORLD);
    MPI_Alltoall(MPI_IN_PLACE, IGNORED, in, 2, MPI_INT, WORLD);
}

/* Ranks 0 and 1 face rank 2, and rank 0 is the root. */
static void between_groups(void)
{
    TICKTREE_SCOPE("inter");
    MPI_Comm side;
    MPI_Comm inter;
    MPI_Comm_split(WORLD, rank == 2, 0, &side);
    MPI_Intercomm_create(side, 0, WORLD, rank == 2 ? 0 : 2, 0, &inter);
    int root = (const int[]){MPI_ROOT, MPI_PROC_NULL, 0}[rank];
    MPI_Bcast(in, 2, MPI_INT, root, inter);
    MPI_Reduce(out, in, 2, MPI_INT, MPI_SUM, root, inter);
    MPI_Gather(out, rank == 2 ? 2 : 99, MPI_INT, in, rank == 0 ? 2 : 99, MPI_INT, root, inter);
    MPI_Allgather(out, 2, MPI_INT, in, 2, MPI_INT, inter);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&side);
}

static void neighbors(void)
{
    TICKTREE_SCOPE("neighbors");
    MPI_Comm line;
    MPI_Comm ring;
    MPI_Comm star;
    const int weight = 1;
    MPI_Cart_create(WORLD, 1, (const int[]){RANKS}, (const int[]){0}, 0, &line);
    MPI_Dist_graph_create_adjacent(WORLD, 1, &left, &weight, 1, &right, &weight, MPI_INFO_NULL, 0, &ring);
    MPI_Graph_create(WORLD, RANKS, (const int[]){2, 3, 4}, (const int[]){1, 2, 0, 0}, 0, &star);
    MPI_Neighbor_alltoall(out, 2, MPI_INT, in, 2, MPI_INT, line);
    MPI_Neighbor_alltoallv(out, &counts[rank], offsets, MPI_INT, in, &counts[left], offsets, MPI_INT, ring);
    MPI_Neighbor_allgather(out, 1, MPI_INT, in, 1, MPI_INT, star);
    MPI_Comm_free(&line);
    MPI_Comm_free(&ring);
    MPI_Comm_free(&star);
}

static void one_sided(void)
{
    TICKTREE_SCOPE("window");
    MPI_Win window;
    int *exposed = NULL;
    MPI_Win_allocate(sizeof in, sizeof(int), MPI_INFO_NULL, WORLD, &exposed, &window);
    MPI_Win_fence(0, window);
    MPI_Put(out, 3, MPI_INT, right, 0, 3, MPI_INT, window);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    MPI_Win_lock(MPI_LOCK_SHARED, right, 0, window);
    MPI_Fetch_and_op(NULL, in, MPI_INT, right, 0, MPI_NO_OP, window);
    MPI_Win_unlock(right, window);
    EXPECT(in[0] == rank);
    MPI_Win_free(&window);
}

static void files(void)
{
    TICKTREE_SCOPE("file");
    MPI_File file;
    MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
    MPI_File_write_at_all(file, offsets[rank], out, 4, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_read_at(file, offsets[rank], in, 1, MPI_INT, MPI_STATUS_IGNORE);
    EXPECT(in[0] == rank);
    MPI_File_close(&file);
}

static void paused(void)
{
    TICKTREE_SCOPE("paused");
    MPI_Pcontrol(0);
    MPI_Barrier(WORLD);
    MPI_Pcontrol(-1, "another tool's region");
    MPI_Barrier(WORLD);
    MPI_Pcontrol(2);
    MPI_Bcast(in, 1, MPI_INT, 0, WORLD);
}

/* The world's errors stay fatal, so a wrapper that asked for the size of the bad type would end the run. */
static void failing(void)
{
    TICKTREE_SCOPE("failing");
    MPI_Comm lenient;
    MPI_Comm_dup(WORLD, &lenient);
    MPI_Comm_set_errhandler(lenient, MPI_ERRORS_RETURN);
    int class = 0;
    MPI_Error_class(MPI_Send(out, 1, MPI_DATATYPE_NULL, right, 0, lenient), &class);
    EXPECT(class == MPI_ERR_TYPE);
    MPI_Error_class(MPI_Bcast(out, 1, MPI_INT, RANKS, lenient), &class);
    EXPECT(class == MPI_ERR_ROOT);
    MPI_Comm_free(&lenient);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

int main(int argc, char **argv)
{
    ticktree_start("start-up");
    MPI_Init(&argc, &argv);
    ticktree_stop("start-up");
    MPI_Comm_rank(WORLD, &rank);
    left = (rank + RANKS - 1) % RANKS;
    right = (rank + 1) % RANKS;
    out[0] = rank;
    point_to_point();
    with_nobody();
    persistent();
    collectives();
    in_place();
    between_groups();
    neighbors();
    one_sided();
    files();
    paused();
    failing();
    MPI_Finalize();
    return 0;
}
