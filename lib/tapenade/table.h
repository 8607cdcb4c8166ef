/* The table of Tapenade's `profile` tool: one row for each name in a stretch of the log. */
#ifndef TT_TAPENADE_TABLE_H
#define TT_TAPENADE_TABLE_H

#include "base/out.h"

#include <stdio.h>

/* In the table's order. Times are ticks, and sizes bytes. */
typedef enum tt_tapenade_column {
    TT_TAPENADE_CALLS,
    TT_TAPENADE_SNAPSHOTS,
    TT_TAPENADE_TAPED_SIZE,
    TT_TAPENADE_SNAPSHOT_SIZE,
    TT_TAPENADE_FORWARD_TIME,
    TT_TAPENADE_TOTAL_TIME,
    TT_TAPENADE_TOTAL_SIZE,
    TT_TAPENADE_SNAPSHOT_TIME,
    TT_TAPENADE_COLUMNS
} tt_tapenade_column;

typedef struct tt_tapenade_row {
    const char *name;
    int64_t cells[TT_TAPENADE_COLUMNS];
} tt_tapenade_row;

typedef struct tt_tapenade_request {
    bool with_callees; /* the total time is inclusive */
    bool whole_log;    /* instead of its first adjoint branch */
} tt_tapenade_request;

typedef struct tt_tapenade_table {
    TT_LIST(tt_tapenade_row) rows; /* in bytewise order of name */
    TT_LIST(const char *) warnings;
    const char *error; /* "offset N: what is wrong", and then the rest is empty; or null */
} tt_tapenade_table;

/* Reads `log` to its end. */
tt_tapenade_table tt_tapenade_tabulate(tt_arena *arena, FILE *log, tt_tapenade_request request);

void tt_tapenade_write_table(tt_out *out, const tt_tapenade_table *table);

#endif
