/* ticktree's private communicator. It is made only by blocking calls that all its ranks are known to make, so
 * nothing of ours is ever left pending on one of the program's. */
#include "mpi/communicator.h"

#include "mpi/errors.h"
#include "mpi/joined_write.h"
#include "mpi/reduce.h"

#include <ticktree/ticktree.h>

#ifdef MPI_SESSION_NULL /* Open MPI 5 has them, and still calls itself MPI 3.1 */
#define HAS_SESSIONS true
#else
#define HAS_SESSIONS false
#endif

static enum {
    NOT_TAKEN,
    IN_USE,
    BROKEN, /* after an error, when even freeing it might hang */
    DROPPED
} stage;
static MPI_Comm comm;
static int session_ranks;

/* Before MPI_Init, any other communicator can only come from a session. */
static bool can_use(bool is_predefined)
{
    return tt_mpi_was_started() ? tt_mpi_is_running() : HAS_SESSIONS && !is_predefined;
}

bool tt_mpi_can_convert(int given)
{
#ifdef OPEN_MPI
    return can_use(given <= 2); /* MPI_COMM_WORLD, MPI_COMM_SELF and MPI_COMM_NULL */
#else
    (void)given;
    return can_use(false);
#endif
}

bool tt_mpi_is_new_group(MPI_Comm given, int *status)
{
    int is_inter = 0;
    if (!can_use(given == MPI_COMM_WORLD || given == MPI_COMM_SELF || given == MPI_COMM_NULL)) {
        *status = TICKTREE_ERROR_STATE;
    } else if (given == MPI_COMM_NULL || PMPI_Comm_test_inter(given, &is_inter) != MPI_SUCCESS || is_inter) {
        *status = TICKTREE_ERROR_ARGUMENT;
    } else if (stage == IN_USE || stage == BROKEN) {
        int likeness = MPI_UNEQUAL;
        PMPI_Comm_compare(given, comm, &likeness);
        *status = likeness == MPI_UNEQUAL ? TICKTREE_ERROR_STATE : TICKTREE_OK;
    } else if (session_ranks > 0) {
        int ranks = 0;
        PMPI_Comm_size(given, &ranks);
        *status = ranks == session_ranks ? TICKTREE_OK : TICKTREE_ERROR_STATE;
    } else {
        return true;
    }
    return false;
}

static bool duplicate(MPI_Comm given)
{
    if (PMPI_Comm_dup(given, &comm) != MPI_SUCCESS) {
        stage = DROPPED;
        return false;
    }
    PMPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    stage = IN_USE;
    return true;
}

void tt_mpi_drop_group(void)
{
    if (stage == IN_USE) {
        PMPI_Comm_free(&comm);
    }
    stage = DROPPED;
}

tt_group tt_mpi_take_group(MPI_Comm given, bool is_willing)
{
    tt_group group = {.status = TICKTREE_ERROR_MPI};
    int all_are_willing = is_willing;
    if (duplicate(given) &&
        PMPI_Allreduce(MPI_IN_PLACE, &all_are_willing, 1, MPI_INT, MPI_MIN, comm) == MPI_SUCCESS) {
        group.status = TICKTREE_OK;
    }
    if (group.status == TICKTREE_OK && all_are_willing) {
        PMPI_Comm_rank(comm, &group.rank);
        PMPI_Comm_size(comm, &group.ranks);
    } else {
        tt_mpi_drop_group();
    }
    return group;
}

/* A session cannot end while it has a communicator, and gives no notice of its end. So the duplicate goes
 * now, and the ranks' files are merged. */
void tt_mpi_finish_taking(MPI_Comm given)
{
    tt_mpi_watch_errors_of(given);
    if (!tt_mpi_was_started()) {
        PMPI_Comm_size(comm, &session_ranks);
        tt_mpi_drop_group();
    }
}

bool tt_mpi_has_group(void)
{
    return stage == IN_USE;
}

bool tt_mpi_can_take_world(void)
{
    return stage == NOT_TAKEN && tt_mpi_is_running();
}

void tt_mpi_take_world(bool all_are_here)
{
    if (all_are_here) {
        duplicate(MPI_COMM_WORLD);
    } else {
        stage = DROPPED;
    }
}

static bool succeeded(bool success)
{
    stage = success ? stage : BROKEN;
    return success;
}

bool tt_mpi_broadcast(void *bytes, size_t size)
{
    return succeeded(PMPI_Bcast(bytes, (int)size, MPI_BYTE, 0, comm) == MPI_SUCCESS);
}

bool tt_mpi_reduce(const tt_reduction *reduction, tt_verdict *verdict)
{
    return succeeded(tt_reduce_over(comm, reduction, verdict));
}

bool tt_mpi_write_joined(const tt_joining *joining, int *error)
{
    return succeeded(tt_write_joined_over(comm, joining, error));
}
