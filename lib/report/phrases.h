/* Small pieces of the reports' sentences and cells. */
#ifndef TT_REPORT_PHRASES_H
#define TT_REPORT_PHRASES_H

#include "analysis/amount.h"
#include "base/arena.h"

const char *tt_amount_text(tt_arena *arena, tt_amount amount);   /* 0.5%, 20.0 ms */
const char *tt_signed_percent(tt_arena *arena, double fraction); /* +12.5%, 0.0% */

#endif
