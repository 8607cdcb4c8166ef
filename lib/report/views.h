/* The text reports that answer one question about a run. */
#ifndef TT_REPORT_VIEWS_H
#define TT_REPORT_VIEWS_H

#include "analysis/outline.h"
#include "base/out.h"
#include "report/rank_source.h"
#include "report/style.h"

/* The table of regions that `view` asks for. */
void tt_write_view(tt_out *out, const tt_summary *summary, const tt_view *view, tt_style style);

/* tt_write_summary_text for a terminal. */
void tt_write_styled_summary(tt_out *out, const tt_summary *summary, tt_style style);

/* Each of `regions` over the ranks: from their files, or from the summary's bins if some are lacking. */
void tt_write_spreads(tt_out *out, const tt_summary *summary, const tt_integers *regions,
                      const tt_rank_source *ranks, tt_style style);

#endif
