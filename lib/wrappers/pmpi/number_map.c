#include "wrappers/pmpi/number_map.h"

#include "base/hash.h"

#include <errno.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 64
};

typedef struct tt_number_entry {
    uint64_t key;
    int64_t number;
    bool in_use;
} entry;

/* The key's entry, or the free one where it would go. The map is never more than half full. */
static entry *find(const tt_number_map *map, uint64_t key)
{
    for (size_t slot = tt_hash_pair(key, 0);; slot++) {
        entry *found = &map->entries[slot & (map->capacity - 1)];
        if (!found->in_use || found->key == key) {
            return found;
        }
    }
}

static bool grow(tt_number_map *map)
{
    int saved_errno = errno;
    tt_number_map grown = {.capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY};
    grown.entries = calloc(grown.capacity, sizeof(entry));
    errno = saved_errno;
    if (!grown.entries) {
        return false;
    }
    for (size_t slot = 0; slot < map->capacity; slot++) {
        if (map->entries[slot].number != 0) {
            *find(&grown, map->entries[slot].key) = map->entries[slot];
            grown.used++;
        }
    }
    free(map->entries);
    *map = grown;
    return true;
}

int64_t tt_number_map_get(const tt_number_map *map, uint64_t key)
{
    return map->capacity ? find(map, key)->number : 0;
}

void tt_number_map_set(tt_number_map *map, uint64_t key, int64_t number)
{
    if (tt_number_map_get(map, key) == number) {
        return;
    }
    if (map->capacity == 0 || !find(map, key)->in_use) {
        if (2 * (map->used + 1) > map->capacity && !grow(map)) {
            return;
        }
        map->used++;
    }
    *find(map, key) = (entry){key, number, true};
}
