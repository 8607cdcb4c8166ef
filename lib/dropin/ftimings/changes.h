/* What must happen before a timer changes. */
#ifndef TT_DROPIN_FTIMINGS_CHANGES_H
#define TT_DROPIN_FTIMINGS_CHANGES_H

#include "record.h"

/* Finds or makes the caller's lane; a copy of a timer first gets entries of its own. Null on an OpenMP
 * worker, whose calls are dropped, and when memory runs out. Takes the lock. */
ft_lane *ft_lane_for_change(ft_timer *timer);

#endif
