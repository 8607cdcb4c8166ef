#include "dropin/gptl/columns.h"

#include "dropin/gptl/state.h"

#include <inttypes.h>

void tt_gptl_write_headings(tt_out *out, const tt_gptl_columns *columns, bool by_timer)
{
    tt_out_text(out, "  Called  Recurse");
    tt_out_text(out, columns->has_cpu ? "     usr       sys  usr+sys" : "");
    tt_out_text(out, columns->has_wall ? "     Wall      max      min" : "");
    if (columns->whole) {
        const char *start =
            tt_format(out->arena, "%.*s", (int)tt_text_fit(columns->whole->name, 4), columns->whole->name);
        tt_out_printf(out, " %%_of_%4s%s", start, by_timer ? " " : "");
    }
    tt_out_text(out, columns->has_overhead ? "   selfOH parentOH" : "");
    tt_out_text(out, columns->profile->mpi_wrapped ? " AVG_MPI_BYTES" : "");
    tt_gptl_write_event_headings(out, columns->has_rates);
    tt_out_char(out, '\n');
}

void tt_gptl_write_count(tt_out *out, int64_t count)
{
    if (count < TT_GPTL_MANY) {
        tt_out_printf(out, " %8" PRId64, count);
    } else {
        tt_out_printf(out, " %8.1e", (double)count);
    }
}

static void write_calls(tt_out *out, const tt_row *row)
{
    tt_gptl_write_count(out, row->calls);
    if (row->recursive == 0) {
        tt_out_text(out, "     -   ");
    } else if (row->calls < TT_GPTL_MANY) {
        tt_gptl_write_count(out, row->recursive);
    } else {
        tt_out_printf(out, " %8.0e", (double)row->recursive);
    }
}

static void write_time(tt_out *out, int64_t nanoseconds)
{
    double seconds = tt_in_seconds(nanoseconds);
    tt_out_printf(out, seconds < 0.01 ? " %8.2e" : " %8.3f", seconds);
}

void tt_gptl_write_figures(tt_out *out, const tt_gptl_columns *columns, const tt_timer *timer)
{
    const tt_row *row = &timer->row;
    write_calls(out, row);
    if (columns->has_cpu) {
        double user = tt_in_seconds(tt_reading_total(row, tt_metrics[TT_USER].key));
        double system = tt_in_seconds(tt_reading_total(row, tt_metrics[TT_SYSTEM].key));
        tt_out_printf(out, " %8.1e %8.1e %8.1e", user, system, user + system);
    }
    if (columns->has_wall) {
        write_time(out, row->wall);
        write_time(out, row->longest);
        write_time(out, row->shortest);
    }
    if (columns->whole) {
        tt_out_printf(out, " %8.2f", 100 * tt_ratio(row->wall, columns->whole->row.wall));
    }
    if (columns->has_overhead) {
        /* About half of a start and of a stop lies on either side of its reading of the clock. */
        double half = tt_in_seconds(tt_row_overhead(columns->profile, row)) / 2;
        tt_out_printf(out, " %8.3f %8.3f", half, half);
    }
    if (columns->profile->mpi_wrapped && row->bytes > 0) {
        tt_out_printf(out, "%13.3e ", tt_ratio(row->bytes, row->calls));
    } else if (columns->profile->mpi_wrapped) {
        tt_out_text(out, "       -      ");
    }
    tt_gptl_write_events(out, row, columns->has_rates);
    tt_out_char(out, '\n');
}
