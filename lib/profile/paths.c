#include "profile/paths.h"

#include "base/hash.h"

TT_INLINE uint64_t path_hash(const tt_paths *paths, int64_t parent, const char *name)
{
    uint64_t above = parent >= 0 ? paths->list.items[parent].hash : (uint64_t)parent;
    return tt_hash_pair(above, tt_hash_text(name)) | 1;
}

static int64_t first_slot(const tt_paths *paths, uint64_t hash)
{
    return (int64_t)(hash >> 1) & (paths->slot_count - 1);
}

static int64_t next_slot(const tt_paths *paths, int64_t slot)
{
    return (slot + 1) & (paths->slot_count - 1);
}

static void update_index(tt_arena *arena, tt_paths *paths)
{
    if (paths->slot_count <= 2 * paths->list.count) {
        paths->slot_count = 64;
        while (paths->slot_count <= 2 * paths->list.capacity) {
            paths->slot_count *= 2;
        }
        paths->slots = TT_NEW(arena, int32_t, paths->slot_count);
        paths->indexed = 0;
    }
    while (paths->indexed < paths->list.count) {
        int64_t slot = first_slot(paths, paths->list.items[paths->indexed].hash);
        while (paths->slots[slot]) {
            slot = next_slot(paths, slot);
        }
        paths->slots[slot] = (int32_t)++paths->indexed;
    }
}

/* A null name matches by hash alone. */
TT_INLINE int64_t find(tt_arena *arena, tt_paths *paths, tt_path wanted)
{
    update_index(arena, paths);
    for (int64_t slot = first_slot(paths, wanted.hash); paths->slots[slot]; slot = next_slot(paths, slot)) {
        const tt_path *path = &paths->list.items[paths->slots[slot] - 1];
        if (path->hash != wanted.hash) {
            continue;
        }
        if (!wanted.name || (path->parent == wanted.parent && strcmp(path->name, wanted.name) == 0)) {
            return paths->slots[slot] - 1;
        }
    }
    return TT_NONE;
}

TT_INLINE int64_t append(tt_arena *arena, tt_paths *paths, tt_path path)
{
    *TT_PUSH(arena, &paths->list) = path;
    return paths->list.count - 1;
}

int64_t tt_paths_add(tt_arena *arena, tt_paths *paths, int64_t parent, const char *name)
{
    tt_path path = {name, parent, path_hash(paths, parent, name)};
    int64_t index = find(arena, paths, path);
    return index != TT_NONE ? index : append(arena, paths, path);
}

int64_t tt_paths_import(tt_arena *arena, tt_paths *paths, int64_t parent, const tt_path *path, int64_t likely)
{
    const tt_path *guess = likely < paths->list.count ? &paths->list.items[likely] : NULL;
    if (guess && guess->hash == path->hash && guess->parent == parent &&
        strcmp(guess->name, path->name) == 0) {
        return likely;
    }
    int64_t index = find(arena, paths, (tt_path){path->name, parent, path->hash});
    if (index != TT_NONE) {
        return index;
    }
    return append(arena, paths, (tt_path){tt_copy_text(arena, path->name), parent, path->hash});
}

void tt_paths_append(tt_arena *arena, tt_paths *paths, int64_t parent, const char *name)
{
    append(arena, paths, (tt_path){name, parent, path_hash(paths, parent, name)});
}

int64_t tt_paths_find(tt_arena *arena, tt_paths *paths, int64_t parent, const char *name)
{
    return find(arena, paths, (tt_path){name, parent, path_hash(paths, parent, name)});
}

int64_t tt_paths_find_hash(tt_arena *arena, tt_paths *paths, uint64_t hash)
{
    return find(arena, paths, (tt_path){.hash = hash});
}

int64_t *tt_depth_first(tt_arena *arena, const int64_t *parents, const int64_t *sequence, int64_t count)
{
    /* Links hold index + 1, so that 0 is "none"; first_child[0] is the first top-level item. */
    int64_t *first_child = TT_NEW(arena, int64_t, count + 1);
    int64_t *next_sibling = TT_NEW(arena, int64_t, count);
    for (int64_t i = count - 1; i >= 0; i--) {
        int64_t item = sequence ? sequence[i] : i;
        next_sibling[item] = first_child[parents[item] + 1];
        first_child[parents[item] + 1] = item + 1;
    }

    int64_t *order = TT_NEW(arena, int64_t, count);
    int64_t item = first_child[0] - 1;
    for (int64_t listed = 0; item != TT_NONE; listed++) {
        order[listed] = item;
        if (first_child[item + 1]) {
            item = first_child[item + 1] - 1;
            continue;
        }
        while (item != TT_NONE && !next_sibling[item]) {
            item = parents[item];
        }
        if (item != TT_NONE) {
            item = next_sibling[item] - 1;
        }
    }
    return order;
}
