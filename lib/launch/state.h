/* How `ticktree run` tells the processes under it what to do: through one variable, which each inherits.
 *
 * The command sets LD_AUDIT to the gate, a small library that looks at each new process before any of its
 * code has run. A shell or a helper tool goes on as it is. The gate executes any other once more, with the
 * wrappers preloaded; the core then puts the environment back, for the process's own children. */
#ifndef TT_LAUNCH_STATE_H
#define TT_LAUNCH_STATE_H

#include "base/compiler.h"

#include <stdio.h>
#include <stdlib.h>

#define TT_LAUNCH_STATE "_TICKTREE_RUN"
#define TT_LAUNCH_WRAPPERS "_TICKTREE_RUN_WRAPPERS" /* the libraries to preload */
#define TT_LAUNCH_SAVED "_TICKTREE_RUN_"            /* before the name of a variable that is to be put back */

typedef enum tt_launch_stage {
    TT_NOT_LAUNCHED,
    TT_SEEKING_PROGRAM, /* `process` is the one that the command became */
    TT_IS_PROGRAM,      /* it is measured from its start */
    TT_MAY_BE_PROGRAM,  /* it is measured once it starts MPI, or a timer */
    TT_HAS_PROGRAM      /* it has the wrappers; others are its children */
} tt_launch_stage;

typedef struct tt_launch_state {
    long stage; /* a tt_launch_stage */
    long process;
    long rank;
    long ranks;
} tt_launch_state;

TT_INLINE tt_launch_state tt_launch_state_get(void)
{
    char *text = getenv(TT_LAUNCH_STATE);
    tt_launch_state state = {0};
    if (text) {
        state.stage = strtol(text, &text, 10);
        state.process = strtol(text, &text, 10);
        state.rank = strtol(text, &text, 10);
        state.ranks = strtol(text, &text, 10);
    }
    return state;
}

TT_INLINE void tt_launch_state_set(tt_launch_state state)
{
    char text[96];
    (void)snprintf(text, sizeof text, "%ld %ld %ld %ld", state.stage, state.process, state.rank, state.ranks);
    setenv(TT_LAUNCH_STATE, text, 1);
}

#endif
