/* The table of IRPF90 1.2.3. A column grows where the original would cut a name or print asterisks. */
#include "irpf90.h"

enum {
    COLUMNS = 6
};

typedef struct {
    const char *cells[COLUMNS];
} line;

static const line headings = {{"", "Calls", "Tot Cycles", "Avge Cycles", "Tot Secs", "Avge Secs"}};

/* Those of numbers include the blank before them. */
static const int64_t least_widths[COLUMNS] = {24, 8, 15, 15, 15, 15};

static line line_of(tt_arena *arena, const tt_irp_total *total)
{
    double seconds = tt_ticks_to_seconds(total->cycles);
    return (line){{
        tt_printable(arena, total->name),
        tt_format(arena, "%lld.", (long long)total->calls),
        tt_format(arena, "%lld.", (long long)total->cycles),
        tt_format(arena, "%.0f.", tt_ratio(total->cycles, total->calls)),
        tt_format(arena, "%.8f", seconds),
        tt_format(arena, "%.8f", seconds / (double)total->calls),
    }};
}

static void print_line(tt_arena *arena, const line *printed, const int64_t *widths)
{
    tt_out out = tt_out_to_memory(arena);
    tt_out_text(&out, printed->cells[0]);
    tt_out_repeat(&out, ' ', widths[0] - tt_text_width(printed->cells[0]));
    for (int column = 1; column < COLUMNS; column++) {
        tt_out_printf(&out, "%*s", (int)widths[column], printed->cells[column]);
    }
    ticktree_irpf90_write_line(out.bytes, out.used);
}

static void print_table(tt_arena *arena, void *unused)
{
    (void)unused;
    tt_irp_totals totals = tt_irp_read_totals(arena);
    line *lines = TT_NEW(arena, line, totals.count);
    for (int64_t i = 0; i < totals.count; i++) {
        lines[i] = line_of(arena, &totals.items[i]);
    }
    int64_t widths[COLUMNS];
    tt_out rule = tt_out_to_memory(arena);
    for (int column = 0; column < COLUMNS; column++) {
        widths[column] = least_widths[column];
        for (int64_t i = 0; i < totals.count; i++) {
            widths[column] = tt_max(widths[column], tt_text_width(lines[i].cells[column]) + (column > 0));
        }
        tt_out_repeat(&rule, '-', widths[column]);
    }
    print_line(arena, &headings, widths);
    ticktree_irpf90_write_line(rule.bytes, rule.used);
    for (int64_t i = 0; i < totals.count; i++) {
        print_line(arena, &lines[i], widths);
    }
}

void tt_irp_print(void)
{
    /* The other ranks' times are in their files, and in the summary. */
    if (tt_ensure_started() && tt_whoami()->rank != 0) {
        return;
    }
    if (!tt_run_in_scratch(print_table, NULL)) {
        tt_say("IRPF90: there is no memory left to print the table");
    }
}
