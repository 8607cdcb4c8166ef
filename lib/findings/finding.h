/* Adding a finding, and the phrases that all findings share. */
#ifndef TT_FINDINGS_FINDING_H
#define TT_FINDINGS_FINDING_H

#include "analysis/analysis.h"

/* The result lasts until the next is added. */
tt_finding *tt_add_finding(const tt_analysis *analysis, tt_finding_kind kind, int64_t region, int64_t stake,
                           const char *format, ...) TT_PRINTF(5, 6);

/* Advice, for a run that lacks these. */
#define TT_LINK_THE_WRAPPERS " Link ticktree-pmpi to measure the waiting."
#define TT_MARK_THE_STEPS "mark the steps with ticktree_step or TICKTREE_STEP"

/* "rank 2" or "ranks 0-1,3" */
const char *tt_ranks_phrase(tt_arena *arena, const tt_rank_set *ranks);

/* The same, with the host of a single rank where there are several. */
const char *tt_rank_list_phrase(const tt_analysis *analysis, const tt_integers *ranks);

/* "900 ms (58% of the run)" */
const char *tt_stake_phrase(const tt_analysis *analysis, int64_t time);

/* A region's own name; or, for a wrapped MPI call, its parent's too. */
const char *tt_region_phrase(const tt_analysis *analysis, int64_t region);

/* A merged note with its key. */
typedef struct tt_listed_note {
    const char *subject;
    const tt_merged_note *note;
} tt_listed_note;
typedef TT_LIST(tt_listed_note) tt_note_list;

/* The notes of one kind, by lowest rank and then subject. */
tt_note_list tt_notes_of_kind(const tt_analysis *analysis, tt_note_kind kind);

#endif
