/* What the rest of the code takes for granted in data that came from a file.
 * Each returns null, or what is wrong. */
#ifndef TT_PROFILE_CHECK_H
#define TT_PROFILE_CHECK_H

#include "profile/summary.h"

const char *tt_check_profile(tt_arena *arena, const tt_profile *profile);
const char *tt_check_summary(const tt_summary *summary);

#endif
