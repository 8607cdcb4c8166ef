/* The reports on several runs. */
#ifndef TT_REPORT_RUNS_REPORTS_H
#define TT_REPORT_RUNS_REPORTS_H

#include "analysis/likeness.h"
#include "analysis/scaling.h"
#include "base/out.h"
#include "report/runs_warnings.h"
#include "report/style.h"

typedef struct tt_runs_report {
    char *const *labels; /* of the alignment's runs, in its order */
    tt_warnings warnings;
    tt_style style;
} tt_runs_report;

void tt_write_comparison(tt_out *out, const tt_comparison *comparison, const tt_runs_report *report);
void tt_write_comparison_json(tt_out *out, const tt_comparison *comparison, const tt_runs_report *report);
void tt_write_scaling(tt_out *out, const tt_scaling *scaling, const tt_runs_report *report);
void tt_write_scaling_json(tt_out *out, const tt_scaling *scaling, const tt_runs_report *report);

/* A part of tt_write_scaling. */
void tt_write_curves(tt_out *out, const tt_scaling *scaling, const tt_runs_report *report);

/* What they share. */

/* A line of the head: the run's size and length, and whether it is incomplete. */
void tt_write_run_line(tt_out *out, const char *role, const char *label, const tt_summary *run);

/* Lines of the head: what differs in the runs' descriptions. */
void tt_write_differences(tt_out *out, const tt_alignment *alignment, const tt_runs_report *report,
                          bool of_other_sizes);

/* A blank line, and then a line for each, just before the conclusion that they qualify. */
void tt_write_warnings(tt_out *out, const tt_runs_report *report);

/* Marks the ancestors of the marked paths too, and returns how many paths stay unmarked. */
int64_t tt_mark_ancestors(const tt_alignment *alignment, bool *marked);

/* "run", "step" or "call". */
const char *tt_basis_word(tt_basis basis);

#endif
