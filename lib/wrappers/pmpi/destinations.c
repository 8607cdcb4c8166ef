/* A communicator's attribute holds the bins of its ranks, each found at the first message to it. It is not
 * the attribute of collective_keys.c, whose names depend on the order of first use, which messages do not
 * keep. */
#include "wrappers/pmpi/destinations.h"

#include "base/lock.h"
#include "profile/summary.h"
#include "record/messages.h"
#include "record/node.h"
#include "wrappers/pmpi/members.h"

#include <errno.h>
#include <stdlib.h>

enum {
    UNKNOWN = 0,
    BIN_ZERO = 2 /* leaves room for TT_NONE */
};

typedef _Atomic uint8_t stored_bin;

static tt_lock lock;
static _Atomic int keyval = MPI_KEYVAL_INVALID;
static _Atomic uint64_t era = 1; /* ends when a communicator is freed, since another may get its handle */

static TT_THREAD_LOCAL struct {
    uint64_t era;
    MPI_Comm comm;
    stored_bin *bins;
} last;

static int on_free(MPI_Comm comm, int key, void *bins, void *context)
{
    (void)comm, (void)key, (void)context;
    atomic_fetch_add(&era, 1);
    free(bins);
    return MPI_SUCCESS;
}

static stored_bin *attribute_of(MPI_Comm comm)
{
    stored_bin *bins = NULL;
    int has_them = 0;
    if (TT_GET(keyval) != MPI_KEYVAL_INVALID) {
        PMPI_Comm_get_attr(comm, TT_GET(keyval), (void *)&bins, &has_them);
    }
    return has_them ? bins : NULL;
}

/* Under the lock. */
static stored_bin *attach_bins(MPI_Comm comm)
{
    int key = TT_PEEK(keyval);
    if (key == MPI_KEYVAL_INVALID &&
        PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_free, &key, NULL) != MPI_SUCCESS) {
        return NULL;
    }
    TT_SET(keyval, key);
    stored_bin *bins = calloc((size_t)tt_peer_count(comm), sizeof *bins);
    if (bins && PMPI_Comm_set_attr(comm, key, (void *)bins) != MPI_SUCCESS) {
        free((void *)bins);
        return NULL;
    }
    return bins;
}

static int64_t translate(MPI_Comm comm, int rank)
{
    tt_world_place place = tt_place_in_world(comm, rank);
    if (place.ranks == 0) {
        return TT_NONE;
    }
    tt_messages_come_from(place.own_rank, place.ranks);
    return place.peer == MPI_UNDEFINED ? TT_NONE : tt_bin_of(place.peer, place.ranks);
}

static TT_NOINLINE int64_t look_up(MPI_Comm comm, int rank)
{
    int saved_errno = errno;
    uint64_t now = TT_GET(era);
    stored_bin *bins = attribute_of(comm);
    if (!bins) {
        tt_lock_take(&lock);
        bins = attribute_of(comm);
        bins = bins ? bins : attach_bins(comm);
        tt_lock_release(&lock);
    }
    if (bins && TT_PEEK(bins[rank]) == UNKNOWN) {
        TT_SET(bins[rank], (uint8_t)(BIN_ZERO + translate(comm, rank)));
    }
    last.era = bins ? now : 0;
    last.comm = comm;
    last.bins = bins;
    errno = saved_errno;
    return bins ? TT_PEEK(bins[rank]) - BIN_ZERO : TT_NONE;
}

int64_t tt_bin_of_destination(MPI_Comm comm, int rank)
{
    int known = TT_LIKELY(last.comm == comm && last.era == TT_GET(era)) ? TT_PEEK(last.bins[rank]) : UNKNOWN;
    return TT_LIKELY(known != UNKNOWN) ? known - BIN_ZERO : look_up(comm, rank);
}

void tt_forget_destinations(void)
{
    TT_SET(keyval, MPI_KEYVAL_INVALID);
    atomic_fetch_add(&era, 1);
}
