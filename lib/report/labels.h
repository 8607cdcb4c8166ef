/* What regions are called where the tree round them is not shown. No two have the same label. */
#ifndef TT_REPORT_LABELS_H
#define TT_REPORT_LABELS_H

#include "profile/summary.h"

typedef struct tt_labels {
    const tt_summary *summary;
    const char **names;
    tt_integers *levels; /* by region: how far up its callers are that tell it from its namesakes */
} tt_labels;

tt_labels tt_label_regions(tt_arena *arena, const tt_summary *summary);

/* "parent > name", and any caller further up that is needed: "setup > ... > halo > MPI_Sendrecv". */
const char *tt_label_of(tt_arena *arena, const tt_labels *labels, int64_t region);

/* A table that shows only some regions, in the tree's order. */
typedef struct tt_partial_tree {
    const tt_labels *labels;
    int64_t *child_depths; /* by region; 0 for one that has no row */
} tt_partial_tree;

typedef struct tt_row_name {
    int64_t depth;
    const char *text;
} tt_row_name;

tt_partial_tree tt_partial_tree_new(tt_arena *arena, const tt_labels *labels);

/* For the next row: its name under its parent if that has a row, and else its label at the margin. */
tt_row_name tt_name_row(tt_arena *arena, const tt_partial_tree *tree, int64_t region);

#endif
