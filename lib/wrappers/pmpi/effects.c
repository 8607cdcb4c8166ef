#include "wrappers/pmpi/effects.h"

#include "base/lock.h"
#include "wrappers/pmpi/number_map.h"

TT_THREAD_LOCAL struct tt_posts tt_posts;

/* What a persistent request does, beside its bytes. */
enum {
    NO_MESSAGE = 0,
    RECEIVES = 1,
    SENDS_TO_BIN_ZERO = 3 /* leaves room for TT_NONE */
};

static tt_lock lock;
static tt_number_map bytes_by_request;
static tt_number_map role_by_request;

static void remember(tt_array request, int64_t bytes, int64_t role)
{
    uintptr_t handle = (uintptr_t)tt_request_at(request, 0);
    tt_lock_take(&lock);
    tt_number_map_set(&bytes_by_request, handle, bytes);
    tt_number_map_set(&role_by_request, handle, role);
    tt_lock_release(&lock);
}

tt_effect tt_persistent_made(tt_array request, int64_t bytes, uint64_t key)
{
    remember(request, bytes, NO_MESSAGE);
    return tt_met_at(key, 0);
}

tt_effect tt_persistent_send_made(tt_array request, MPI_Comm comm, int dest, int64_t bytes)
{
    bool is_counted = dest != MPI_PROC_NULL && TT_PEEK(tt_sites_are_on);
    remember(request, bytes, is_counted ? SENDS_TO_BIN_ZERO + tt_bin_of_destination(comm, dest) : NO_MESSAGE);
    return tt_moved(0);
}

tt_effect tt_persistent_receive_made(tt_array request, int64_t room)
{
    remember(request, room, RECEIVES);
    return tt_moved(0);
}

int64_t tt_persistent_started(tt_node *node, int count, tt_array requests)
{
    int64_t total = 0;
    tt_lock_take(&lock);
    for (int i = 0; i < count; i++) {
        MPI_Request request = tt_request_at(requests, i);
        int64_t bytes = tt_number_map_get(&bytes_by_request, (uintptr_t)request);
        int64_t role = node ? tt_number_map_get(&role_by_request, (uintptr_t)request) : NO_MESSAGE;
        if (role == RECEIVES) {
            tt_receive_was_posted(request, node, bytes);
        } else if (role != NO_MESSAGE) {
            tt_count_message(role - SENDS_TO_BIN_ZERO, bytes);
        }
        total += bytes;
    }
    tt_lock_release(&lock);
    return total;
}

void tt_request_forget(tt_array request)
{
    if (request.items) {
        remember(request, 0, NO_MESSAGE);
        tt_receive_forget(tt_request_at(request, 0));
    }
}
