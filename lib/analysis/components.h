/* The components of a coupled job: who waits for whom, and how else to divide the ranks. */
#ifndef TT_ANALYSIS_COMPONENTS_H
#define TT_ANALYSIS_COMPONENTS_H

#include "analysis/analysis.h"

/* How long a run or region keeps its ranks busy: all but the time in which even the slowest of them waits. */
int64_t tt_busy_time(const tt_summary_region *region);

/* For TICKTREE_COMPONENTS: lists the regions that it names as the summary's components, and weighs them. */
void tt_list_region_components(const tt_analysis *analysis);

/* The names in that variable. */
typedef TT_LIST(const char *) tt_component_names;
tt_component_names tt_split_component_names(tt_arena *arena, const tt_summary *summary, const char *text);

/* For components that have their times and a `group`: fills in the rest, and the summary's `coupling`. */
void tt_weigh_components(tt_arena *arena, tt_summary *summary, tt_rank_groups groups);

#endif
