/* Call sites must not change a verdict, though ranks may make one call from different ones. So the analysis
 * and the findings see each MPI call whole, under its longest site, and the sites get their rows back
 * afterwards. */
#ifndef TT_ANALYSIS_SITES_H
#define TT_ANALYSIS_SITES_H

#include "analysis/analysis.h"

typedef struct tt_joined_sites {
    tt_merge *merge; /* has the same paths, but a call's other sites are empty */
    tt_merge *apart; /* as it was given */
    int64_t *lead;   /* by path: the site that stands for its call; null if there are no sites */
} tt_joined_sites;

tt_joined_sites tt_join_sites(tt_arena *arena, tt_merge *merge);

/* For the analysis of `joined->merge`. A call's waiting is shared out among its sites. */
void tt_part_sites(const tt_analysis *analysis, const tt_joined_sites *joined);

#endif
