/* PAPI's event sets, got so that a program that uses PAPI itself keeps working.
 * Calls must not overlap, except those of tt_papi_is_alive. */
#ifndef TT_PROBES_PAPI_SETS_H
#define TT_PROBES_PAPI_SETS_H

#include "base/arena.h"

/* Starts PAPI if need be, and makes the calling thread known to it. Returns null, or why that failed. */
const char *tt_papi_enter(void);

/* After a tt_papi_enter that worked: false once the program has shut PAPI down, even if it started it again.
 * All sets are gone then. */
bool tt_papi_is_alive(void);

/* For a thread that is ending, and has given its sets back. */
void tt_papi_leave(void);

/* Whether the program is counting on this thread, with the component of that event. */
bool tt_papi_is_busy(int code);

/* An empty set for a component, multiplexed if the option asks for it. Returns a PAPI status. */
int tt_papi_take_set(int component, int *set);
void tt_papi_give_back(int set);

/* The reason and the remedy for an event that PAPI does not know, and for one that gave `status` when it
 * was to be counted. */
const char *tt_papi_explain_name(tt_arena *arena);
const char *tt_papi_explain(tt_arena *arena, int status, bool beside_others);

/* Why perf_event_open failed with this errno value, and the remedy. */
const char *tt_explain_kernel_refusal(tt_arena *arena, int error);

#endif
