/* Which threads have recorded, and which names they know: for drop-ins that let a program list them. */
#ifndef TT_CALLS_NAMES_H
#define TT_CALLS_NAMES_H

#include "profile/paths.h"

/* One more than the highest thread number so far. */
TT_SHARED int tt_thread_numbers_used(void);

/* The names that a thread has started, byte for byte and in order of first start, as a flat set. */
TT_SHARED tt_paths tt_thread_names(tt_arena *arena, int thread_number);

/* As tt_reset for everything, dropping open regions; and no name is known until it is started again. */
TT_SHARED void tt_forget_names(void);

#endif
