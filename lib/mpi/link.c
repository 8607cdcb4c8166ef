/* Meeting MPI: the rank, and the hook in MPI_Finalize. */
#include "mpi/communicator.h"
#include "mpi/errors.h"

static void (*before_finalize)(void);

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

static bool is_finalized(void)
{
    int finalized = 0;
    PMPI_Finalized(&finalized);
    return finalized;
}

bool tt_mpi_is_running(void)
{
    return tt_mpi_was_started() && !is_finalized();
}

char *tt_mpi_library_version(tt_arena *arena)
{
    char *text = TT_NEW(arena, char, MPI_MAX_LIBRARY_VERSION_STRING + 1);
    PMPI_Get_library_version(text, &(int){0});
    return text;
}

/* Open MPI's. It reads a setting, and calls sigaction. */
__attribute__((weak)) int opal_util_register_stackhandlers(void);

void tt_mpi_offer_backtrace(void)
{
    if (opal_util_register_stackhandlers && tt_mpi_is_running()) {
        opal_util_register_stackhandlers();
    }
}

static int at_mpi_finalize(MPI_Comm self, int key, void *value, void *context)
{
    (void)self;
    (void)key;
    (void)value;
    (void)context;
    before_finalize();
    tt_mpi_drop_group();
    return MPI_SUCCESS;
}

bool tt_mpi_attach(tt_mpi_hooks hooks, tt_world *world)
{
    tt_mpi_set_error_hook(hooks.before_fatal_error);
    if (!tt_mpi_was_started()) {
        return false;
    }
    if (is_finalized() || before_finalize) {
        return true;
    }
    int is_main_thread = 0;
    if (PMPI_Is_thread_main(&is_main_thread) != MPI_SUCCESS || !is_main_thread) {
        return false;
    }
    PMPI_Comm_rank(MPI_COMM_WORLD, &world->rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &world->ranks);
    tt_mpi_watch_errors_of(MPI_COMM_WORLD);
    tt_mpi_watch_errors_of(MPI_COMM_SELF);

    /* MPI_Finalize deletes the attributes of MPI_COMM_SELF first, while MPI still works. */
    before_finalize = hooks.before_finalize;
    int key = MPI_KEYVAL_INVALID;
    if (PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, at_mpi_finalize, &key, NULL) == MPI_SUCCESS) {
        PMPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
        PMPI_Comm_free_keyval(&key);
    }
    return true;
}
