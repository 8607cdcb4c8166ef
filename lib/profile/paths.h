/* A set of call paths, each a name under a parent, numbered in order of arrival. Async-signal-safe. */
#ifndef TT_PROFILE_PATHS_H
#define TT_PROFILE_PATHS_H

#include "base/arena.h"

#define TT_NONE (-1) /* the index of no region, such as a top-level region's parent */

/* In place of a parent, for a flat set that is keyed by a kind and a name. */
#define TT_PATH_TAG(kind) (-2 - (int64_t)(kind))

typedef struct tt_path {
    const char *name;
    int64_t parent;
    uint64_t hash; /* of the whole path, so the same in every set; never 0 */
} tt_path;

/* {0} is an empty set. */
typedef struct tt_paths {
    TT_LIST(tt_path) list;
    int32_t *slots; /* index + 1 by hash; built when first needed */
    int64_t slot_count;
    int64_t indexed;
} tt_paths;

/* Returns the index of a path, which is list.count - 1 if it is new. The name is not copied. */
TT_SHARED int64_t tt_paths_add(tt_arena *arena, tt_paths *paths, int64_t parent, const char *name);

/* The same for a path of another set, whose parent is `parent` in this one. A new name is copied.
 * The index `likely` is tried first. */
int64_t tt_paths_import(tt_arena *arena, tt_paths *paths, int64_t parent, const tt_path *path,
                        int64_t likely);

/* Appends a path that is known to be new, which needs no index. The name is not copied. */
void tt_paths_append(tt_arena *arena, tt_paths *paths, int64_t parent, const char *name);

/* These return TT_NONE for a path that is not in the set. */
TT_SHARED int64_t tt_paths_find(tt_arena *arena, tt_paths *paths, int64_t parent, const char *name);
int64_t tt_paths_find_hash(tt_arena *arena, tt_paths *paths, uint64_t hash);

/* Lists 0..count-1 depth first, siblings in the order of `sequence` (null for index order).
 * parents[i] is TT_NONE or another index, and there is no cycle. */
TT_SHARED int64_t *tt_depth_first(tt_arena *arena, const int64_t *parents, const int64_t *sequence,
                                  int64_t count);

#endif
