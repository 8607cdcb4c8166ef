/* The text reports that answer one question about a run. */
#ifndef TT_REPORT_VIEWS_H
#define TT_REPORT_VIEWS_H

#include "analysis/outline.h"
#include "base/out.h"
#include "report/labels.h"
#include "report/rank_source.h"
#include "report/style.h"

/* The table of regions that `view` asks for. */
void tt_write_view(tt_out *out, const tt_summary *summary, const tt_view *view, tt_style style);

/* A narrower table, of the regions that take `threshold` on some rank. */
void tt_write_large_regions(tt_out *out, const tt_labels *labels, int64_t threshold, tt_style style);

/* The head, the top regions and MPI calls, and the large regions, in at most `lines`. */
void tt_write_lead(tt_out *out, const tt_labels *labels, int64_t lines, tt_style style);

/* tt_write_summary_text for a terminal. With `lead_only`, a long one stops after its lead, and says so. */
void tt_write_styled_summary(tt_out *out, const tt_summary *summary, bool lead_only, tt_style style);

/* Each of `regions` over the ranks: from their files, or from the summary's bins if some are lacking. */
void tt_write_spreads(tt_out *out, const tt_summary *summary, const tt_integers *regions,
                      const tt_rank_source *ranks, tt_style style);

#endif
