#include "calls/mpi_calls.h"

#include "base/text.h"
#include "calls/mpi_regions.h"
#include "profile/sites.h"

/* Ranks may make one exchange from different sites, so its key must not depend on the site. */
static void join_whole_call(tt_tree *tree, tt_node *site, tt_extra *extra)
{
    size_t length = tt_length_without_site(site->name);
    tt_node *whole = length < site->length
                         ? tt_tree_child(tree, site->parent, tt_name_of(site->name, length), &(int){0})
                         : NULL;
    tt_extra *head = whole ? tt_node_extra(&tree->arena, whole) : NULL;
    if (head) {
        TT_SET(extra->whole_call, whole);
        TT_SET(extra->next_site, TT_PEEK(head->next_site));
        TT_SET(head->next_site, site);
    }
}

static TT_NOINLINE void mark_as_mpi(tt_tree *tree, tt_node *node, const char *name, tt_kind kind)
{
    tt_extra *extra = tt_node_extra(&tree->arena, node);
    if (extra) {
        join_whole_call(tree, node, extra);
        for (const tt_node *above = tt_without_site(node); above->parent; above = above->parent) {
            extra->path_hash = tt_hash_pair(extra->path_hash, above->name_hash);
        }
        extra->wrappers_name = name;
        TT_SET(node->kind, (uint8_t)kind);
    }
}

TT_NOINLINE tt_node *tt_mpi_call_start_unguessed(const char *name, size_t length, tt_kind kind)
{
    if (TT_UNLIKELY(TT_PEEK(tt_detours.reasons) & (TT_DETOUR_DISABLED | TT_DETOUR_OFF))) {
        return NULL;
    }
    int status = tt_start_unguessed(name, length, (tt_rules){.restart = TT_RESTART_NESTS, .is_needed = true});
    tt_tree *tree = &tt_this_thread->tree;
    tt_node *node = tree->current;
    if (TT_UNLIKELY(status != 0 || tt_node_state(node) != TT_RUNNING ||
                    !tt_node_is_named(node, name, length))) {
        tt_stop_general(name, length); /* to match the start that was skipped */
        return NULL;
    }
    if (TT_UNLIKELY(!TT_PEEK(node->kind))) {
        mark_as_mpi(tree, node, name, kind);
    }
    return node;
}

tt_node *tt_mpi_call_begin(const char *name, size_t length, tt_kind kind)
{
    return tt_mpi_call_start(name, length, kind);
}

/* Other collectives may let a rank go early, if it has nothing to exchange with the late one. */
static bool holds_all_ranks(const tt_node *call, int64_t bytes)
{
    return TT_PEEK(call->kind) == TT_KIND_MPI_ALL &&
           (tt_after_prefix(call->name, "MPI_Barrier") ||
            (bytes > 0 && tt_after_prefix(call->name, "MPI_Allreduce")));
}

void tt_mpi_call_end(tt_node *node, int64_t bytes, int64_t awaited_bytes, uint64_t key)
{
    tt_mpi_call_stop(node);
    uint8_t kind = TT_PEEK(node->kind);
    if (kind == TT_KIND_USER) {
        return; /* there was no memory to mark it */
    }
    tt_extra *extra = TT_PEEK(node->extra);
    TT_ADD(extra->bytes, bytes);
    if (!tt_may_wait(kind)) {
        return;
    }
    tt_extra *whole = tt_extra_of_whole_call(extra);
    uint64_t number = whole == extra ? TT_PEEK(node->phase) / TT_ONE_CALL : ++whole->calls_at_sites;
    if (key == TT_KEY_NONE) {
        return;
    }
    tt_thread_trace *trace = tt_this_thread->tree.trace;
    if (TT_UNLIKELY(trace != NULL) && holds_all_ranks(node, awaited_bytes)) {
        tt_trace_set_key(trace, node, key);
    }
    int64_t members = (int64_t)(key & TT_KEY_MEMBERS);
    if (key == TT_KEY_BY_PATH) {
        key = tt_hash_pair(extra->path_hash, number);
    }
    bool is_collective = tt_kinds[kind].meeting != TT_MEETS_PARTNERS;
    tt_sample_call(&tt_this_thread->tree, node, is_collective, key, members, awaited_bytes);
}
