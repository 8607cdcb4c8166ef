/* Waiting between the components of a coupled job. */
#ifndef TT_FINDINGS_COMPONENTS_H
#define TT_FINDINGS_COMPONENTS_H

#include "findings/budget.h"

/* For a summary whose components have been weighed. Of `analysis`, it needs only the arena and the summary.
 */
void tt_find_component_imbalance(const tt_analysis *analysis);

/* For TICKTREE_COMPONENTS, in place of the findings that compare all ranks: those do different work. */
void tt_find_losses_of_region_components(tt_budget *budget);
void tt_find_unknown_component_names(const tt_analysis *analysis);

/* For the summary of one component, which cannot see the others. */
void tt_find_waiting_for_other_components(tt_budget *budget);

#endif
