#include "layout.h"

enum {
    WIDTH = 12, /* of every number */
    UNIT_WIDTH = 3
};

static const char *const headings[FT_COLUMN_COUNT] = {
    [FT_COLUMN_RESIDENT] = "alloc. RAM",   [FT_COLUMN_VIRTUAL] = "alloc. VM",
    [FT_COLUMN_HIGH_WATER] = "alloc. HWM", [FT_COLUMN_FLOPS] = "Mflop",
    [FT_COLUMN_FLOP_RATE] = "Mflop/s",     [FT_COLUMN_ACCESSES] = "loads+stores",
    [FT_COLUMN_BANDWIDTH] = "mem bandw.",  [FT_COLUMN_INTENSITY] = "arithm. Int.",
};

static bool is_shown(const ft_timer *timer, int column)
{
    return timer->columns & (1 << column);
}

void ft_write_heading(tt_out *out, const ft_timer *timer)
{
    tt_out_printf(out, " /= %-*s  %*s %*s", FT_NAME_LENGTH, "Group", WIDTH, "[s]", WIDTH, "fraction");
    int numbers = 2;
    for (int column = 0; column < FT_COLUMN_COUNT; column++) {
        if (is_shown(timer, column)) {
            tt_out_printf(out, " %*s", WIDTH, headings[column]);
            numbers++;
        }
    }
    tt_out_printf(out, "\n |  %*s", FT_NAME_LENGTH + 1, "");
    for (int i = 0; i < numbers; i++) {
        tt_out_char(out, ' ');
        tt_out_repeat(out, '=', WIDTH);
    }
    tt_out_char(out, '\n');
}

/* Where Fortran would print asterisks, this gives up decimals. */
static void write_fixed(tt_out *out, double value, int decimals)
{
    for (; decimals >= 0; decimals--) {
        const char *text = tt_format(out->arena, " %#*.*f", WIDTH, decimals, value);
        if (strlen(text) == WIDTH + 1) {
            tt_out_text(out, text);
            return;
        }
    }
    tt_out_printf(out, " %*.2E", WIDTH, value);
}

static void write_scaled(tt_out *out, double value)
{
    static const char *const units[] = {"ki", "Mi", "Gi", "Ti"};
    if (value > -1024 && value < 1024) {
        write_fixed(out, value, 2);
        return;
    }
    double scaled = value;
    for (int i = 0; i < TT_COUNT_OF(units); i++) {
        scaled /= 1024;
        if (scaled > -1024 && scaled < 1024) {
            tt_out_printf(out, " %*.2f %s", WIDTH - UNIT_WIDTH, scaled, units[i]);
            return;
        }
    }
    tt_out_printf(out, " %*.2E", WIDTH, value);
}

/* The program may trap division by zero. */
static double quotient(double dividend, double divisor)
{
    return divisor > 0 ? dividend / divisor : 0;
}

static void write_column(tt_out *out, const ft_timer *timer, ft_column column, const ft_amounts *amounts)
{
    double seconds = tt_ticks_to_seconds(amounts->ticks);
    double flops = (double)amounts->of[FT_MEASURE_FLOPS];
    double accesses = (double)amounts->of[FT_MEASURE_ACCESSES];
    switch (column) {
    case FT_COLUMN_RESIDENT:
        write_scaled(out, (double)amounts->of[FT_MEASURE_RESIDENT]);
        break;
    case FT_COLUMN_VIRTUAL:
        write_scaled(out, (double)amounts->of[FT_MEASURE_VIRTUAL]);
        break;
    case FT_COLUMN_HIGH_WATER:
        write_scaled(out, (double)amounts->of[FT_MEASURE_HIGH_WATER]);
        break;
    case FT_COLUMN_FLOPS:
        write_fixed(out, flops / 1e6, 2);
        break;
    case FT_COLUMN_FLOP_RATE:
        write_fixed(out, quotient(flops / 1e6, seconds), 2);
        break;
    case FT_COLUMN_ACCESSES:
        write_scaled(out, accesses);
        break;
    case FT_COLUMN_BANDWIDTH:
        write_scaled(out, quotient(accesses * timer->bytes_per_access, seconds));
        break;
    default:
        write_fixed(out, quotient(flops, accesses * timer->bytes_per_access), 4);
    }
}

/* A long name is cut, rather than what follows it. */
static void write_label(tt_out *out, const ft_row *row)
{
    const char *running = row->running ? " (running)" : "";
    const char *calls = row->calls > 1 ? tt_format(out->arena, "  (%lldx)", (long long)row->calls) : "";
    int64_t room = FT_NAME_LENGTH - (int64_t)(strlen(running) + strlen(calls));
    const char *name = tt_printable(out->arena, strcmp(row->name.bytes, " ") == 0 ? "" : row->name.bytes);
    const char *label = tt_format(out->arena, "%.*s%s%s", (int)tt_text_fit(name, room), name, running, calls);
    tt_out_text(out, label);
    tt_out_repeat(out, ' ', FT_NAME_LENGTH + 1 - tt_text_width(label));
}

void ft_write_row(tt_out *out, const ft_timer *timer, const ft_row *row, int64_t depth, double fraction)
{
    tt_out_repeat(out, ' ', 2 * depth + 1);
    tt_out_text(out, "|_ ");
    write_label(out, row);
    write_fixed(out, tt_ticks_to_seconds(row->amounts.ticks), 6);
    write_fixed(out, fraction, 3);
    for (int column = 0; column < FT_COLUMN_COUNT; column++) {
        if (is_shown(timer, column)) {
            write_column(out, timer, (ft_column)column, &row->amounts);
        }
    }
    tt_out_char(out, '\n');
}
