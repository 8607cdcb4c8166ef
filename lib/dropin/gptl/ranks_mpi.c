/* GPTL's calls that take a communicator. The summary goes through PMPI, so that wrappers do not time it. */
#include "dropin/gptl/state.h"
#include "dropin/gptl/summary.h"
#include "mpi/reduce.h"

#include <ticktree/gptl/gptlmpi.h>
#include <ticktree/ticktree_mpi.h>

#include <errno.h>

bool tt_gptl_mpi_is_running(void)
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
    if (rank == TT_NONE && tt_gptl_mpi_is_running()) {
        PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
        TT_SET(known, rank);
    }
    return rank;
}

static bool require_communicator(const char *caller, MPI_Comm comm)
{
    if (!tt_gptl_mpi_is_running() || comm == MPI_COMM_NULL) {
        tt_gptl_fail("%s: it needs MPI running, and a communicator", caller);
        return false;
    }
    return true;
}

enum {
    NOT_WHOLE = -1, /* the outcomes that are no errno value */
    NOT_READY = -2
};

typedef struct {
    tt_gptl_summary summary;
    const char *path;
} request;

static tt_verdict write_summary(void *context)
{
    const request *asked = context;
    const tt_gptl_summary *summary = &asked->summary;
    if (!summary->merge || summary->merge->run.work.count != summary->ranks) {
        return (tt_verdict){.status = NOT_WHOLE};
    }
    if (!asked->path || tt_gptl_is(TT_GPTL_UNINITIALISED)) {
        return (tt_verdict){.status = NOT_READY};
    }
    return (tt_verdict){.status = tt_gptl_deliver(asked->path, tt_gptl_summary_write, summary)};
}

/* ticktree_init_mpi is collective only for ranks that have no communicator yet, so all must be such. */
static void offer(MPI_Comm comm)
{
    static int was_offered;
    int anywhere = 1;
    PMPI_Allreduce(&was_offered, &anywhere, 1, MPI_INT, MPI_MAX, comm);
    if (!anywhere) {
        was_offered = 1;
        ticktree_init_mpi(comm);
    }
}

/* Fills in what the ranks must agree on. */
static bool agree(MPI_Comm comm, tt_gptl_summary *summary)
{
    struct {
        int threads;
        int errors;
    } own = {tt_gptl_thread_count(), tt_gptl_error_count()}, most;
    if (PMPI_Allreduce(&own, &most, sizeof own / sizeof(int), MPI_INT, MPI_MAX, comm) != MPI_SUCCESS) {
        return false;
    }
    offer(comm);
    *summary =
        (tt_gptl_summary){*tt_gptl_events(), .most_threads = most.threads, .has_errors = most.errors > 0};
    PMPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    PMPI_Comm_rank(comm, &summary->rank);
    PMPI_Comm_size(comm, &summary->ranks);
    return PMPI_Bcast(&summary->events, sizeof summary->events, MPI_BYTE, 0, comm) == MPI_SUCCESS;
}

/* Returns rank 0's outcome on every rank. */
static int reduce_and_write(MPI_Comm comm, const char *path)
{
    request asked = {.path = path};
    if (!agree(comm, &asked.summary)) {
        return NOT_WHOLE;
    }
    tt_arena arena = {0};
    tt_arena_run(&arena, tt_gptl_summary_fill, &asked.summary);
    tt_reduction reduction = {
        .arena = &arena, .merge = &asked.summary.merge, .conclude = write_summary, .context = &asked};
    tt_verdict verdict;
    bool has_verdict = tt_reduce_once(comm, &reduction, &verdict);
    tt_arena_free(&arena);
    return has_verdict ? verdict.status : NOT_WHOLE;
}

/* A rank that is not initialised takes part too, so that the others do not wait for ever. */
int GPTLpr_summary_file(MPI_Comm comm, const char *path)
{
    comm = comm ? comm : MPI_COMM_WORLD; /* as the fork's callers expect */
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
    return tt_gptl_mpi_is_running() ? PMPI_Comm_f2c(comm) : MPI_COMM_NULL;
}

int tt_gptl_summary_fortran(int comm, const char *path)
{
    return GPTLpr_summary_file(from_fortran(comm), path);
}

int tt_gptl_barrier_fortran(int comm, const char *name)
{
    return GPTLbarrier(from_fortran(comm), name);
}

void tt_gptl_offer_fortran(int comm)
{
    offer(from_fortran(comm));
}
