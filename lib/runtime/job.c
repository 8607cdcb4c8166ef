#include "runtime/job.h"

#include "base/lock.h"
#include "base/options.h"
#include "mpi/link.h"
#include "record/detours.h"
#include "runtime/description.h"
#include "runtime/finish.h"
#include "runtime/identity.h"
#include "runtime/life.h"

#include <ticktree/ticktree.h>

enum {
    /* The first calls all take the general path, to see MPI start. Later only new call paths do. */
    CALLS_THAT_AWAIT_MPI = 4096
};

static void at_mpi_finalize(void)
{
    if (tt_runtime_is_on()) {
        tt_finish(TT_AT_MPI_FINALIZE);
    }
}

bool tt_job_attach(void)
{
    tt_mpi_hooks hooks = {at_mpi_finalize,
                          tt_option_number(TT_OPTION_SIGNALS) ? tt_write_before_abort : NULL};
    tt_world world = {0};
    bool is_done = tt_mpi_attach(hooks, &world);
    if (world.ranks > 0) {
        tt_describe_mpi();
        tt_identity_join_world(world.rank, world.ranks);
    }
    return is_done;
}

void tt_runtime_poll(void)
{
    static tt_lock polling;
    static _Atomic bool has_met_mpi;
    static int64_t polls;
    if (atomic_load(&has_met_mpi) || !tt_lock_try(&polling, 0)) {
        return;
    }
    bool attached = tt_job_attach();
    if (attached || ++polls == CALLS_THAT_AWAIT_MPI) {
        tt_set_detour(TT_DETOUR_AWAITS_MPI, false);
    }
    atomic_store(&has_met_mpi, attached);
    tt_lock_release(&polling);
}

int tt_job_join_group(int64_t rank, int64_t ranks)
{
    tt_runtime_poll();
    tt_group_name name = tt_identity_name_group(ranks);
    if (!tt_mpi_broadcast(&name, sizeof name)) {
        return TICKTREE_ERROR_MPI;
    }
    tt_identity_join_group(rank, ranks, &name);
    return TICKTREE_OK;
}
