/* Hands a report a run's ranks one at a time, so that its memory does not grow with their size. */
#ifndef TT_REPORT_RANK_SOURCE_H
#define TT_REPORT_RANK_SOURCE_H

#include "profile/profile.h"

/* Returns false to stop. The profile and `scratch` are gone after the call. */
typedef bool tt_rank_visitor(tt_arena *scratch, const tt_profile *profile, void *context);

/* The first member of a struct that knows where the ranks are. `each` goes in rank order. */
typedef struct tt_rank_source {
    void (*each)(tt_arena *arena, const struct tt_rank_source *source, tt_rank_visitor *visit, void *context);
} tt_rank_source;

#endif
