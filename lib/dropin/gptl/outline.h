/* What a report on one rank shows: the order and indentation of a thread's timers, where each may have had
 * several parents, and the columns. */
#ifndef TT_DROPIN_GPTL_OUTLINE_H
#define TT_DROPIN_GPTL_OUTLINE_H

#include "dropin/gptl_shared/view.h"

typedef struct tt_outline_line {
    const tt_timer *timer;
    int64_t depth;
} tt_outline_line;

typedef TT_LIST(tt_outline_line) tt_outline;

/* `method` is a GPTLMethod. Every timer gets at least one line. */
tt_outline tt_gptl_outline(tt_arena *arena, const tt_timers *timers, int method);

/* The parents that started the timer since the last reset. */
int64_t tt_gptl_parent_count(const tt_timer *timer);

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

/* The end of the by-timer section, and the start of a thread's section on multiple parents. */
void tt_gptl_write_overheads(tt_out *out, const tt_timer_view *view);
void tt_gptl_write_parents_title(tt_out *out, int64_t thread);

#endif
