#ifndef TT_TESTS_RANDOM_PROFILE_H
#define TT_TESTS_RANDOM_PROFILE_H

#include "profile/profile.h"

/* A rank of a made-up run that uses every part of the format. Ranks of one seed overlap in their regions,
 * notes, hosts and samples, and often tie. */
tt_profile *random_profile(tt_arena *arena, unsigned short run_seed, int64_t rank, int64_t ranks);

#endif
