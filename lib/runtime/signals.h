/* Writing the rank's files when a signal ends the process, which then ends as it would have. */
#ifndef TT_RUNTIME_SIGNALS_H
#define TT_RUNTIME_SIGNALS_H

#include "base/compiler.h"

/* Takes the signals that it does not have yet; not thread-safe. With `spare_mpis`, it leaves those that
 * Open MPI takes for its backtrace in MPI_Init, which it does only where it finds no handler. */
void tt_signals_install(bool spare_mpis);

/* For exit, which programs call from their handlers: there malloc's lock may be held, so this writes only
 * what a handler can. Returns false, having done nothing, anywhere else. */
bool tt_write_if_in_handler(void);

/* Whether a handler has written the last results, and is about to let the process die. */
bool tt_signal_is_ending_process(void);

#endif
