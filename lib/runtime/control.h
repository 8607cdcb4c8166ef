/* Between start-up and the public calls that steer the library. */
#ifndef TT_RUNTIME_CONTROL_H
#define TT_RUNTIME_CONTROL_H

#include "base/compiler.h"

/* Switches the probes on or off as the options now say. */
void tt_apply_probe_options(void);

#endif
