/* What recording asks of the runtime, which defines these. */
#ifndef TT_RECORD_HOOKS_H
#define TT_RECORD_HOOKS_H

#include "base/compiler.h"

/* Starts the library at the first call. Returns false if it is switched off, and in a forked child. */
TT_SHARED bool tt_ensure_started(void);

/* The same answer, without starting anything. Async-signal-safe. */
bool tt_runtime_is_on(void);

/* Called on the general paths, to notice that MPI has started: by the initial thread, and by all while
 * TT_DETOUR_AWAITS_MPI lasts. */
void tt_runtime_poll(void);

/* *signal_stack is null for a new record, and stays with the record for its next thread. */
void tt_runtime_thread_begins(void **signal_stack);
void tt_runtime_thread_ends(void *signal_stack);

#endif
