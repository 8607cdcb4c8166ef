/* An aligned table that fits a terminal: a column of indented names, then columns of figures.
 * Async-signal-safe. */
#ifndef TT_REPORT_TABLE_H
#define TT_REPORT_TABLE_H

#include "base/out.h"
#include "base/units.h"

enum {
    TT_PAGE_WIDTH = 120,
    TT_MAX_COLUMNS = 16
};

typedef struct tt_table {
    tt_out cells; /* each has a byte for its length before it, and a zero byte after it */
    const char *const *headings;
    int columns; /* the names' included */
    int next_column;
    int64_t rows;
    int64_t page_width; /* TT_PAGE_WIDTH, unless the caller widens it */
    int64_t widths[TT_MAX_COLUMNS];
} tt_table;

/* `headings` ends with null, and must outlive the table. A column with only empty cells is left out. */
tt_table tt_table_new(tt_arena *arena, const char *const *headings);

/* Starts a row. The name may be any text; `suffix`, such as ".sum" or " (open)", follows it. */
void tt_table_row(tt_table *table, int64_t depth, const char *name, const char *suffix);

/* Fills the row's next cell with printable text, which may be painted. Cells that are not filled are empty.
 */
void tt_table_cell(tt_table *table, const char *text);

/* The same without a copy, for ASCII that is put straight into the table. There is room for two tt_figure. */
char *tt_table_begin_figure(tt_table *table);
void tt_table_end_figure(tt_table *table, char *end);

/* Leaves the cells before the last column empty, and fills that. */
void tt_table_last_cell(tt_table *table, const char *text);

/* Writes nothing for a table without rows. A name too long for the page gets a line of its own. */
void tt_table_write(tt_out *out, tt_table *table);

#endif
