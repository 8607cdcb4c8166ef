/* What runs say of themselves, where it is not the same. */
#ifndef TT_ANALYSIS_DIFFERENCES_H
#define TT_ANALYSIS_DIFFERENCES_H

#include "analysis/align.h"

typedef struct tt_difference {
    const char *key;
    const char **values; /* by run: empty where it lacks the key, and null where it is too old to say */
} tt_difference;
typedef TT_LIST(tt_difference) tt_differences;

/* Job ids always differ, and are left out. So are threads and binding, in runs that are `of_other_sizes`. */
tt_differences tt_differences_of(tt_arena *arena, const tt_alignment *alignment, bool of_other_sizes);

#endif
