/* Each of these looks for one family of causes, in a file of its own. */
#ifndef TT_FINDINGS_CAUSES_H
#define TT_FINDINGS_CAUSES_H

#include "findings/finding.h"

void tt_find_incomplete(const tt_analysis *analysis);
void tt_find_mistakes(const tt_analysis *analysis);
void tt_find_overhead(const tt_analysis *analysis);
void tt_find_imbalance(const tt_analysis *analysis);
void tt_find_slow_steps(const tt_analysis *analysis);
void tt_find_bad_placement(const tt_analysis *analysis);

#endif
