/* GPTL's calls that take a communicator. The summary goes through PMPI, so that wrappers do not time it. */
#include "dropin/gptl/state.h"
#include "dropin/gptl/summary.h"

#include <gptlmpi.h>
#include <ticktree/ticktree_mpi.h>

#include <errno.h>

static bool mpi_is_running(void)
{
    int has_begun = 0;
    int has_ended = 0;
    PMPI_Initialized(&has_begun);
    PMPI_Finalized(&has_ended);
    return has_begun && !has_ended;
}

bool tt_gptl_has_mpi(void)
{
    return true;
}

int tt_gptl_world_rank(void)
{
    static _Atomic int known = TT_NONE;
    int rank = TT_PEEK(known);
    if (rank == TT_NONE && mpi_is_running()) {
        PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
        TT_SET(known, rank);
    }
    return rank;
}

static bool require_communicator(const char *caller, MPI_Comm comm)
{
    if (!mpi_is_running() || comm == MPI_COMM_NULL) {
        tt_gptl_fail("%s: it needs MPI running, and a communicator", caller);
        return false;
    }
    return true;
}

/* The ranks form a binomial tree, so none holds more than its own summary and one other. A rank that fails
 * goes on taking part, and passes on an empty message. */
typedef struct {
    MPI_Comm comm;
    int rank;
    int size;
    tt_arena arena;
    tt_gptl_summary summary;
    char *bytes; /* the message at hand */
    size_t byte_count;
    bool is_whole;
} reduction;

static void add_own(tt_arena *arena, void *context)
{
    reduction *job = context;
    tt_gptl_summary_add_own(arena, &job->summary, job->rank);
}

static void add_received(tt_arena *arena, void *context)
{
    reduction *job = context;
    tt_gptl_summary_add_packed(arena, &job->summary, job->bytes);
}

static void pack(tt_arena *arena, void *context)
{
    reduction *job = context;
    tt_out packed = tt_gptl_summary_pack(arena, &job->summary);
    job->bytes = packed.bytes;
    job->byte_count = packed.used;
}

static void attempt(reduction *job, void (*work)(tt_arena *, void *))
{
    job->is_whole = job->is_whole && tt_arena_run(&job->arena, work, job);
}

static void receive_from(reduction *job, int child)
{
    MPI_Status status;
    int count = 0;
    if (PMPI_Probe(child, 0, job->comm, &status) == MPI_SUCCESS) {
        PMPI_Get_count(&status, MPI_BYTE, &count);
    }
    job->bytes = count > 0 ? tt_pages_map((size_t)count) : NULL;
    int result = PMPI_Recv(job->bytes, job->bytes ? count : 0, MPI_BYTE, child, 0, job->comm, &status);
    job->is_whole &= job->bytes && result == MPI_SUCCESS;
    attempt(job, add_received);
    tt_pages_unmap(job->bytes, (size_t)count);
    job->bytes = NULL;
}

static void send_to(reduction *job, int parent)
{
    attempt(job, pack);
    int count = job->is_whole && job->byte_count <= INT_MAX ? (int)job->byte_count : 0;
    PMPI_Send(job->bytes, count, MPI_BYTE, parent, 0, job->comm);
}

static void reduce(reduction *job)
{
    attempt(job, add_own);
    for (int64_t distance = 1; distance < job->size; distance *= 2) {
        if (job->rank & distance) {
            send_to(job, job->rank - (int)distance);
            return;
        }
        if (job->rank + distance < job->size) {
            receive_from(job, job->rank + (int)distance);
        }
    }
}

/* ticktree_init_mpi is collective only for ranks that have no communicator yet, so all must be such. */
static void hand_over(MPI_Comm comm)
{
    static int was_handed;
    int any_was = 1;
    if (PMPI_Allreduce(&was_handed, &any_was, 1, MPI_INT, MPI_MAX, comm) == MPI_SUCCESS && !any_was) {
        was_handed = 1;
        ticktree_init_mpi(comm);
    }
}

enum {
    NOT_WHOLE = -1, /* the outcomes that are no errno value */
    NOT_READY = -2
};

/* Returns rank 0's outcome on every rank. */
static int reduce_and_write(MPI_Comm comm, const char *path)
{
    tt_gptl_event_list events = *tt_gptl_events();
    reduction job = {.comm = comm, .summary = {.events = &events}};
    PMPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    PMPI_Comm_rank(comm, &job.rank);
    PMPI_Comm_size(comm, &job.size);
    job.is_whole = PMPI_Bcast(&events, sizeof events, MPI_BYTE, 0, comm) == MPI_SUCCESS;
    reduce(&job);

    int outcome = job.is_whole ? 0 : NOT_WHOLE;
    if (job.rank == 0 && job.is_whole) {
        bool is_ready = path && !tt_gptl_is(TT_GPTL_UNINITIALISED);
        outcome = is_ready ? tt_gptl_deliver(path, tt_gptl_summary_write, &job.summary) : NOT_READY;
    }
    tt_arena_free(&job.arena);
    return PMPI_Bcast(&outcome, 1, MPI_INT, 0, comm) == MPI_SUCCESS ? outcome : NOT_WHOLE;
}

/* A rank that is not initialised takes part too, so that the others do not wait for ever. */
int GPTLpr_summary_file(MPI_Comm comm, const char *path)
{
    if (!require_communicator(__func__, comm)) {
        return -1;
    }
    int saved_errno = errno;
    int is_inter = 0;
    MPI_Comm private_comm = MPI_COMM_NULL;
    PMPI_Comm_test_inter(comm, &is_inter);
    if (is_inter || PMPI_Comm_dup(comm, &private_comm) != MPI_SUCCESS) {
        return tt_gptl_fail("GPTLpr_summary_file: it needs an intracommunicator that can be duplicated");
    }
    hand_over(private_comm);
    int outcome = reduce_and_write(private_comm, path);
    PMPI_Comm_free(&private_comm);
    errno = saved_errno;

    if (!tt_gptl_require_initialised(__func__) || !tt_gptl_require_arguments(__func__, path)) {
        return -1;
    }
    if (outcome == NOT_READY) {
        return tt_gptl_fail("GPTLpr_summary_file: the call failed on rank 0");
    }
    if (outcome == NOT_WHOLE) {
        return tt_gptl_fail("GPTLpr_summary_file: a rank ran out of memory, or an MPI call failed");
    }
    return tt_gptl_check_delivery(__func__, path, outcome);
}

int GPTLpr_summary(MPI_Comm comm)
{
    return GPTLpr_summary_file(comm, "timing.summary");
}

int GPTLbarrier(MPI_Comm comm, const char *name)
{
    if (!require_communicator(__func__, comm)) {
        return -1;
    }
    bool is_timed = GPTLstart(name) == 0;
    int result = MPI_Barrier(comm);
    if (!is_timed || GPTLstop(name) != 0) {
        return -1;
    }
    return result == MPI_SUCCESS ? 0 : tt_gptl_fail("GPTLbarrier: MPI_Barrier returned %d", result);
}

/* A handle can be converted only while MPI runs. */
static MPI_Comm from_fortran(int comm)
{
    return mpi_is_running() ? PMPI_Comm_f2c(comm) : MPI_COMM_NULL;
}

int tt_gptl_summary_fortran(int comm, const char *path)
{
    return GPTLpr_summary_file(from_fortran(comm), path);
}

int tt_gptl_barrier_fortran(int comm, const char *name)
{
    return GPTLbarrier(from_fortran(comm), name);
}
