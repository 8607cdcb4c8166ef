/* A run in the formats of other tools. docs/command.md describes them. */
#ifndef TT_REPORT_EXPORTS_H
#define TT_REPORT_EXPORTS_H

#include "base/out.h"
#include "profile/summary.h"
#include "report/rank_source.h"

/* With null for `ranks`, these two write a row for each region; else one for each rank as well. */
void tt_write_csv(tt_out *out, const tt_summary *summary, const tt_rank_source *ranks);
void tt_write_hatchet(tt_out *out, const tt_summary *summary, const tt_rank_source *ranks);

void tt_write_folded(tt_out *out, const tt_summary *summary);

/* Exact, with nine decimals. */
void tt_out_seconds(tt_out *out, int64_t nanoseconds);

#endif
