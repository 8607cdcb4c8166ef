/* The bytes that arrive, which may be fewer than a receive has room for. A nonblocking one counts its room
 * when it is posted, and the wait or test that completes it takes back what stayed empty. */
#ifndef TT_PMPI_RECEIVES_H
#define TT_PMPI_RECEIVES_H

#include "record/node.h"
#include "wrappers/pmpi/arrays.h"

enum {
    TT_FEW_REQUESTS = 32 /* more are watched from the heap */
};

/* For the status of a receive that has succeeded. A Fortran status is as large as C's. */
int64_t tt_arrived_bytes(tt_array statuses, int index, int64_t room);

/* `node` has counted `room`; or it is null. */
void tt_receive_was_posted(MPI_Request request, tt_node *node, int64_t room);

/* The posted receives among the requests of one wait or test. */
typedef struct tt_watch {
    int count; /* of the requests; 0 if none is a receive */
    tt_array requests;
    tt_array statuses;
    void *heap; /* or null */
    int *slots; /* by request */
    int few_slots[TT_FEW_REQUESTS];
    MPI_Status few_statuses[TT_FEW_REQUESTS];
} tt_watch;

/* Before the call, which replaces the handles. Returns the statuses to pass on. */
void *tt_watch_begin(tt_watch *watch, int count, tt_array requests, void *statuses, bool are_ignored);

/* After it, for the `done` requests that it completed: those in `which`, or the first ones if that is null.
 * Returns the room that stayed empty. */
int64_t tt_watch_arrivals(const tt_watch *watch, int done, const int *which);

void tt_watch_free(tt_watch *watch);

TT_INLINE void tt_watch_end(tt_watch *watch)
{
    if (TT_UNLIKELY(watch->heap)) {
        tt_watch_free(watch);
    }
}

/* For MPI_Request_free. */
void tt_receive_forget(MPI_Request request);

#endif
