#include "wrappers/pmpi/effects.h"

#include "base/lock.h"
#include "runtime/runtime.h"
#include "wrappers/pmpi/number_map.h"

#include <errno.h>

TT_THREAD_LOCAL struct tt_caller tt_caller;
bool tt_wrappers_are_off;

static bool has_seen_init;
static tt_lock lock;
static tt_number_map bytes_by_request;

static uint64_t request_key(tt_array requests, int index)
{
    return (uintptr_t)tt_request_at(requests, index);
}

tt_effect tt_persistent_made(tt_array request, int64_t bytes)
{
    uint64_t key = request_key(request, 0);
    tt_lock_take(&lock);
    tt_number_map_set(&bytes_by_request, key, bytes);
    tt_lock_release(&lock);
    return tt_moved(0);
}

int64_t tt_persistent_bytes(int count, tt_array requests)
{
    int64_t bytes = 0;
    tt_lock_take(&lock);
    for (int i = 0; i < count; i++) {
        bytes += tt_number_map_get(&bytes_by_request, request_key(requests, i));
    }
    tt_lock_release(&lock);
    return bytes;
}

void tt_persistent_forget(tt_array request)
{
    if (request.items) {
        tt_persistent_made(request, 0);
    }
}

void tt_after_init(int result)
{
    if (result != MPI_SUCCESS || has_seen_init) {
        return;
    }
    has_seen_init = true;
    int saved_errno = errno;
    tt_wrappers_are_off = !tt_ensure_started();
    if (!tt_wrappers_are_off) {
        tt_mpi_calls_are_wrapped();
        tt_name_first_communicators();
        tt_mpi_has_started();
    }
    errno = saved_errno;
}

/* Behind the MPI library in the link order, no wrapper is ever called. MPI may be asked this at any time. */
__attribute__((destructor)) static void check_link_order(void)
{
    int is_initialized = 0;
    if (!has_seen_init && PMPI_Initialized(&is_initialized) == MPI_SUCCESS && is_initialized) {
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
