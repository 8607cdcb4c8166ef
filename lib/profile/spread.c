#include "profile/spread.h"

#include "base/out.h"

#include <math.h>
#include <stdlib.h>

tt_stat tt_spread_stat(const tt_spread *spread)
{
    if (spread->count == 0) {
        return (tt_stat){0};
    }
    if (spread->min == spread->max) {
        return (tt_stat){spread->min, spread->min_rank, spread->max, spread->max_rank, .mean = spread->min};
    }
    /* The squares about a whole-numbered mean are exact, where doubles would cancel. */
    bool is_narrow = spread->sum == (int64_t)spread->sum; /* which divides several times as fast */
    tt_int128 whole = is_narrow ? (int64_t)spread->sum / spread->count : spread->sum / spread->count;
    tt_int128 rest = spread->sum - whole * spread->count;
    tt_uint128 about_whole = spread->squares - (tt_uint128)whole * (tt_uint128)(spread->sum + rest);
    double fraction = tt_ratio((int64_t)rest, spread->count);
    double squares = about_whole <= INT64_MAX ? (double)(int64_t)about_whole : (double)about_whole;
    double variance = squares / spread->count - fraction * fraction;
    double widest = ((double)spread->max - (double)spread->min) / 2; /* a bound, for saturated squares */
    return (tt_stat){
        .min = spread->min,
        .min_rank = spread->min_rank,
        .max = spread->max,
        .max_rank = spread->max_rank,
        .mean = (int64_t)whole + tt_round(fraction),
        .stddev = variance > 0 ? tt_round(fmin(sqrt(variance), widest)) : 0,
    };
}

static int compare_integers(const void *a, const void *b)
{
    return TT_COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

int64_t tt_quantile(int64_t *values, int64_t count, int64_t percent)
{
    if (count == 0) {
        return 0;
    }
    qsort(values, (size_t)count, sizeof *values, compare_integers);
    return values[((count - 1) * percent + 49) / 100];
}

tt_rank_set tt_rank_set_of(int64_t rank)
{
    return (tt_rank_set){1, (int32_t)rank, {(int32_t)rank}};
}

static int64_t listed(const tt_rank_set *set)
{
    return tt_min(set->count, TT_LISTED_RANKS);
}

void tt_rank_set_combine(tt_rank_set *into, const tt_rank_set *from)
{
    tt_rank_set both = {into->count + from->count, (int32_t)tt_max(into->highest, from->highest), {0}};
    int64_t a = 0;
    int64_t b = 0;
    for (int64_t i = 0; i < listed(&both); i++) {
        bool from_a = b == listed(from) || (a < listed(into) && into->lowest[a] < from->lowest[b]);
        both.lowest[i] = from_a ? into->lowest[a++] : from->lowest[b++];
    }
    *into = both;
}

const char *tt_rank_set_text(tt_arena *arena, const tt_rank_set *set)
{
    if (set->count > 1 && set->highest - set->lowest[0] + 1 == set->count) {
        return tt_format(arena, "%d-%d", set->lowest[0], set->highest);
    }
    int64_t ranks[TT_LISTED_RANKS] = {0};
    for (int64_t i = 0; i < listed(set); i++) {
        ranks[i] = set->lowest[i];
    }
    return tt_number_list(arena, ranks, listed(set), set->count);
}

static int compare_cells(const void *left, const void *right)
{
    const tt_cell *a = left;
    const tt_cell *b = right;
    return a->key != b->key ? TT_COMPARE(a->key, b->key) : TT_COMPARE(a->path, b->path);
}

static void combine_cell(tt_cell *into, const tt_cell *from)
{
    if (tt_is_lower(from->min, from->min_rank, into->min, into->min_rank)) {
        into->min = from->min;
        into->min_rank = from->min_rank;
    }
    if (tt_is_higher(from->max, from->max_rank, into->max, into->max_rank)) {
        into->max = from->max;
        into->max_rank = from->max_rank;
    }
    into->tag = tt_max(into->tag, from->tag);
    into->members = (int32_t)tt_max(into->members, from->members);
    into->sum = tt_sum(into->sum, from->sum);
    into->count = (int32_t)tt_min((int64_t)into->count + from->count, INT32_MAX);
}

/* For an ordered list: joins equal cells, and drops the keys past the limit. */
static void compact(tt_cells *cells, int64_t key_limit)
{
    int64_t kept = 0;
    int64_t keys = 0;
    TT_EACH (const tt_cell, cell, *cells) {
        tt_cell *last = kept > 0 ? &cells->items[kept - 1] : NULL;
        if (last && compare_cells(last, cell) == 0) {
            combine_cell(last, cell);
            continue;
        }
        keys += !last || last->key != cell->key;
        if (keys > key_limit) {
            break;
        }
        cells->items[kept++] = *cell;
    }
    cells->count = kept;
}

void tt_cells_sort(tt_cells *cells)
{
    int64_t rising = 1;
    while (rising < cells->count && compare_cells(&cells->items[rising - 1], &cells->items[rising]) < 0) {
        rising++;
    }
    if (rising < cells->count) {
        qsort(cells->items, (size_t)cells->count, sizeof(tt_cell), compare_cells);
        compact(cells, INT64_MAX);
    }
}

/* And with no key past the limit. */
static bool have_same_cells(const tt_cells *a, const tt_cells *b, int64_t key_limit)
{
    int64_t keys = 0;
    for (int64_t i = 0; i < tt_min(a->count, b->count); i++) {
        if (compare_cells(&a->items[i], &b->items[i]) != 0) {
            return false;
        }
        keys += i == 0 || a->items[i].key != a->items[i - 1].key;
    }
    return a->count == b->count && keys <= key_limit;
}

void tt_cells_combine(tt_arena *arena, tt_cells *into, const tt_cells *from, int64_t key_limit)
{
    if (have_same_cells(into, from, key_limit)) { /* as the ranks of one program mostly do */
        for (int64_t i = 0; i < from->count; i++) {
            combine_cell(&into->items[i], &from->items[i]);
        }
        return;
    }
    /* In place, from the back, so that thousands of merges need no more memory than two. */
    TT_RESERVE(arena, into, into->count + from->count);
    int64_t a = into->count;
    into->count += from->count;
    for (int64_t b = from->count; b > 0;) {
        tt_cell *target = &into->items[a + b - 1];
        bool from_a = a > 0 && compare_cells(&into->items[a - 1], &from->items[b - 1]) > 0;
        *target = from_a ? into->items[--a] : from->items[--b];
    }
    compact(into, key_limit);
}

const tt_cell *tt_cells_end_of_key(const tt_cells *cells, const tt_cell *first)
{
    const tt_cell *end = first;
    while (end < cells->items + cells->count && end->key == first->key) {
        end++;
    }
    return end;
}
