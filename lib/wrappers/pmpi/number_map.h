/* A map from words to numbers, all 0 at first. {0} is an empty one. Not thread-safe. */
#ifndef TT_PMPI_NUMBER_MAP_H
#define TT_PMPI_NUMBER_MAP_H

#include "base/compiler.h"

typedef struct tt_number_map {
    struct tt_number_entry *entries;
    size_t capacity;
    size_t used;
} tt_number_map;

int64_t tt_number_map_get(const tt_number_map *map, uint64_t key);

/* Without memory for a new key, its number stays 0. */
void tt_number_map_set(tt_number_map *map, uint64_t key, int64_t number);

#endif
