/* Gives a profile's sampled addresses their functions and lines. */
#ifndef TT_SYMBOLS_HOT_LINES_H
#define TT_SYMBOLS_HOT_LINES_H

#include "profile/profile.h"

/* With `in_handler` it is async-signal-safe, but finds no lines and leaves C++ names mangled. */
void tt_name_hot_lines(tt_arena *arena, tt_profile *profile, bool in_handler);

#endif
