/* Finding a summary's regions: by what a user typed, by a rank's own numbers, and above a region. */
#ifndef TT_ANALYSIS_REGIONS_H
#define TT_ANALYSIS_REGIONS_H

#include "profile/summary.h"

/* The regions that `wanted` means: a name, or the end of a path such as "step > halo" or "step/halo".
 * Unless some match exactly, case and blanks are ignored, and then also a "[CALLER]" after a name. */
tt_integers tt_match_regions(tt_arena *arena, const tt_summary *summary, const char *wanted);

/* The name that was probably meant by one that matches nothing; or null. */
const char *tt_nearest_name(const tt_summary *summary, const char *wanted);

/* Fills `chain` with the region's ancestors and then itself. */
void tt_lineage(tt_arena *arena, const tt_summary *summary, int64_t region, tt_integers *chain);

/* A region's mean over all the ranks that were merged, those that never entered it counting as 0. Unlike
 * the mean of those that did, it adds up over regions. */
TT_INLINE int64_t tt_time_per_rank(const tt_summary *summary, const tt_summary_region *region,
                                   tt_metric metric)
{
    if (region->ranks > 0 && region->ranks == summary->whole.ranks) {
        return region->stats[metric]->mean;
    }
    return tt_clamp128((tt_int128)region->stats[metric]->mean * region->ranks /
                       tt_max(summary->whole.ranks, 1));
}

/* Finds the regions of rank files in their run's summary. */
typedef struct tt_region_index {
    tt_arena *arena;
    tt_paths paths;
    tt_integers regions; /* by path */
} tt_region_index;

tt_region_index tt_index_regions(tt_arena *arena, const tt_summary *summary);

/* For each of the profile's regions, the summary's, or TT_NONE. */
int64_t *tt_place_regions(tt_arena *scratch, tt_region_index *index, const tt_profile *profile);

/* For each of the profile's regions, the row of its slowest thread, or null. */
const tt_row **tt_slowest_rows(tt_arena *scratch, const tt_profile *profile);

#endif
