/* Each of these looks for one family of causes, in a file of its own. */
#ifndef TT_FINDINGS_CAUSES_H
#define TT_FINDINGS_CAUSES_H

#include "findings/budget.h"

void tt_find_incomplete(const tt_analysis *analysis);
void tt_find_mistakes(const tt_analysis *analysis);
void tt_find_idle_step_settings(const tt_analysis *analysis);
void tt_find_overhead(const tt_analysis *analysis);

/* These charge the budget. */
void tt_find_bad_placement(tt_budget *budget);
void tt_find_uneven_steps(tt_budget *budget);
void tt_find_slow_hosts(tt_budget *budget);
void tt_find_uneven_threads(tt_budget *budget);
void tt_find_openmp_losses(tt_budget *budget);
void tt_find_serial_io(tt_budget *budget);
void tt_find_tiny_accesses(tt_budget *budget);
void tt_find_imbalance(tt_budget *budget);
void tt_find_idle_ranks(tt_budget *budget);
void tt_find_long_transfers(tt_budget *budget);

/* Starvation colours all else. It is noted first, taken from the work before ranks are compared, and reported
 * last, with the waiting that nothing else explained. */
int64_t tt_notable_starvation(const tt_budget *budget);
int64_t tt_take_starvation(tt_budget *budget);
void tt_report_starvation(tt_budget *budget, int64_t in_work);

#endif
