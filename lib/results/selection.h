/* The summary of a part of a run: some ranks, or one thread of each. */
#ifndef TT_RESULTS_SELECTION_H
#define TT_RESULTS_SELECTION_H

#include "profile/merge.h"

/* The profile with only that thread, its regions and those that they sit under; null if it has no such
 * thread. The two share their names. */
const tt_profile *tt_profile_of_thread(tt_arena *arena, const tt_profile *profile, int64_t number);

/* For a merge of at least one rank. The summary has no waiting times, which need all ranks. */
const tt_summary *tt_summarize_part(tt_arena *arena, tt_merge *merge);

#endif
