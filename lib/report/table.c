#include "report/table.h"

#include "base/text.h"

enum {
    DEEPEST_INDENT = 16, /* deeper rows state their depth instead */
    NARROWEST_NAMES = 24,
    SHORT_CELL = 16
};

/* The codes of tt_paint take no room. */
static int64_t cell_width(const char *text)
{
    int64_t width = tt_text_width(text);
    for (const char *code = strchr(text, '\033'); code; code = strchr(code + 1, '\033')) {
        width -= (int64_t)strcspn(code, "m") + 1;
    }
    return width;
}

static void end_cell(tt_table *table, size_t begin)
{
    tt_out_char(&table->cells, '\0');
    int64_t *width = &table->widths[table->next_column++];
    /* Text is never wider than it is long, so most cells need no measuring. */
    if ((int64_t)(table->cells.used - begin) - 1 > *width) {
        *width = tt_max(*width, cell_width(table->cells.bytes + begin));
    }
}

static void end_row(tt_table *table)
{
    if (table->rows > 0) {
        tt_out_repeat(&table->cells, '\0', table->columns - table->next_column);
    }
    table->next_column = table->columns;
}

tt_table tt_table_new(tt_arena *arena, const char *const *headings)
{
    tt_table table = {.cells = tt_out_to_memory(arena), .headings = headings, .page_width = TT_PAGE_WIDTH};
    while (headings[table.columns] && table.columns < TT_MAX_COLUMNS) {
        table.columns++;
    }
    return table;
}

void tt_table_row(tt_table *table, int64_t depth, const char *name, const char *suffix)
{
    end_row(table);
    table->rows++;
    table->next_column = 0;
    size_t begin = table->cells.used;
    tt_out_repeat(&table->cells, ' ', 2 * tt_min(depth, DEEPEST_INDENT));
    if (depth > DEEPEST_INDENT) {
        tt_out_char(&table->cells, '[');
        tt_out_integer(&table->cells, depth);
        tt_out_text(&table->cells, "] ");
    }
    tt_out_text(&table->cells, tt_printable(table->cells.arena, name));
    tt_out_text(&table->cells, suffix);
    end_cell(table, begin);
}

void tt_table_cell(tt_table *table, const char *text)
{
    if (table->next_column < table->columns) {
        size_t begin = table->cells.used;
        /* A figure has just been stored byte by byte, which would stall strlen's wide loads. */
        char *at = tt_out_room(&table->cells, SHORT_CELL);
        size_t length = 0;
        for (; length < SHORT_CELL && text[length]; length++) {
            at[length] = text[length];
        }
        table->cells.used += length;
        if (text[length]) {
            tt_out_text(&table->cells, text + length);
        }
        end_cell(table, begin);
    }
}

void tt_table_last_cell(tt_table *table, const char *text)
{
    while (table->next_column < table->columns - 1) {
        tt_table_cell(table, "");
    }
    tt_table_cell(table, text);
}

/* Returns the blanks owed before the first figure. */
static int64_t write_name(tt_out *out, const char *name, int64_t width)
{
    int64_t taken = tt_text_width(name);
    if (taken <= width) {
        tt_out_text(out, name);
        return width - taken;
    }
    while (*name) {
        size_t line = tt_text_fit(name, TT_PAGE_WIDTH);
        tt_out_bytes(out, name, line);
        tt_out_char(out, '\n');
        name += line;
    }
    return width;
}

/* The usual cell is too short to be worth two calls. */
static void write_cell(tt_out *out, int64_t blanks, const char *cell, size_t length)
{
    if (blanks < 0 || blanks > SHORT_CELL || length > SHORT_CELL) {
        tt_out_repeat(out, ' ', blanks);
        tt_out_bytes(out, cell, length);
        return;
    }
    char *at = (char *)memset(tt_out_room(out, 2 * SHORT_CELL), ' ', SHORT_CELL) + blanks;
    for (size_t i = 0; cell[i]; i++) {
        at[i] = cell[i];
    }
    out->used += (size_t)blanks + length;
}

/* Returns the end of the row's cells. */
static const char *write_line(tt_out *out, const tt_table *table, const char *cell, int64_t gap)
{
    int64_t owed = write_name(out, cell, table->widths[0]);
    cell += strlen(cell) + 1;
    for (int column = 1; column < table->columns; column++) {
        owed += table->widths[column] > 0 ? gap + table->widths[column] : 0;
        size_t length = 0;
        while (cell[length] >= ' ' && cell[length] <= '~') {
            length++;
        }
        int64_t width = (int64_t)length; /* of plain text, which nearly all is */
        if (cell[length]) {
            length = strlen(cell);
            width = cell_width(cell);
        }
        if (table->widths[column] > 0 && length > 0) {
            write_cell(out, owed - width, cell, length);
            owed = 0;
        }
        cell += length + 1;
    }
    tt_out_char(out, '\n');
    return cell;
}

/* Returns the gap between columns: two blanks if the names leave room. */
static int64_t lay_out(tt_table *table)
{
    int64_t figures = 0;
    int64_t shown = 0;
    for (int column = 0; column < table->columns; column++) {
        if (table->widths[column] > 0) {
            table->widths[column] = tt_max(table->widths[column], tt_text_width(table->headings[column]));
            figures += column > 0 ? table->widths[column] : 0;
            shown += column > 0;
        }
    }
    int64_t gap = table->widths[0] + figures + 2 * shown <= table->page_width ? 2 : 1;
    table->widths[0] =
        tt_min(table->widths[0], tt_max(table->page_width - figures - gap * shown, NARROWEST_NAMES));
    return gap;
}

void tt_table_write(tt_out *out, tt_table *table)
{
    if (table->rows == 0) {
        return;
    }
    end_row(table);
    int64_t gap = lay_out(table);
    tt_out headings = tt_out_to_memory(table->cells.arena);
    for (int column = 0; column < table->columns; column++) {
        tt_out_bytes(&headings, table->headings[column], strlen(table->headings[column]) + 1);
    }
    write_line(out, table, headings.bytes, gap);
    const char *next = table->cells.bytes;
    for (int64_t row = 0; row < table->rows; row++) {
        next = write_line(out, table, next, gap);
    }
}
