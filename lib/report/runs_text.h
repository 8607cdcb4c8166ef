/* The text reports on several runs. `labels` name the runs of the alignment, in its order. */
#ifndef TT_REPORT_RUNS_TEXT_H
#define TT_REPORT_RUNS_TEXT_H

#include "analysis/compare.h"
#include "analysis/likeness.h"
#include "analysis/scaling.h"
#include "base/out.h"
#include "report/style.h"

void tt_write_comparison(tt_out *out, const tt_comparison *comparison, char *const *labels, tt_style style);
void tt_write_scaling(tt_out *out, const tt_scaling *scaling, char *const *labels, tt_style style);

/* What the two share. */

/* A line of the head: the run's size and length, and whether it is incomplete. */
void tt_write_run_line(tt_out *out, const char *role, const char *label, const tt_summary *run);

/* Marks the ancestors of the marked paths too, and returns how many paths stay unmarked. */
int64_t tt_mark_ancestors(const tt_alignment *alignment, bool *marked);

/* "run", "step" or "call". */
const char *tt_basis_word(tt_basis basis);

#endif
