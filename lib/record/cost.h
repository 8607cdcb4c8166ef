/* What the timers themselves cost on this machine, in picoseconds a start and stop. 0 under an injected
 * clock. */
#ifndef TT_RECORD_COST_H
#define TT_RECORD_COST_H

#include "base/compiler.h"

/* Measured at the first call. Async-signal-safe. */
int64_t tt_pair_cost_ps(void);

/* Measures the probes' reads, if any of them is new. This cannot wait for a signal handler to do it. */
void tt_cost_learn_probes(unsigned probes);

/* With all probes that were used; 0 if none was. Async-signal-safe. */
int64_t tt_probed_pair_cost_ps(void);

#endif
