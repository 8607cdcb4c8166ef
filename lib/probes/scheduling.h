/* How the kernel's scheduler has treated the initial thread. It keeps these sums anyway, so they cost two
 * reads in a run, and nothing in a start or a stop. */
#ifndef TT_PROBES_SCHEDULING_H
#define TT_PROBES_SCHEDULING_H

#include "profile/profile.h"

void tt_scheduling_set_origin(void);

/* Since the origin; null where the kernel does not say. Async-signal-safe. */
tt_scheduling *tt_scheduling_since_origin(tt_arena *arena);

#endif
