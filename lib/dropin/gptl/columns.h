/* The columns that follow a timer's name in timing.NNNNNN. */
#ifndef TT_DROPIN_GPTL_COLUMNS_H
#define TT_DROPIN_GPTL_COLUMNS_H

#include "dropin/gptl/events.h"
#include "dropin/gptl/outline.h"

/* Each ends its line. */
void tt_gptl_write_headings(tt_out *out, const tt_gptl_columns *columns, bool by_timer);
void tt_gptl_write_figures(tt_out *out, const tt_gptl_columns *columns, const tt_timer *timer);

/* Nine columns. */
void tt_gptl_write_count(tt_out *out, int64_t count);

#endif
