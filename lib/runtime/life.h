/* How far start-up has come. */
#ifndef TT_RUNTIME_LIFE_H
#define TT_RUNTIME_LIFE_H

#include "base/compiler.h"

/* Also true if the library started and is switched off. */
bool tt_has_started(void);

/* Whether this is one of several MPI ranks, and has never called ticktree. */
bool tt_is_idle_rank(void);

/* Switches the probes on or off as the options now say. */
void tt_apply_probe_options(void);

#endif
