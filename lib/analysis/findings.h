/* Findings: what the summary says in words. Each file of them looks for one family of causes. */
#ifndef TT_ANALYSIS_FINDINGS_H
#define TT_ANALYSIS_FINDINGS_H

#include "analysis/summarize.h"

/* Adds all findings to the summary, the most at stake first. */
void tt_make_findings(const tt_analysis *analysis);

void tt_add_finding(const tt_analysis *analysis, const char *kind, int64_t region, int64_t stake,
                    const char *format, ...) TT_PRINTF(5, 6);

/* "rank 2" or "ranks 0-1,3" */
const char *tt_ranks_phrase(tt_arena *arena, const tt_rank_set *ranks);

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

/* What uneven work in a region cost in the few steps that stand out, as far as those were sampled. */
int64_t tt_loss_in_slow_steps(const tt_analysis *analysis, int64_t region);

void tt_find_incomplete(const tt_analysis *analysis);
void tt_find_mistakes(const tt_analysis *analysis);
void tt_find_overhead(const tt_analysis *analysis);
void tt_find_imbalance(const tt_analysis *analysis);
void tt_find_slow_steps(const tt_analysis *analysis);
void tt_find_bad_placement(const tt_analysis *analysis);

#endif
