/* A drop-in's reset. It leaves the other front ends' regions, the steps and the elapsed time as they are. */
#ifndef TT_CALLS_RESET_H
#define TT_CALLS_RESET_H

#include "base/compiler.h"
#include "record/front_end.h"

/* No other thread may be recording during these. */

/* Stops what the front end has open on any thread, except what has another's region open inside it. */
TT_SHARED void tt_stop_timers_of(tt_front_end front_end);

/* From now on the front end's captures and queries count from zero: for one name, or for all if that is null.
 * Its timers are cleared in ticktree's results too, except where a region that stays lies inside them. */
TT_SHARED void tt_reset_timers_of(tt_front_end front_end, const char *name);

/* For a front end that begins anew: it knows no name until that is started again. ticktree's results stay. */
TT_SHARED void tt_forget_timers_of(tt_front_end front_end);

#endif
