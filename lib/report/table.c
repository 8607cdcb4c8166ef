#include "report/table.h"

#include "base/text.h"

#include <limits.h>

enum {
    DEEPEST_INDENT = 16, /* deeper rows state their depth instead */
    NARROWEST_NAMES = 24,
    SHORT_CELL = 16,
    /* In place of the length of a cell that is longer, or that is not as wide as it is long. */
    UNUSUAL = UCHAR_MAX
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

static void widen_column(tt_table *table, int64_t width)
{
    table->widths[table->next_column] = tt_max(table->widths[table->next_column], width);
    table->next_column++;
}

static size_t begin_cell(tt_out *cells)
{
    tt_out_char(cells, '\0');
    return cells->used;
}

/* Returns the cell's width. */
static int64_t end_cell(tt_out *cells, size_t begin)
{
    int64_t length = (int64_t)(cells->used - begin);
    const char *text = tt_out_string(cells) + begin;
    int64_t width = tt_is_plain(text, (size_t)length) ? length : cell_width(text);
    cells->bytes[begin - 1] = (char)(width == length && length < UNUSUAL ? length : UNUSUAL);
    tt_out_char(cells, '\0');
    return width;
}

static void end_row(tt_table *table)
{
    if (table->rows > 0) {
        tt_out_repeat(&table->cells, '\0', 2 * (int64_t)(table->columns - table->next_column));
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
    size_t begin = begin_cell(&table->cells);
    tt_out_repeat(&table->cells, ' ', 2 * tt_min(depth, DEEPEST_INDENT));
    if (depth > DEEPEST_INDENT) {
        tt_out_char(&table->cells, '[');
        tt_out_integer(&table->cells, depth);
        tt_out_text(&table->cells, "] ");
    }
    tt_out_text(&table->cells, tt_printable(table->cells.arena, name));
    tt_out_text(&table->cells, suffix);
    widen_column(table, end_cell(&table->cells, begin));
}

char *tt_table_begin_figure(tt_table *table)
{
    return tt_out_room(&table->cells, 2 * sizeof(tt_figure) + 2) + 1;
}

void tt_table_end_figure(tt_table *table, char *end)
{
    char *start = table->cells.bytes + table->cells.used;
    if (table->next_column < table->columns) {
        *start = (char)(end - start - 1);
        *end = '\0';
        table->cells.used += (size_t)(end - start) + 1;
        widen_column(table, end - start - 1);
    }
}

static TT_NOINLINE void add_any_cell(tt_table *table, const char *text)
{
    if (table->next_column < table->columns) {
        size_t begin = begin_cell(&table->cells);
        tt_out_text(&table->cells, text);
        widen_column(table, end_cell(&table->cells, begin));
    }
}

void tt_table_cell(tt_table *table, const char *text)
{
    char *at = tt_table_begin_figure(table);
    size_t length = 0;
    for (; length < SHORT_CELL && text[length] >= ' ' && text[length] <= '~'; length++) {
        at[length] = text[length];
    }
    if (text[length]) {
        add_any_cell(table, text);
    } else {
        tt_table_end_figure(table, at + length);
    }
}

void tt_table_last_cell(tt_table *table, const char *text)
{
    while (table->next_column < table->columns - 1) {
        tt_table_cell(table, "");
    }
    tt_table_cell(table, text);
}

typedef struct {
    const char *text;
    size_t length;
    int64_t width;
} cell;

/* Moves on to the next. */
TT_INLINE cell take_cell(const char **at)
{
    size_t length = (unsigned char)**at;
    cell taken = {*at + 1, length, (int64_t)length};
    if (length == UNUSUAL) {
        taken.length = strlen(taken.text);
        taken.width = cell_width(taken.text);
    }
    *at += taken.length + 2;
    return taken;
}

/* Returns the blanks owed before the first figure. */
static int64_t write_name(tt_out *out, cell name, int64_t width)
{
    if (name.width <= width) {
        tt_out_bytes(out, name.text, name.length);
        return width - name.width;
    }
    for (const char *rest = name.text; *rest;) {
        size_t line = tt_text_fit(rest, TT_PAGE_WIDTH);
        tt_out_bytes(out, rest, line);
        tt_out_char(out, '\n');
        rest += line;
    }
    return width;
}

/* The usual cell is too short to be worth two calls. Its neighbours' bytes come along, and do not count. */
static void write_cell(tt_out *out, int64_t blanks, cell figure)
{
    if (blanks < 0 || blanks > SHORT_CELL || figure.length > SHORT_CELL) {
        tt_out_repeat(out, ' ', blanks);
        tt_out_bytes(out, figure.text, figure.length);
        return;
    }
    char *at = memset(tt_out_room(out, 2 * SHORT_CELL), ' ', SHORT_CELL);
    memcpy(at + blanks, figure.text, SHORT_CELL);
    out->used += (size_t)blanks + figure.length;
}

/* Returns the end of the row's cells, after which SHORT_CELL bytes must be readable. */
static const char *write_line(tt_out *out, const tt_table *table, const char *cells, int64_t gap)
{
    int64_t owed = write_name(out, take_cell(&cells), table->widths[0]);
    for (int column = 1; column < table->columns; column++) {
        cell figure = take_cell(&cells);
        owed += table->widths[column] > 0 ? gap + table->widths[column] : 0;
        if (table->widths[column] > 0 && figure.length > 0) {
            write_cell(out, owed - figure.width, figure);
            owed = 0;
        }
    }
    tt_out_char(out, '\n');
    return cells;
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
        size_t begin = begin_cell(&headings);
        tt_out_text(&headings, table->headings[column]);
        end_cell(&headings, begin);
    }
    tt_out_room(&headings, SHORT_CELL);
    tt_out_room(&table->cells, SHORT_CELL);
    write_line(out, table, headings.bytes, gap);
    const char *next = table->cells.bytes;
    for (int64_t row = 0; row < table->rows; row++) {
        next = write_line(out, table, next, gap);
    }
}
