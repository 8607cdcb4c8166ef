/* One load of the topology for all ranks of a launch on a host, with or without a communicator. */
#ifndef TT_PROBES_SHARED_MACHINE_H
#define TT_PROBES_SHARED_MACHINE_H

#include "probes/machine.h"

typedef bool tt_machine_loader(tt_machine *machine);

/* Returns as tt_machine_load does. */
bool tt_load_once_a_host(tt_machine *machine, tt_machine_loader *load);

/* At exit, when MPI_Finalize has seen to it that the other ranks have been there. */
void tt_shared_machine_remove(void);

#endif
