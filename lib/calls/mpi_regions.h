/* The start and stop of a wrapped MPI call's region, inline for the calls and the polls. */
#ifndef TT_CALLS_MPI_REGIONS_H
#define TT_CALLS_MPI_REGIONS_H

#include "calls/calls.h"
#include "profile/kinds.h"

/* For a call that was not guessed. Gives its node a kind and an extra, unless memory has run out. */
tt_node *tt_mpi_call_start_unguessed(const char *name, size_t length, tt_kind kind);

/* A wrapper's name never changes, so its address stands for it. */
TT_INLINE tt_node *tt_mpi_call_start(const char *name, size_t length, tt_kind kind)
{
    tt_thread *thread = tt_this_thread;
    tt_node *node = *thread->tree.guess;
    const tt_extra *extra = TT_PEEK(node->extra);
    if (tt_has_no_detours() && tt_is_plainly(node, TT_IDLE) &&
        TT_LIKELY(extra && extra->wrappers_name == name) && tt_start_fast(thread, node)) {
        return node;
    }
    return tt_mpi_call_start_unguessed(name, length, kind);
}

/* Where the calls of all of a call's sites are counted. */
TT_INLINE tt_extra *tt_extra_of_whole_call(tt_extra *extra)
{
    const tt_node *whole = TT_PEEK(extra->whole_call);
    return whole ? TT_PEEK(whole->extra) : extra;
}

TT_INLINE void tt_mpi_call_stop(tt_node *node)
{
    tt_thread *thread = tt_this_thread;
    if (TT_LIKELY(thread->tree.current == node) && tt_is_plainly(node, TT_RUNNING)) {
        tt_stop_fast(thread, node);
    } else {
        tt_stop_general(node->name, node->length);
    }
}

#endif
