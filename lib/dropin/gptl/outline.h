/* The order and indentation of a thread's timers, where each may have had several parents. */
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

#endif
