/* The columns that follow a timer's name in timing.NNNNNN. */
#ifndef TT_DROPIN_GPTL_COLUMNS_H
#define TT_DROPIN_GPTL_COLUMNS_H

#include "dropin/gptl_shared/view.h"

enum {
    TT_GPTL_MANY = 1000000 /* counts from here on are written with an exponent */
};

typedef struct tt_gptl_columns {
    const tt_profile *profile;
    bool has_cpu;
    bool has_wall;
    bool has_overhead;
    bool has_rates;
    const tt_timer *whole; /* what the percent column refers to; null without that column */
} tt_gptl_columns;

/* As the options say. */
tt_gptl_columns tt_gptl_choose_columns(const tt_timer_view *view);

/* Each ends its line. */
void tt_gptl_write_headings(tt_out *out, const tt_gptl_columns *columns, bool by_timer);
void tt_gptl_write_figures(tt_out *out, const tt_gptl_columns *columns, const tt_timer *timer);

/* Nine columns. */
void tt_gptl_write_count(tt_out *out, int64_t count);

#endif
