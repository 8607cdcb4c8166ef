/* Meeting MPI: the rank, the communicator, and the hook in MPI_Finalize. */
#include "mpi/link.h"

#include "base/hash.h"
#include "base/options.h"
#include "mpi/reduce.h"
#include "runtime/finish.h"
#include "runtime/identity.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree_mpi.h>

#include <stdio.h>

/* With TICKTREE_COMM=world nothing guarantees that all ranks come, so every wait has a deadline, after which
 * the files are merged instead. That is as good for a small job, so only a large one waits long. */
enum {
    SMALL_JOB_RANKS = 256,
    SMALL_JOB_PATIENCE_MS = 3000,
    LARGE_JOB_PATIENCE_MS = 60000
};

static MPI_Comm comm;
static bool has_comm;
static bool has_given_up;
static int64_t patience_ms = TT_FOR_EVER;

bool tt_mpi_is_built_in(void)
{
    return true;
}

bool tt_mpi_was_started(void)
{
    int started = 0;
    PMPI_Initialized(&started);
    return started;
}

static bool is_running(void)
{
    int finalized = 0;
    PMPI_Finalized(&finalized);
    return tt_mpi_was_started() && !finalized;
}

static int at_mpi_finalize(MPI_Comm self, int key, void *value, void *context)
{
    (void)self;
    (void)key;
    (void)value;
    (void)context;
    if (tt_runtime_is_on()) {
        tt_finish(TT_AT_MPI_FINALIZE);
    }
    if (has_comm && !has_given_up) {
        PMPI_Comm_free(&comm);
    }
    has_given_up = true;
    return MPI_SUCCESS;
}

static void attach(void)
{
    static bool is_attached;
    if (is_attached) {
        return;
    }
    is_attached = true;
    int rank = 0;
    int ranks = 1;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &ranks);
    tt_identity_join_world(rank, ranks);

    /* MPI_Finalize deletes the attributes of MPI_COMM_SELF first, while MPI still works. */
    int key = MPI_KEYVAL_INVALID;
    if (PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, at_mpi_finalize, &key, NULL) == MPI_SUCCESS) {
        PMPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
        PMPI_Comm_free_keyval(&key);
    }
}

bool tt_mpi_attach(void)
{
    if (!tt_mpi_was_started()) {
        return false;
    }
    int is_main_thread = 1;
    if (is_running() && PMPI_Is_thread_main(&is_main_thread) == MPI_SUCCESS && is_main_thread) {
        attach();
    }
    return is_main_thread;
}

bool tt_mpi_can_reduce(void)
{
    return !has_given_up && (has_comm || (tt_option_number(TT_OPTION_COMM) == TT_COMM_WORLD && is_running()));
}

static bool duplicate_world(void)
{
    static MPI_Request request; /* stays pending after a timeout: MPI allows no way to withdraw it */
    int64_t patience = tt_whoami()->ranks <= SMALL_JOB_RANKS ? SMALL_JOB_PATIENCE_MS : LARGE_JOB_PATIENCE_MS;
    has_comm = PMPI_Comm_idup(MPI_COMM_WORLD, &comm, &request) == MPI_SUCCESS && tt_await(&request, patience);
    if (has_comm) {
        PMPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
        patience_ms = 2 * patience;
    }
    return has_comm;
}

bool tt_mpi_reduce(const tt_reduction *reduction, tt_verdict *verdict)
{
    has_given_up = !(has_comm || duplicate_world()) || !tt_reduce_over(comm, patience_ms, reduction, verdict);
    return !has_given_up;
}

/* What rank 0 of a communicator decides for all of it. */
typedef struct {
    uint64_t run;
    char subfolder[96]; /* empty for the folder itself */
} charter;

static charter draw_up_charter(int ranks)
{
    const tt_identity *world = tt_whoami();
    charter terms = {.run = world->run};
    if (ranks != world->ranks) {
        terms.run = tt_hash_pair(world->run, (uint64_t)world->rank);
        if (!tt_claim_folder()) {
            (void)snprintf(terms.subfolder, sizeof terms.subfolder, "%s-%d", world->program,
                           (int)world->rank);
        }
    }
    return terms;
}

static int adopt_identity(void)
{
    int rank = 0;
    int ranks = 0;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &ranks);
    charter terms = rank == 0 ? draw_up_charter(ranks) : (charter){0};
    if (PMPI_Bcast(&terms, sizeof terms, MPI_BYTE, 0, comm) != MPI_SUCCESS) {
        has_given_up = true;
        return TICKTREE_ERROR_MPI;
    }
    tt_identity identity = *tt_whoami();
    identity.rank = rank;
    identity.ranks = ranks;
    identity.run = terms.run;
    identity.has_communicator = true;
    if (terms.subfolder[0]) {
        tt_move_to_subfolder(&identity, terms.subfolder);
    }
    tt_identity_set(&identity);
    return TICKTREE_OK;
}

int ticktree_init_mpi(MPI_Comm given)
{
    if (!is_running()) {
        return TICKTREE_ERROR_STATE;
    }
    int is_inter = 0;
    if (given == MPI_COMM_NULL || PMPI_Comm_test_inter(given, &is_inter) != MPI_SUCCESS || is_inter) {
        return TICKTREE_ERROR_ARGUMENT;
    }
    if (has_comm) {
        int likeness = MPI_UNEQUAL;
        PMPI_Comm_compare(given, comm, &likeness);
        return likeness == MPI_UNEQUAL ? TICKTREE_ERROR_STATE : TICKTREE_OK;
    }

    /* Even a rank that is switched off takes part here, so that ranks may differ in that without a hang. */
    int is_on = tt_ensure_started();
    int all_are_on = 0;
    if (PMPI_Comm_dup(given, &comm) != MPI_SUCCESS) {
        return TICKTREE_ERROR_MPI;
    }
    PMPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    if (is_on) {
        attach();
        tt_runtime_poll();
    }
    int error = PMPI_Allreduce(&is_on, &all_are_on, 1, MPI_INT, MPI_MIN, comm);
    has_comm = error == MPI_SUCCESS && all_are_on;
    if (!has_comm) {
        PMPI_Comm_free(&comm);
        has_given_up = true;
        return error == MPI_SUCCESS ? TICKTREE_OK : TICKTREE_ERROR_MPI;
    }
    return adopt_identity();
}

int tt_init_mpi_fortran(int given)
{
    return is_running() ? ticktree_init_mpi(PMPI_Comm_f2c((MPI_Fint)given)) : TICKTREE_ERROR_STATE;
}
