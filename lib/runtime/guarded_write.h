/* Writing the rank's files from a signal handler, where a fault or a hang must not keep the process alive. */
#ifndef TT_RUNTIME_GUARDED_WRITE_H
#define TT_RUNTIME_GUARDED_WRITE_H

#include "profile/profile.h"

/* One thread writes at a time. Returns false if the caller holds the lock already, or another is stuck. */
bool tt_guarded_write_lock(void);
void tt_guarded_write_unlock(void);

/* The program's own signal stack may be small, and nothing guards its end. */
bool tt_has_stack_to_write(void);

/* Writes the interim files. Needs the lock. While it runs, the actions for SIGSEGV and SIGBUS are its own. */
void tt_guarded_write(tt_ending ending, int signal_number);

/* Calls write(context); under the same guard, if the file system has made a write give up before. */
void tt_write_warily(void (*write)(void *), void *context);

#endif
