/* TICKTREE_COMM=world asks for a collective call that nothing obliges every rank to make: one may be late, or
 * lack the variable or the library. MPI has no way to withdraw such a call, so the ranks first agree through
 * the results folder that all are there. */
#ifndef TT_RUNTIME_ROLL_CALL_H
#define TT_RUNTIME_ROLL_CALL_H

#include "base/arena.h"

/* Returns the same on every rank that calls: whether all did, in time, and all with the same `mark`, which
 * is not 0. For one use in a run. */
bool tt_roll_call(tt_arena *scratch, char mark);

#endif
