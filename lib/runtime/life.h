/* The life cycle of the library in a process.
 *
 *   UNSTARTED -> RECORDING -> EXITING -> EXITED
 *       |            |-----------'-----> DYING
 *       '-> OFF <----'  (in a forked child)
 *
 * Results may be written any number of times while RECORDING. */
#ifndef TT_RUNTIME_LIFE_H
#define TT_RUNTIME_LIFE_H

#include "base/compiler.h"

typedef enum tt_life {
    TT_UNSTARTED,
    TT_OFF,
    TT_RECORDING,
    TT_EXITING, /* one thread is writing the last results */
    TT_EXITED,  /* they are written, and nothing may replace them */
    TT_DYING    /* a handler writes the last results, and then lets its signal end the process */
} tt_life;

/* All are async-signal-safe. */
tt_life tt_life_now(void);

/* Returns false, and changes nothing, if the state is not `from`. */
bool tt_life_pass(tt_life from, tt_life to);

/* Whether the library has started in this very process, and is not switched off. */
bool tt_runtime_is_on(void);

#endif
