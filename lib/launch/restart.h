/* What the gate needs to execute its process once more. */
#ifndef TT_LAUNCH_RESTART_H
#define TT_LAUNCH_RESTART_H

#include "launch/state.h"

/* Never freed; empty if memory runs out. */
const char *tt_joined(const char *first, const char *second, const char *third);

/* Before any setenv, which would change the array that the process is about to use. */
bool tt_copy_environment(void);

/* For tt_launch_put_back. */
void tt_save_variable(const char *name);

/* Under an auditor, the loader lays out thread-local storage before it has seen the libraries, and then fails
 * on a large one such as jemalloc. So this, called for each library, starts again with room for it if need
 * be. */
void tt_make_room_for_thread_locals(const char *library, char **arguments);

/* For a start without the auditor, where that room would only come off the threads' stacks. */
void tt_forget_room_for_thread_locals(void);

#endif
