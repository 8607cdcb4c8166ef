#include "analysis/regions.h"

#include "base/text.h"
#include "profile/sites.h"

#include <strings.h>

typedef enum {
    EXACT,
    ANY_SPELLING,
    WITHOUT_CALLER,
    STRICTNESS_COUNT
} strictness;

/* Whether the first *length bytes of `wanted` end with the name. If so, *length is what remains. */
static bool take_name(const char *wanted, size_t *length, const tt_summary_region *region, strictness level)
{
    const char *name = region->name;
    size_t left = strlen(name);
    if (level == WITHOUT_CALLER) {
        left = tt_is_mpi(region->kind) ? tt_length_without_site(name) : strcspn(name, "[");
    }
    for (;;) {
        if (level != EXACT) {
            left = tt_trimmed_length(name, left);
            *length = tt_trimmed_length(wanted, *length);
        }
        if (left == 0 || *length == 0) {
            return left == 0;
        }
        const char *typed = &wanted[--*length];
        const char *real = &name[--left];
        if (level == EXACT ? *typed != *real : strncasecmp(typed, real, 1) != 0) {
            return false;
        }
    }
}

static bool path_ends_with(const tt_summary *summary, int64_t region, const char *wanted, strictness level)
{
    size_t length = strlen(wanted);
    for (; region != TT_NONE; region = summary->regions.items[region].parent) {
        if (!take_name(wanted, &length, &summary->regions.items[region], level)) {
            return false;
        }
        length = tt_trimmed_length(wanted, length);
        if (length == 0) {
            return true;
        }
        if (!strchr(">/", wanted[length - 1])) {
            return false;
        }
        length = tt_trimmed_length(wanted, length - 1);
    }
    return false;
}

tt_integers tt_match_regions(tt_arena *arena, const tt_summary *summary, const char *wanted)
{
    tt_integers matches = {0};
    for (strictness level = EXACT; level < STRICTNESS_COUNT && matches.count == 0; level++) {
        for (int64_t region = 0; region < summary->regions.count; region++) {
            if (path_ends_with(summary, region, wanted, level)) {
                *TT_PUSH(arena, &matches) = region;
            }
        }
    }
    return matches;
}

const char *tt_nearest_name(const tt_summary *summary, const char *wanted)
{
    const char *nearest = NULL;
    int fewest_edits = 3;
    TT_EACH (const tt_summary_region, region, summary->regions) {
        int edits = strcasestr(region->name, wanted) ? 2 : tt_edit_distance(wanted, region->name);
        if (edits < fewest_edits) {
            nearest = region->name;
            fewest_edits = edits;
        }
    }
    return nearest;
}

void tt_lineage(tt_arena *arena, const tt_summary *summary, int64_t region, tt_integers *chain)
{
    chain->count = 0;
    for (; region != TT_NONE; region = summary->regions.items[region].parent) {
        *TT_PUSH(arena, chain) = region;
    }
    for (int64_t low = 0, high = chain->count - 1; low < high; low++, high--) {
        int64_t swapped = chain->items[low];
        chain->items[low] = chain->items[high];
        chain->items[high] = swapped;
    }
}

tt_region_index tt_index_regions(tt_arena *arena, const tt_summary *summary)
{
    tt_region_index index = {.arena = arena};
    int64_t *paths = TT_NEW(arena, int64_t, summary->regions.count);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        int64_t parent = region->parent == TT_NONE ? TT_NONE : paths[region->parent];
        paths[i] = tt_paths_add(arena, &index.paths, parent, region->name);
        if (paths[i] == index.regions.count) {
            *TT_PUSH(arena, &index.regions) = i;
        }
    }
    return index;
}

int64_t *tt_place_regions(tt_arena *scratch, tt_region_index *index, const tt_profile *profile)
{
    int64_t *paths = TT_NEW(scratch, int64_t, profile->regions.count);
    int64_t *places = TT_NEW(scratch, int64_t, profile->regions.count);
    for (int64_t i = 0; i < profile->regions.count; i++) {
        const tt_region *region = &profile->regions.items[i];
        bool top_level = region->parent == TT_NONE;
        int64_t parent = top_level ? TT_NONE : paths[region->parent];
        bool orphan = !top_level && parent == TT_NONE;
        paths[i] = orphan ? TT_NONE : tt_paths_find(index->arena, &index->paths, parent, region->name);
        places[i] = paths[i] == TT_NONE ? TT_NONE : index->regions.items[paths[i]];
    }
    return places;
}

const tt_row **tt_slowest_rows(tt_arena *scratch, const tt_profile *profile)
{
    const tt_row **slowest = TT_NEW(scratch, const tt_row *, profile->regions.count);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            if (!slowest[row->region] || row->wall > slowest[row->region]->wall) {
                slowest[row->region] = row;
            }
        }
    }
    return slowest;
}
