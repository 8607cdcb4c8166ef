/* Lays the ranks' idle time to the parts whose uneven work caused it. */
#ifndef TT_FINDINGS_BLAME_H
#define TT_FINDINGS_BLAME_H

#include "findings/budget.h"

/* All arrays are by region + 1, and hold what has been taken from the budget's idle time. */
typedef struct tt_blamed {
    int64_t *steady; /* for ranks that are always the slow ones */
    int64_t *moving; /* for a slow rank that changes from step to step, or from call to call */
    int64_t noise;   /* what the ordinary unsteadiness of all parts could explain; it is not taken */
} tt_blamed;

/* How long the mean rank waited for this one. Extra work that other work evens out makes nobody wait. */
int64_t tt_lateness_of(const tt_budget *budget, int64_t rank);

tt_blamed tt_blame_steady_ranks(tt_budget *budget);
void tt_blame_moving_ranks(tt_budget *budget, tt_blamed *blamed);

/* In its place, with neither wrappers nor steps: finds two regions whose calls vary against each other. */
void tt_blame_varying_calls(tt_budget *budget, tt_blamed *blamed);

#endif
