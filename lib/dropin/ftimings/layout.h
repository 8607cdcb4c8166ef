/* The lines of ftimings' table. */
#ifndef TT_DROPIN_FTIMINGS_LAYOUT_H
#define TT_DROPIN_FTIMINGS_LAYOUT_H

#include "rows.h"

void ft_write_heading(tt_out *out, const ft_timer *timer);

void ft_write_row(tt_out *out, const ft_timer *timer, const ft_row *row, int64_t depth, double fraction);

#endif
