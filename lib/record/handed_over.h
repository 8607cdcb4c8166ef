/* Time that was measured elsewhere. */
#ifndef TT_RECORD_HANDED_OVER_H
#define TT_RECORD_HANDED_OVER_H

#include "record/stack.h"

/* Records `calls` that took `ticks` in all. With none, the latest call grows. Returns a status. */
int tt_hand_over(tt_tree *tree, tt_name name, int64_t ticks, int calls, tt_front_end front_end);

#endif
