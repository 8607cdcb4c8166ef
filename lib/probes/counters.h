/* Event counters. counters_papi.c is the real file and counters_null.c the null one. */
#ifndef TT_PROBES_COUNTERS_H
#define TT_PROBES_COUNTERS_H

#include "probes/probes.h"
#include "profile/profile.h"

/* Asks for events or groups, as users type them in TICKTREE_COUNTERS. The list only grows: an event keeps
 * its slot. Thread-safe. Returns whether any event has now been asked for. */
TT_SHARED bool tt_counters_request(const char *list);

/* As tt_cpu_read. A thread's first call sets its counting up. */
tt_slot_set tt_counters_read(int64_t *values);

/* Frees what the calling thread, which is ending, holds. */
void tt_counters_leave_thread(void);

/* The event in slot TT_SLOT_FIRST_COUNTER + index. Async-signal-safe. */
const char *tt_counter_name(int index);

/* Whether any event was started with multiplexing asked for. Async-signal-safe. */
bool tt_counters_are_estimates(void);

/* The slot of an event that was asked for and that the calling thread can count, or TT_NONE. */
TT_SHARED int tt_counter_slot(const char *event);

/* Convert between PAPI's names and codes. They return false for an unknown event, and without PAPI. */
TT_SHARED bool tt_counter_code_of(const char *event, int *code);
TT_SHARED bool tt_counter_name_of(int code, char *event, size_t size);

typedef struct tt_counter_trial {
    const char *event;
    const char *failure; /* the reason and the remedy; null if it can be counted */
} tt_counter_trial;
typedef TT_LIST(tt_counter_trial) tt_counter_trials;

/* Tries to count a list's events together, and asks for none of them. Not thread-safe. */
tt_counter_trials tt_counters_try(tt_arena *arena, const char *list);

/* Whether this build has PAPI. */
TT_SHARED bool tt_counters_built_in(void);

#endif
