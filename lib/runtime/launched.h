/* The core's part in `ticktree run`: see launch/state.h. */
#ifndef TT_RUNTIME_LAUNCHED_H
#define TT_RUNTIME_LAUNCHED_H

#include "launch/state.h"

/* At load. Puts the environment back, and returns what the gate took this process for; or TT_NOT_LAUNCHED. */
tt_launch_stage tt_take_over_from_gate(void);

/* When recording starts. */
void tt_tell_script_of_program(void);

/* Before MPI_Init. The gate cannot see an MPI that comes later, as Python's does. */
void tt_warn_of_second_mpi(void);

#endif
