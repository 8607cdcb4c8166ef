/* What surrounds a wrapped call in every binding, and the effects that the table gives the calls. */
#ifndef TT_PMPI_EFFECTS_H
#define TT_PMPI_EFFECTS_H

#include "calls/mpi_calls.h"
#include "wrappers/pmpi/bytes.h"
#include "wrappers/pmpi/collective_keys.h"

/* As for tt_mpi_call_end. */
typedef struct tt_effect {
    int64_t bytes;
    int64_t awaited_bytes;
    uint64_t key;
} tt_effect;

extern TT_HIDDEN TT_THREAD_LOCAL struct tt_caller {
    /* Calls made inside a wrapper are part of the outer call: MPICH's Fortran bindings call the C names,
     * and so do some MPI-IO layers. */
    bool is_in_wrapper;
    bool has_waited; /* since it last posted */
    int64_t posted_bytes;
} tt_caller;

/* Set by MPI_Init under TICKTREE_ENABLE=0. */
extern TT_HIDDEN bool tt_wrappers_are_off;

/* The body of a wrapper. `forward` calls MPI, and leaves its status in `result`. The effect is worked out
 * even if the call is not recorded, so that a rank that pauses recording keeps count with the others. */
#define TT_WRAPPED_CALL(Name, kind, before, forward, result, effect)                                         \
    do {                                                                                                     \
        if (TT_UNLIKELY(tt_caller.is_in_wrapper || tt_wrappers_are_off)) {                                   \
            forward;                                                                                         \
            break;                                                                                           \
        }                                                                                                    \
        tt_caller.is_in_wrapper = true;                                                                      \
        before;                                                                                              \
        tt_node *node = tt_mpi_call_begin("MPI_" #Name, sizeof("MPI_" #Name) - 1, TT_KIND_MPI_##kind);       \
        forward;                                                                                             \
        tt_leave_wrapper(node, TT_LIKELY((result) == MPI_SUCCESS) ? (effect) : tt_moved(0));                 \
    } while (0)

TT_INLINE void tt_leave_wrapper(tt_node *node, tt_effect effect)
{
    if (TT_LIKELY(node != NULL)) {
        tt_mpi_call_end(node, effect.bytes, effect.awaited_bytes, effect.key);
    }
    tt_caller.is_in_wrapper = false;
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

/* A call whose bytes a later one waits for. */
TT_INLINE tt_effect tt_posted(int64_t bytes)
{
    tt_caller.posted_bytes = (tt_caller.has_waited ? 0 : tt_caller.posted_bytes) + bytes;
    tt_caller.has_waited = false;
    return tt_moved(bytes);
}

/* A wait or a test. Any of several in a row may be the one that moves the data, so each is given all. */
TT_INLINE tt_effect tt_completed(void)
{
    tt_caller.has_waited = true;
    return (tt_effect){0, tt_caller.posted_bytes, TT_KEY_BY_PATH};
}

/* A persistent request's bytes count each time that it is started. */
tt_effect tt_persistent_made(tt_array request, int64_t bytes);
int64_t tt_persistent_bytes(int count, tt_array requests);
void tt_persistent_forget(tt_array request);

/* For MPI_Init and MPI_Init_thread, with their status. A second call does nothing. */
void tt_after_init(int result);

/* For MPI_Abort. A second call does nothing. */
void tt_before_abort(void);

#endif
