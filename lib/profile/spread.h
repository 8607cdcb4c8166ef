/* The small values that the merge is made of. Each has a combine that is associative and commutative, on
 * integers, and for which {0} is the empty value. */
#ifndef TT_PROFILE_SPREAD_H
#define TT_PROFILE_SPREAD_H

#include "profile/summary.h"

/* One quantity over some ranks. */
typedef struct tt_spread {
    tt_int128 sum;
    tt_uint128 squares; /* saturates */
    int64_t min;
    int64_t max;
    int32_t count;
    int32_t min_rank;
    int32_t max_rank;
} tt_spread;

TT_INLINE tt_spread tt_spread_of(int64_t value, int64_t rank)
{
    return (tt_spread){
        .sum = value,
        .squares = (tt_uint128)((tt_int128)value * value),
        .min = value,
        .max = value,
        .count = 1,
        .min_rank = (int32_t)rank,
        .max_rank = (int32_t)rank,
    };
}

/* Ties go to the lower rank. */
TT_INLINE bool tt_is_lower(int64_t value, int32_t rank, int64_t than_value, int32_t than_rank)
{
    /* Without branches, which would be guessed wrongly half of the time. */
    return (value < than_value) | ((value == than_value) & (rank < than_rank));
}

TT_INLINE bool tt_is_higher(int64_t value, int32_t rank, int64_t than_value, int32_t than_rank)
{
    return (value > than_value) | ((value == than_value) & (rank < than_rank));
}

/* Whether combining would take the minimum, or the maximum, from `from`. */
TT_INLINE bool tt_spread_takes_min(const tt_spread *into, const tt_spread *from)
{
    return from->count > 0 &&
           (into->count == 0 || tt_is_lower(from->min, from->min_rank, into->min, into->min_rank));
}

TT_INLINE bool tt_spread_takes_max(const tt_spread *into, const tt_spread *from)
{
    return from->count > 0 &&
           (into->count == 0 || tt_is_higher(from->max, from->max_rank, into->max, into->max_rank));
}

TT_INLINE void tt_spread_combine(tt_spread *into, const tt_spread *from)
{
    const tt_spread *lower = tt_spread_takes_min(into, from) ? from : into;
    const tt_spread *higher = tt_spread_takes_max(into, from) ? from : into;
    into->min = lower->min;
    into->min_rank = lower->min_rank;
    into->max = higher->max;
    into->max_rank = higher->max_rank;
    into->count += from->count;
    into->sum += from->sum;
    if (__builtin_add_overflow(into->squares, from->squares, &into->squares)) {
        into->squares = ~(tt_uint128)0;
    }
}

TT_SHARED tt_stat tt_spread_stat(const tt_spread *spread);

/* Sorts the values, and returns the one nearest that percentile; 0 of none. */
int64_t tt_quantile(int64_t *values, int64_t count, int64_t percent);

enum {
    TT_LISTED_RANKS = 32
};

/* Some ranks, in fixed space. Only sets with no rank in common are combined. */
typedef struct tt_rank_set {
    int32_t count;
    int32_t highest;
    int32_t lowest[TT_LISTED_RANKS]; /* rising */
} tt_rank_set;

tt_rank_set tt_rank_set_of(int64_t rank);
void tt_rank_set_combine(tt_rank_set *into, const tt_rank_set *from);

/* "0-1,3" */
const char *tt_rank_set_text(tt_arena *arena, const tt_rank_set *set);

/* One sampled event, an MPI call or a step, in one call path, over the ranks that have it. */
typedef struct tt_cell {
    uint64_t key;
    uint64_t path; /* its hash */
    int64_t tag;   /* the largest of the ranks': a call's bytes, or a step's number */
    int64_t sum;
    int64_t min;
    int64_t max;
    int32_t count;
    int32_t min_rank;
    int32_t max_rank;
    int32_t members; /* of a collective call's communicator, merged or not; else 0 */
} tt_cell;
typedef TT_LIST(tt_cell) tt_cells; /* by key, then path */

TT_INLINE tt_cell tt_cell_of(uint64_t key, uint64_t path, int64_t tag, int64_t value, int64_t rank)
{
    return (tt_cell){key, path, tag, value, value, value, 1, (int32_t)rank, (int32_t)rank, 0};
}

/* Brings a list into order. */
void tt_cells_sort(tt_cells *cells);

/* Keeps the lowest `key_limit` keys. Each rank keeps its own lowest, so a kept key has all of its ranks. */
void tt_cells_combine(tt_arena *arena, tt_cells *into, const tt_cells *from, int64_t key_limit);

/* The end of the cells that have the key of `first`. */
const tt_cell *tt_cells_end_of_key(const tt_cells *cells, const tt_cell *first);

#endif
