/* The library's one thread. It writes snapshots, so that a program that hangs or gets SIGKILL still has
 * results, and finds new threads to sample. */
#ifndef TT_RUNTIME_BACKGROUND_H
#define TT_RUNTIME_BACKGROUND_H

#include "base/compiler.h"

/* Does nothing if there is no work for it. With `installs_handlers`, it sets the signal handlers once the
 * program has had time to set its own. */
void tt_background_start(bool installs_handlers);

#endif
