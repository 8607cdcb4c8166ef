/* How fast model time passes, and what that costs. */
#ifndef TT_ANALYSIS_THROUGHPUT_H
#define TT_ANALYSIS_THROUGHPUT_H

#include "profile/summary.h"

/* From a step's model time in microseconds, and the nanoseconds that the mean step takes on so many cores.
 * Returns null unless all three are positive. */
tt_throughput *tt_throughput_of(tt_arena *arena, int64_t step_length, int64_t step_time, int64_t cores);

#endif
