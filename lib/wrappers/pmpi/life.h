/* The wrappers' part in MPI's start and end, and whether a thread's calls are timed. */
#ifndef TT_PMPI_LIFE_H
#define TT_PMPI_LIFE_H

#include "runtime/runtime.h"

#include <mpi.h>

typedef enum tt_caller_state {
    TT_CALLER_IS_NEW,
    TT_CALLER_IS_TIMED,
    /* The library is switched off, or the thread is inside a wrapper. Calls made there are part of the outer
     * call: MPICH's Fortran bindings call the C names, and so do some MPI-IO layers and other tools. */
    TT_CALLER_PASSES
} tt_caller_state;

extern TT_HIDDEN TT_THREAD_LOCAL tt_caller_state tt_this_caller;

/* At a thread's first call, which is the first of all if a tool ahead of us took MPI_Init. Returns whether
 * its calls are timed. */
bool tt_admit_caller(void);

TT_INLINE bool tt_caller_is_timed(void)
{
    return TT_LIKELY(tt_this_caller == TT_CALLER_IS_TIMED) ||
           (tt_this_caller == TT_CALLER_IS_NEW && tt_admit_caller());
}

/* The body of a wrapper that starts or ends MPI, whose time makes no region and stands outside the
 * efficiencies. `forward` calls MPI and leaves its status in `result`; `after` runs if it succeeded. */
#define TT_STARTUP_CALL(before, forward, result, after)                                                      \
    do {                                                                                                     \
        tt_caller_state state = tt_this_caller;                                                              \
        if (state == TT_CALLER_PASSES) {                                                                     \
            forward;                                                                                         \
            break;                                                                                           \
        }                                                                                                    \
        tt_this_caller = TT_CALLER_PASSES;                                                                   \
        before;                                                                                              \
        tt_mpi_startup_begin();                                                                              \
        forward;                                                                                             \
        tt_mpi_startup_end();                                                                                \
        tt_this_caller = state;                                                                              \
        if ((result) == MPI_SUCCESS) {                                                                       \
            after;                                                                                           \
        }                                                                                                    \
    } while (0)

/* For MPI_Abort. A second call does nothing. */
void tt_before_abort(void);

/* For MPI_Pcontrol: level 0 pauses, and a higher one resumes. */
void tt_control_profiling(int level);

#endif
