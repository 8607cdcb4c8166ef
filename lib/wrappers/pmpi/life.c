#include "wrappers/pmpi/life.h"

#include "base/message.h"
#include "base/options.h"
#include "launch/state.h"
#include "record/call_samples.h"
#include "runtime/runtime.h"
#include "wrappers/pmpi/collective_keys.h"
#include "wrappers/pmpi/sites.h"

#include <ticktree/ticktree.h>

#include <errno.h>
#include <link.h>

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

typedef struct {
    const char *paths[2];
    int count;
} mpi_libraries;

static int note_mpi_library(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    mpi_libraries *found = context;
    if (tt_is_mpi_library(object->dlpi_name)) {
        found->paths[found->count++] = object->dlpi_name;
    }
    return found->count == TT_COUNT_OF(found->paths);
}

/* Every rank speaks, since the first to crash takes the others with it. */
void tt_check_for_another_mpi(void)
{
    mpi_libraries found = {0};
    if (dl_iterate_phdr(note_mpi_library, &found)) {
        tt_say("two MPI libraries are loaded, %s and %s, so the program is likely to crash: ticktree-pmpi "
               "needs the "
               "MPI that it was built with. Build ticktree with the program's, or use ticktree run --no-mpi",
               found.paths[0], found.paths[1]);
    }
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
