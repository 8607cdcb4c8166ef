#include "wrappers/pmpi/life.h"

#include "base/options.h"
#include "record/call_samples.h"
#include "runtime/runtime.h"
#include "wrappers/pmpi/collective_keys.h"
#include "wrappers/pmpi/sites.h"

#include <ticktree/ticktree.h>

#include <errno.h>

TT_THREAD_LOCAL tt_caller_state tt_this_caller;

static _Atomic bool was_reached;

bool tt_admit_caller(void)
{
    int saved_errno = errno;
    TT_SET(was_reached, true);
    tt_this_caller = TT_CALLER_PASSES;
    if (tt_ensure_started()) {
        tt_mpi_calls_are_wrapped();
        TT_SET(tt_sites_are_on, tt_option_number(TT_OPTION_SITES));
        tt_name_first_communicators();
        tt_mpi_has_started();
        tt_this_caller = TT_CALLER_IS_TIMED;
    }
    errno = saved_errno;
    return tt_this_caller == TT_CALLER_IS_TIMED;
}

/* Behind the MPI library in the link order, no wrapper is ever called. MPI may be asked this at any time. */
__attribute__((destructor)) static void check_link_order(void)
{
    int is_initialized = 0;
    if (!TT_GET(was_reached) && PMPI_Initialized(&is_initialized) == MPI_SUCCESS && is_initialized) {
        tt_wrappers_were_bypassed();
    }
}

void tt_before_abort(void)
{
    static TT_THREAD_LOCAL bool done;
    if (!done) {
        done = true;
        tt_write_before_abort();
    }
}

void tt_control_profiling(int level)
{
    if (level < 0 || !tt_caller_is_timed()) {
        return;
    }
    if (level == 0) {
        ticktree_disable();
    } else {
        ticktree_enable();
    }
}
