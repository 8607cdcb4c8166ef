/* Advice on how to divide a coupled job's ranks. */
#ifndef TT_ANALYSIS_ADVICE_H
#define TT_ANALYSIS_ADVICE_H

#include "analysis/division.h"
#include "profile/summary.h"

/* The groups that can give and take ranks, in the order of a tt_job_model: all but those of servers. */
typedef struct tt_working_groups {
    int count; /* 0 if they are too many */
    const tt_component *first_components[TT_MOST_DIVIDED];
    int64_t ranks[TT_MOST_DIVIDED];
} tt_working_groups;

tt_working_groups tt_working_groups_of(const tt_summary *summary);

/* Fills in `suggested_ranks`, and the coupling's prediction and advice. `assumption` follows an "if". */
void tt_advise(tt_arena *arena, tt_summary *summary, const tt_job_model *model, const char *assumption);

/* The same, if work scales with the ranks. */
void tt_advise_from_one_run(tt_arena *arena, tt_summary *summary, int64_t slowest_group);

/* For a job that was cut short: its components stopped at different points. */
void tt_withdraw_advice(tt_summary *summary);

#endif
