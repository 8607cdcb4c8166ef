/* Which of a summary's regions a view shows, and in what order. */
#ifndef TT_ANALYSIS_OUTLINE_H
#define TT_ANALYSIS_OUTLINE_H

#include "analysis/amount.h"
#include "profile/summary.h"

/* Names rise; all else falls. */
typedef enum tt_sort_key {
    TT_SORT_ORDER, /* of first call */
    TT_SORT_TIME,
    TT_SORT_SELF,
    TT_SORT_MAX,
    TT_SORT_IMBALANCE, /* the slowest rank's time over the mean, as a time */
    TT_SORT_CALLS,
    TT_SORT_NAME
} tt_sort_key;

/* {0} is the whole tree, in the program's order. */
typedef struct tt_view {
    bool flat; /* a line for each name, not for each path */
    tt_sort_key sort;
    int64_t depth; /* levels of the tree to show; 0 for all */
    tt_amount threshold;
    tt_integers roots; /* only these regions, in rising order, and what is under them; empty for all */
} tt_view;

/* A path, a name, or the remainder that stands for those left out. Times are as tt_time_per_rank's. */
typedef struct tt_outline_line {
    const char *name; /* null for a remainder */
    int64_t region;   /* the path, or one of the members */
    int64_t depth;
    int64_t members; /* the paths of a name; the paths or names in a remainder */
    int64_t calls;
    int64_t wall;
    int64_t self;
    int64_t max; /* of a name with several paths, a bound: their slowest ranks may differ */
    int64_t imbalance;
} tt_outline_line;
typedef TT_LIST(tt_outline_line) tt_outline;

tt_outline tt_outline_of(tt_arena *arena, const tt_summary *summary, const tt_view *view);

#endif
