/* Stops timing functions that are so small and so hot that the timers would distort them. */
#ifndef TT_CALLS_DROPPING_H
#define TT_CALLS_DROPPING_H

#include "calls/functions.h"

enum {
    TT_CALLS_BETWEEN_REVIEWS = 10000,
    TT_TINY_CALL_NS = 1000
};

/* One thread's calls of one function since it was last reviewed. */
typedef struct tt_usage {
    int64_t calls;
    int64_t since;
} tt_usage;

/* By a function's index; {0} is an empty list. Each thread has its own, so that none writes shared memory. */
typedef TT_LIST(tt_usage) tt_usages;

TT_SHARED void tt_review_usage(tt_arena *arena, tt_usages *usages, tt_function *function);

/* Counts a timed call that has just stopped. */
TT_INLINE void tt_count_usage(tt_arena *arena, tt_usages *usages, tt_function *function)
{
    tt_usage *usage = function->index < usages->count ? &usages->items[function->index] : NULL;
    if (TT_LIKELY(usage && usage->calls > 0 && usage->calls < TT_CALLS_BETWEEN_REVIEWS - 1)) {
        usage->calls++;
    } else {
        tt_review_usage(arena, usages, function);
    }
}

#endif
