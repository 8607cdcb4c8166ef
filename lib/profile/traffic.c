#include "profile/traffic.h"

#include "profile/formats.h"

#include <string.h>

#define TT_STRUCT tt_flow
static const tt_field size_fields[] = {
    {TT_FIELD("min_bytes", from, COUNT)},
    {TT_FIELD("max_bytes", to, COUNT)},
    {TT_FIELD("messages", messages, COUNT)},
    {TT_FIELD("bytes", bytes, COUNT)},
};
static const tt_shape size_shape = TT_SHAPE(size_fields);

static const tt_field link_fields[] = {
    {TT_FIELD("from_bin", from, COUNT)},
    {TT_FIELD("to_bin", to, COUNT)},
    {TT_FIELD("messages", messages, COUNT)},
    {TT_FIELD("bytes", bytes, COUNT)},
};
static const tt_shape link_shape = TT_SHAPE(link_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_traffic
static const tt_field traffic_fields[] = {
    {TT_FIELD("world_ranks", world_ranks, COUNT)},
    {TT_FIELD("sizes", sizes, LIST), .shape = &size_shape},
    {TT_FIELD("links", links, LIST), .shape = &link_shape},
};
const tt_shape tt_traffic_shape = TT_SHAPE(traffic_fields);
#undef TT_STRUCT

static int compare_flows(const tt_flow *a, const tt_flow *b)
{
    return a->from != b->from ? TT_COMPARE(a->from, b->from) : TT_COMPARE(a->to, b->to);
}

static void combine_flows(tt_arena *arena, tt_flows *into, const tt_flows *from)
{
    int64_t at = 0;
    TT_EACH (const tt_flow, theirs, *from) {
        while (at < into->count && compare_flows(&into->items[at], theirs) < 0) {
            at++;
        }
        if (at == into->count || compare_flows(&into->items[at], theirs) != 0) {
            TT_RESERVE(arena, into, into->count + 1);
            memmove(&into->items[at + 1], &into->items[at], (size_t)(into->count++ - at) * sizeof *theirs);
            into->items[at] = (tt_flow){theirs->from, theirs->to, 0, 0};
        }
        into->items[at].messages = tt_sum(into->items[at].messages, theirs->messages);
        into->items[at].bytes = tt_sum(into->items[at].bytes, theirs->bytes);
    }
}

void tt_traffic_combine(tt_arena *arena, tt_traffic *into, const tt_traffic *from)
{
    into->world_ranks = tt_max(into->world_ranks, from->world_ranks);
    combine_flows(arena, &into->sizes, &from->sizes);
    combine_flows(arena, &into->links, &from->links);
}

static bool are_rising(const tt_flows *flows)
{
    for (int64_t i = 1; i < flows->count; i++) {
        if (compare_flows(&flows->items[i - 1], &flows->items[i]) >= 0) {
            return false;
        }
    }
    return true;
}

const char *tt_check_traffic(const tt_traffic *traffic)
{
    int64_t bins = tt_min(traffic->world_ranks, TT_MAX_BINS);
    bool fits = bins > 0 && traffic->world_ranks <= TT_MAX_RANKS && are_rising(&traffic->sizes) &&
                are_rising(&traffic->links);
    TT_EACH (const tt_flow, size, traffic->sizes) {
        fits &= size->to == (size->from > 0 ? tt_sum(size->from, size->from - 1) : 0) &&
                __builtin_popcountll((uint64_t)size->from) <= 1;
    }
    TT_EACH (const tt_flow, link, traffic->links) {
        fits &= link->from < bins && link->to < bins;
    }
    return fits ? NULL : "its traffic has sizes or bins that cannot be";
}
