#include "wrappers/pmpi/effects.h"

#include "base/lock.h"
#include "wrappers/pmpi/number_map.h"

TT_THREAD_LOCAL struct tt_posts tt_posts;

static tt_lock lock;
static tt_number_map bytes_by_request;

static uint64_t request_key(tt_array requests, int index)
{
    return (uintptr_t)tt_request_at(requests, index);
}

tt_effect tt_persistent_made(tt_array request, int64_t bytes, uint64_t key)
{
    uint64_t handle = request_key(request, 0);
    tt_lock_take(&lock);
    tt_number_map_set(&bytes_by_request, handle, bytes);
    tt_lock_release(&lock);
    return tt_met_at(key, 0);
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
        tt_persistent_made(request, 0, TT_KEY_NONE);
    }
}
