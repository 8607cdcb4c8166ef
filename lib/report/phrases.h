/* Small pieces of the reports' sentences and cells. */
#ifndef TT_REPORT_PHRASES_H
#define TT_REPORT_PHRASES_H

#include "analysis/amount.h"
#include "profile/summary.h"

const char *tt_amount_text(tt_arena *arena, tt_amount amount);   /* 0.5%, 20.0 ms */
const char *tt_signed_percent(tt_arena *arena, double fraction); /* +12.5%, 0.0% */

/* Empty for more than the run, which handed-over time can be. */
tt_figure tt_share_of_run(const tt_summary *summary, int64_t time);

/* Why a row's own time is not the rank's; or empty. */
const char *tt_note_on(const tt_summary_region *region);

#endif
