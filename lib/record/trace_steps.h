/* Which steps of the threads' traces are kept, and the capture of all that is. */
#ifndef TT_RECORD_TRACE_STEPS_H
#define TT_RECORD_TRACE_STEPS_H

#include "record/threads.h"

/* On the thread that counts steps, when tracing is on. */
void tt_trace_end_step(int64_t number, int64_t now);

/* No other thread may be recording. */
void tt_trace_reset(void);

/* The next two are async-signal-safe. `origin` is the tick from which the trace's times count. */
tt_trace *tt_trace_begin_capture(tt_arena *arena, int64_t origin);

/* Adds a thread's calls to the profile's last thread, if the profile has a trace. `regions` is by node. */
void tt_trace_capture(tt_arena *arena, tt_profile *profile, const tt_thread *thread,
                      const tt_integers *regions, int64_t origin);

#endif
