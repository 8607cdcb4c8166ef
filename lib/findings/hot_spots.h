/* What the samples of the program counter add to the findings. */
#ifndef TT_FINDINGS_HOT_SPOTS_H
#define TT_FINDINGS_HOT_SPOTS_H

#include "findings/finding.h"

void tt_find_scarce_samples(const tt_analysis *analysis);

/* A sentence on the function that explains most of `excess`: the time that the worst of `ranks` has above the
 * mean in a region's own code. Empty if none does. */
const char *tt_uneven_function_phrase(const tt_analysis *analysis, int64_t region, const tt_integers *ranks,
                                      int64_t excess);

#endif
