/* How much time matters, as users state it: a share of the run, or a time. */
#ifndef TT_ANALYSIS_AMOUNT_H
#define TT_ANALYSIS_AMOUNT_H

#include "base/compiler.h"

/* At most one member is not 0. */
typedef struct tt_amount {
    double share;
    int64_t time;
} tt_amount;

TT_INLINE int64_t tt_amount_time(tt_amount amount, int64_t run_time)
{
    return amount.time ? amount.time : tt_round(amount.share * (double)run_time);
}

#endif
