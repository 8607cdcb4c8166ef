/* What surrounds a wrapped call in every binding, and the effects that the table gives the calls. */
#ifndef TT_PMPI_EFFECTS_H
#define TT_PMPI_EFFECTS_H

#include "calls/mpi_polls.h"
#include "record/messages.h"
#include "wrappers/pmpi/bytes.h"
#include "wrappers/pmpi/collective_keys.h"
#include "wrappers/pmpi/destinations.h"
#include "wrappers/pmpi/life.h"
#include "wrappers/pmpi/members.h"
#include "wrappers/pmpi/next.h"
#include "wrappers/pmpi/receives.h"
#include "wrappers/pmpi/sites.h"

/* As for tt_mpi_call_end. */
typedef struct tt_effect {
    int64_t bytes;
    int64_t awaited_bytes;
    uint64_t key;
} tt_effect;

extern TT_HIDDEN TT_THREAD_LOCAL struct tt_posts {
    bool has_waited; /* since the thread last posted */
    int64_t bytes;
} tt_posts;

/* The body of a wrapper. `forward` calls MPI, and leaves its status in `result`. The effect is worked out
 * even if the call is not recorded, so that a rank that pauses recording keeps count with the others; `node`
 * is then null. */
#define TT_WRAPPED_CALL(Name, kind, before, forward, result, effect)                                         \
    do {                                                                                                     \
        if (!tt_caller_is_timed()) {                                                                         \
            forward;                                                                                         \
            break;                                                                                           \
        }                                                                                                    \
        tt_this_caller = TT_CALLER_PASSES;                                                                   \
        before;                                                                                              \
        tt_call_name name = {"MPI_" #Name, sizeof("MPI_" #Name) - 1};                                        \
        if (TT_PEEK(tt_sites_are_on)) {                                                                      \
            name = tt_name_with_site(name, __builtin_extract_return_addr(__builtin_return_address(0)));      \
        }                                                                                                    \
        tt_node *node = tt_enter_wrapper(name.bytes, name.length, TT_KIND_MPI_##kind);                       \
        forward;                                                                                             \
        tt_leave_wrapper(node, TT_KIND_MPI_##kind,                                                           \
                         TT_LIKELY((result) == MPI_SUCCESS) ? (effect) : tt_moved(0));                       \
    } while (0)

TT_INLINE tt_node *tt_enter_wrapper(const char *name, size_t length, tt_kind kind)
{
    return kind == TT_KIND_MPI_POLL ? tt_mpi_poll_begin(name, length) : tt_mpi_call_begin(name, length, kind);
}

TT_INLINE void tt_leave_wrapper(tt_node *node, tt_kind kind, tt_effect effect)
{
    if (TT_LIKELY(node != NULL) && kind == TT_KIND_MPI_POLL) {
        tt_mpi_poll_end(node, effect.awaited_bytes, effect.key != TT_KEY_NONE);
    } else if (TT_LIKELY(node != NULL)) {
        tt_mpi_call_end(node, effect.bytes, effect.awaited_bytes, effect.key);
    }
    tt_this_caller = TT_CALLER_IS_TIMED;
}

/* A call that waits for no other rank. */
TT_INLINE tt_effect tt_moved(int64_t bytes)
{
    return (tt_effect){bytes, 0, TT_KEY_NONE};
}

/* A call that blocks on some partners. */
TT_INLINE tt_effect tt_exchanged(bool has_partner, int64_t bytes)
{
    return (tt_effect){bytes, bytes, has_partner ? TT_KEY_BY_PATH : TT_KEY_NONE};
}

/* A blocking collective. */
TT_INLINE tt_effect tt_met(MPI_Comm comm, bool takes_part, int64_t bytes)
{
    uint64_t key = tt_next_collective_key(comm);
    return (tt_effect){bytes, bytes, takes_part ? key : TT_KEY_NONE};
}

/* A blocking collective whose key is known. */
TT_INLINE tt_effect tt_met_at(uint64_t key, int64_t bytes)
{
    return (tt_effect){bytes, bytes, key};
}

/* A call in which the members of a new communicator meet. A rank that is not one gets MPI_COMM_NULL. */
TT_INLINE tt_effect tt_founded(MPI_Comm made)
{
    return made == MPI_COMM_NULL ? tt_moved(0) : tt_met(made, true, 0);
}

/* A call whose bytes a later one waits for. */
TT_INLINE tt_effect tt_posted(int64_t bytes)
{
    tt_posts.bytes = (tt_posts.has_waited ? 0 : tt_posts.bytes) + bytes;
    tt_posts.has_waited = false;
    return tt_moved(bytes);
}

/* A wait. Any of several in a row may be the one that moves the data, so each is given all. */
TT_INLINE tt_effect tt_completed(uint64_t key)
{
    tt_posts.has_waited = true;
    return (tt_effect){0, tt_posts.bytes, key};
}

/* A test, which ends an exchange only if it finds something. */
TT_INLINE tt_effect tt_tested(bool has_found)
{
    return tt_completed(has_found ? TT_KEY_BY_PATH : TT_KEY_NONE);
}

/* These two count a message, and return its bytes. */
TT_INLINE int64_t tt_sent(const tt_node *node, MPI_Comm comm, int dest, int64_t bytes)
{
    if (TT_PEEK(tt_sites_are_on) && node) {
        tt_count_message(tt_bin_of_destination(comm, dest), bytes);
    }
    return bytes;
}

TT_INLINE int64_t tt_expected(tt_node *node, tt_array request, int64_t room)
{
    tt_receive_was_posted(tt_request_at(request, 0), node, room);
    return room;
}

/* Before the effect of a wait or test; see tt_watch_arrivals. */
TT_INLINE void tt_note_arrivals(const tt_watch *watch, int done, const int *which)
{
    if (watch->count > 0 && done > 0) {
        tt_posts.bytes = tt_max(tt_posts.bytes - tt_watch_arrivals(watch, done, which), 0);
    }
}

/* A persistent request's bytes count each time that it is started. `key` is that of the call that made it. */
tt_effect tt_persistent_made(tt_array request, int64_t bytes, uint64_t key);
tt_effect tt_persistent_send_made(tt_array request, MPI_Comm comm, int dest, int64_t bytes);
tt_effect tt_persistent_receive_made(tt_array request, int64_t room);
int64_t tt_persistent_started(tt_node *node, int count, tt_array requests);
void tt_request_forget(tt_array request);

#endif
