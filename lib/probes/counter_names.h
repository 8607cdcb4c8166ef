/* Lists of events as users type them. */
#ifndef TT_PROBES_COUNTER_NAMES_H
#define TT_PROBES_COUNTER_NAMES_H

#include "base/arena.h"

typedef TT_LIST(const char *) tt_event_names;

/* Splits a list, spells presets and perf:: events as PAPI's tools do, and expands the groups. Where a group
 * has a choice of events it takes the first that `exists`, or else the first. */
tt_event_names tt_event_names_parse(tt_arena *arena, const char *list, bool (*exists)(const char *event));

/* The groups' names, by index from 0; null after the last. */
const char *tt_counter_group(int index);

#endif
