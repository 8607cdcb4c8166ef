/* The core's part in `ticktree run`: see launch/state.h. */
#ifndef TT_RUNTIME_LAUNCHED_H
#define TT_RUNTIME_LAUNCHED_H

#include "launch/state.h"

/* At load. Puts the environment back, and returns what the gate took this process for; or TT_NOT_LAUNCHED. */
tt_launch_stage tt_take_over_from_gate(void);

#endif
