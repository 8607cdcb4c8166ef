/* Writing the rank's files when a signal ends the process, which then ends as it would have. */
#ifndef TT_RUNTIME_SIGNALS_H
#define TT_RUNTIME_SIGNALS_H

#include "base/compiler.h"

/* Once, at start-up. */
void tt_signals_install(void);

/* For exit, which programs call from their handlers: there malloc's lock may be held, so this writes only
 * what a handler can. Returns false, having done nothing, anywhere else. */
bool tt_write_if_in_handler(void);

/* For a signal that is about to end the process past all handlers. */
void tt_write_before_dying(int number);

#endif
