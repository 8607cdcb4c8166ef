/* Why a comparison of runs may mislead. `labels` name the runs of the alignment, in its order. */
#ifndef TT_REPORT_RUNS_WARNINGS_H
#define TT_REPORT_RUNS_WARNINGS_H

#include "analysis/compare.h"

typedef struct tt_warning {
    const char *kind; /* docs/command.md lists them */
    int64_t run;
    const char *text;
} tt_warning;
typedef TT_LIST(tt_warning) tt_warnings;

tt_warnings tt_warn_of_comparison(tt_arena *arena, const tt_comparison *comparison, char *const *labels);
tt_warnings tt_warn_of_scaling(tt_arena *arena, const tt_alignment *alignment, char *const *labels);

#endif
