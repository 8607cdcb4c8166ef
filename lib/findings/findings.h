/* Findings: what the summary says in words. */
#ifndef TT_FINDINGS_FINDINGS_H
#define TT_FINDINGS_FINDINGS_H

#include "analysis/analysis.h"

/* Adds all findings to the summary, the most at stake first. */
void tt_make_findings(const tt_analysis *analysis);

void tt_sort_findings(tt_summary *summary);

#endif
