/* From a merge to the whole summary: the analysis, and then the findings that are drawn from it. */
#ifndef TT_RESULTS_SUMMARIZE_H
#define TT_RESULTS_SUMMARIZE_H

#include "profile/merge.h"

/* For a merge of at least one rank, whose names the summary shares. `missing` is rising, or null. */
tt_summary *tt_summarize(tt_arena *arena, tt_merge *merge, const tt_integers *missing);

#endif
