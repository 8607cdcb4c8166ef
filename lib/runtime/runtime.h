/* The library's life in a process: who it is, and when it writes. */
#ifndef TT_RUNTIME_RUNTIME_H
#define TT_RUNTIME_RUNTIME_H

#include "profile/profile.h"

#include <limits.h>

typedef struct tt_identity {
    int64_t rank;
    int64_t ranks;
    uint64_t run;
    bool has_communicator;
    uint64_t job; /* the run of all of MPI_COMM_WORLD, with the next two */
    int64_t world_rank;
    int64_t world_ranks;
    bool has_several_programs;
    int64_t started_at;
    int64_t program_bytes;
    char program[64];
    char host[64];
    const char *folder;
} tt_identity;

/* Starts the library at the first call. Returns false if it is switched off, and in a forked child. */
TT_SHARED bool tt_ensure_started(void);

/* Called on the general paths, to notice that MPI has started: by the initial thread, and by all while
 * TT_DETOUR_AWAITS_MPI lasts. */
void tt_runtime_poll(void);

/* The best that is known: the launcher's hint, then MPI_COMM_WORLD, then the communicator that was given.
 * Needs tt_ensure_started. Async-signal-safe. */
TT_SHARED const tt_identity *tt_whoami(void);

/* Loads the options; only the launcher's rank 0 speaks of mistakes in them. */
TT_SHARED void tt_ensure_options(void);

/* Switches the probes on or off as the options now say. */
void tt_apply_probe_options(void);

/* ticktree_init_mpi for a Fortran handle. Without MPI in the build it returns TICKTREE_ERROR_STATE. */
TT_SHARED int tt_init_mpi_fortran(int comm);

/* For the wrappers: MPI_Init has returned on the calling thread. Starts the library if need be. */
TT_SHARED void tt_mpi_has_started(void);

/* For the wrappers: under `ticktree run`, whether the process has yet to show that it is the program, by
 * starting MPI or a timer. Its threads and files must not start the library. */
TT_SHARED bool tt_may_be_helper_tool(void);

/* For the wrappers: round MPI_Init, MPI_Finalize and their like. They do not start the library. */
TT_SHARED void tt_mpi_startup_begin(void);
TT_SHARED void tt_mpi_startup_end(void);

/* For the wrappers: whether this is the rank that gives a job's messages. It does not start the library. */
TT_SHARED bool tt_speaks_for_job(void);

/* For the wrappers: MPI was initialised without them. One rank says so; the library is not started. */
TT_SHARED void tt_wrappers_were_bypassed(void);

/* For the wrappers: writes this rank's last files, before MPI_Abort. */
TT_SHARED void tt_write_before_abort(void);

#endif
