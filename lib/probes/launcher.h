/* What mpirun or srun tells a process through its environment: a hint until MPI can be asked. */
#ifndef TT_PROBES_LAUNCHER_H
#define TT_PROBES_LAUNCHER_H

#include "base/compiler.h"

typedef struct tt_launch {
    int64_t rank;
    int64_t ranks;             /* 1 outside a launcher */
    uint64_t job;              /* the same on all ranks of one launch */
    bool is_alone;             /* MPI is not expected to show other ranks */
    bool is_spawned;           /* by MPI_Comm_spawn */
    bool has_several_programs; /* as far as it says */
} tt_launch;

tt_launch tt_launcher_read(void);

#endif
