/* The host's processors. placement_hwloc.c is the real file and placement_null.c the null one. */
#ifndef TT_PROBES_MACHINE_H
#define TT_PROBES_MACHINE_H

#include "base/compiler.h"

#include <sched.h>

/* hwloc's logical numbers, or TT_NONE. */
typedef struct tt_processor {
    int16_t core;
    int16_t numa_node;
    int16_t package;
} tt_processor;

typedef struct tt_machine {
    int cpus;
    int cores;
    int numa_nodes; /* that are the nearest of some processor */
    int packages;
    tt_processor processors[CPU_SETSIZE]; /* by the system's number */
} tt_machine;

/* Returns false if the machine is not known. */
bool tt_machine_load(tt_machine *machine);

#endif
