/* Posted receives are in one table, since any thread may complete one. A receive keeps the count of its room
 * if the table has no place for it, or if another thread completes it, which may not write its node. */
#include "wrappers/pmpi/receives.h"

#include "base/hash.h"
#include "profile/paths.h"

#include <errno.h>
#include <stdlib.h>

enum {
    BUCKET_BITS = 11,
    BUCKET_SLOTS = TT_CACHE_LINE / sizeof(uintptr_t),
    SLOTS = BUCKET_SLOTS << BUCKET_BITS,
    FREE = 0,
    WAS_NULL = TT_NONE - 1 /* in place of a slot */
};

static _Alignas(TT_CACHE_LINE) _Atomic uintptr_t handles[SLOTS];
static struct {
    _Atomic(const void *) thread;
    _Atomic(tt_extra *) extra;
    _Atomic int64_t room;
} posted[SLOTS];

static TT_THREAD_LOCAL char this_thread;

TT_INLINE int first_slot(MPI_Request request)
{
    return (int)((uintptr_t)request * TT_GOLDEN_RATIO >> (64 - BUCKET_BITS)) * BUCKET_SLOTS;
}

TT_INLINE int slot_of(MPI_Request request)
{
    int first = first_slot(request);
    for (int slot = first; slot < first + BUCKET_SLOTS; slot++) {
        if (TT_PEEK(handles[slot]) == (uintptr_t)request) {
            return request ? slot : TT_NONE;
        }
    }
    return TT_NONE;
}

static int claim_slot(MPI_Request request)
{
    int first = first_slot(request);
    for (int slot = first; slot < first + BUCKET_SLOTS; slot++) {
        uintptr_t found = TT_PEEK(handles[slot]);
        if (found == FREE && atomic_compare_exchange_strong(&handles[slot], &found, (uintptr_t)request)) {
            return slot;
        }
    }
    return TT_NONE;
}

void tt_receive_was_posted(MPI_Request request, tt_node *node, int64_t room)
{
    int slot = node && room > 0 && TT_PEEK(node->extra) ? claim_slot(request) : TT_NONE;
    if (slot != TT_NONE) {
        TT_SET(posted[slot].thread, &this_thread);
        TT_SET(posted[slot].extra, TT_PEEK(node->extra));
        TT_SET(posted[slot].room, room);
    }
}

void tt_receive_forget(MPI_Request request)
{
    int slot = slot_of(request);
    if (slot != TT_NONE) {
        TT_SET(handles[slot], FREE);
    }
}

int64_t tt_arrived_bytes(tt_array statuses, int index, int64_t room)
{
    if (room == 0) {
        return 0;
    }
    const void *given = (const char *)statuses.items + (size_t)index * sizeof(MPI_Status);
    MPI_Status converted;
    if (statuses.layout == TT_ITEMS_OF_FORTRAN) {
        /* MPICH knows its marks only after the first Fortran call, which may be this receive. */
        if (statuses.items == MPI_F_STATUS_IGNORE || statuses.items == MPI_F_STATUSES_IGNORE ||
            PMPI_Status_f2c(given, &converted) != MPI_SUCCESS) {
            return room;
        }
        given = &converted;
    }
    int few = MPI_UNDEFINED;
    PMPI_Get_count(given, MPI_BYTE, &few);
    MPI_Count bytes = few;
    if (TT_UNLIKELY(few == MPI_UNDEFINED)) {
        PMPI_Get_elements_x(given, MPI_BYTE, &bytes);
    }
    return bytes < 0 ? room : tt_min(bytes, room);
}

static TT_NOINLINE bool make_room(tt_watch *watch, int count)
{
    int saved_errno = errno;
    watch->heap = malloc((size_t)count * (sizeof(MPI_Status) + sizeof(int)));
    errno = saved_errno;
    if (watch->heap) {
        watch->slots = (int *)((MPI_Status *)watch->heap + count);
    }
    return watch->heap != NULL;
}

void *tt_watch_begin(tt_watch *watch, int count, tt_array requests, void *statuses, bool are_ignored)
{
    watch->count = 0;
    watch->heap = NULL;
    watch->slots = watch->few_slots;
    if (!requests.items || (TT_UNLIKELY(count > TT_FEW_REQUESTS) && !make_room(watch, count))) {
        return statuses;
    }
    for (int i = 0; i < count; i++) {
        MPI_Request request = tt_request_at(requests, i);
        watch->slots[i] = request == MPI_REQUEST_NULL ? WAS_NULL : slot_of(request);
        watch->count = watch->slots[i] < 0 ? watch->count : count;
    }
    if (watch->count > 0 && are_ignored) {
        statuses = watch->heap ? watch->heap : watch->few_statuses;
    }
    watch->requests = requests;
    watch->statuses = (tt_array){statuses, requests.layout};
    return statuses;
}

/* Fortran counts from 1, but MPICH 4.0's mpi_f08 from 0. That shows in that a request has ended which would
 * lie past all that are listed. */
static int first_index_of(const tt_watch *watch, int done, const int *which)
{
    if (watch->requests.layout != TT_ITEMS_OF_FORTRAN) {
        return 0;
    }
    int highest = 0;
    for (int i = 0; i < done; i++) {
        highest = (int)tt_max(highest, which[i]);
    }
    return highest >= watch->count || watch->slots[highest] == WAS_NULL ||
           tt_request_at(watch->requests, highest) != MPI_REQUEST_NULL;
}

int64_t tt_watch_arrivals(const tt_watch *watch, int done, const int *which)
{
    int first_index = which ? first_index_of(watch, done, which) : 0;
    int64_t empty = 0;
    for (int i = 0; i < done; i++) {
        int index = which ? which[i] - first_index : i;
        int slot = index >= 0 && index < watch->count ? watch->slots[index] : TT_NONE;
        if (slot < 0) {
            continue;
        }
        if (TT_PEEK(posted[slot].thread) == &this_thread) {
            int64_t room = TT_PEEK(posted[slot].room);
            int64_t unused = room - tt_arrived_bytes(watch->statuses, i, room);
            tt_extra *extra = TT_PEEK(posted[slot].extra);
            TT_ADD(extra->bytes, -unused);
            empty += unused;
        }
        TT_SET(handles[slot], FREE);
    }
    return empty;
}

void tt_watch_free(tt_watch *watch)
{
    free(watch->heap);
}
