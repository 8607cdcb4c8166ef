/* Figures that follow from counts of PAPI's presets. Async-signal-safe. */
#ifndef TT_REPORT_DERIVED_H
#define TT_REPORT_DERIVED_H

#include "report/table.h"

/* Returns an event's count in `source`, or a negative number if it has none. */
typedef double (*tt_count_finder)(const void *source, const char *event);

tt_table tt_derived_table(tt_arena *arena, bool is_estimate);

/* Adds a row for counts that took `wall` nanoseconds, unless nothing follows from them. */
void tt_derived_row(tt_table *table, int64_t depth, const char *name, const char *suffix, int64_t wall,
                    tt_count_finder find, const void *source);

#endif
