/* The fixed-width layout of the table. */
#include "base/text.h"
#include "base/units.h"
#include "tapenade/table.h"

enum {
    NAME_WIDTH = 25,
    CELL_WIDTH = 14
};

static void write_name(tt_out *out, const char *name)
{
    tt_out_repeat(out, ' ', NAME_WIDTH - tt_text_width(name));
    tt_out_text(out, name);
}

static void write_cell(tt_out *out, const char *text)
{
    tt_out_repeat(out, ' ', tt_max(CELL_WIDTH - (int64_t)strlen(text), 1));
    tt_out_text(out, text);
}

void tt_tapenade_write_table(tt_out *out, const tt_tapenade_table *table)
{
    /* Scripts look for these words, misspelling included. */
    static const char *const headings[TT_TAPENADE_COLUMNS] = {
        "call_count", "snap_count", "taping",    "snapshoting",
        "fwdtime",    "totaltime",  "totalsize", "snapshottime",
    };
    write_name(out, "name");
    for (int column = 0; column < TT_TAPENADE_COLUMNS; column++) {
        write_cell(out, headings[column]);
    }
    tt_out_char(out, '\n');
    TT_EACH (const tt_tapenade_row, row, table->rows) {
        write_name(out, tt_printable(out->arena, row->name));
        for (int column = 0; column < TT_TAPENADE_COLUMNS; column++) {
            write_cell(out, tt_exact(row->cells[column]).text);
        }
        tt_out_char(out, '\n');
    }
}
