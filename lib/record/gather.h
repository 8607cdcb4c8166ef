/* Turns live trees into a profile's regions, rows and notes. Async-signal-safe, and safe while the trees'
 * threads go on recording. */
#ifndef TT_RECORD_GATHER_H
#define TT_RECORD_GATHER_H

#include "profile/profile.h"
#include "record/tree.h"

typedef struct tt_gatherer {
    tt_arena *arena;
    tt_profile *profile;
    tt_front_end front_end; /* whose last reset the rows count from */
    /* Regions with no call since a reset keep a row, OpenMP's constructs and file calls have none, and an MPI
     * call's sites share one. */
    bool is_for_drop_in;
    bool may_repeat;                   /* a path may come that the profile has already */
    tt_paths paths;                    /* parallel to profile->regions, from then on */
    TT_LIST(struct tt_seen_node) seen; /* room that each tree uses in turn */
    tt_integers row_of;                /* by region: 1 + its row on the last thread, or 0 */
} tt_gatherer;

/* Adds a thread to the profile. The calls below add to the last one. */
tt_thread_profile *tt_gather_thread(tt_gatherer *gatherer, int64_t number);

/* Returns each node's region by its index; TT_NONE for a node that the profile has no use for. */
tt_integers tt_gather_tree(tt_gatherer *gatherer, const tt_tree *tree);

#endif
