/* The point-to-point messages that were sent: by one rank, or by several. */
#ifndef TT_PROFILE_TRAFFIC_H
#define TT_PROFILE_TRAFFIC_H

#include "profile/fields.h"

/* Messages with from `from` to `to` bytes; or those from one bin of ranks to another. */
typedef struct tt_flow {
    int64_t from;
    int64_t to;
    int64_t messages;
    int64_t bytes;
} tt_flow;
typedef TT_LIST(tt_flow) tt_flows; /* by `from`, then by `to`; none is empty */

typedef struct tt_traffic {
    int64_t world_ranks; /* that the bins divide, as tt_bin_of does; a run may have only some of them */
    tt_flows sizes;      /* each ends below a power of two */
    tt_flows links;
} tt_traffic;

extern const tt_shape tt_traffic_shape;

void tt_traffic_combine(tt_arena *arena, tt_traffic *into, const tt_traffic *from);

/* Returns what is wrong with one that was read, or null. */
const char *tt_check_traffic(const tt_traffic *traffic);

#endif
