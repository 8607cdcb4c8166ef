#include "dropin/gptl/columns.h"

#include "dropin/gptl/events.h"
#include "dropin/gptl/state.h"

#include <inttypes.h>

static const tt_timer *first_own_timer(const tt_timers *timers)
{
    int64_t earlier = tt_gptl_timers_before_initialize();
    return earlier < timers->count ? &timers->items[earlier] : timers->items;
}

tt_gptl_columns tt_gptl_choose_columns(const tt_timer_view *view)
{
    bool has_wall = tt_gptl_option(GPTLwall);
    return (tt_gptl_columns){
        .profile = view->profile,
        .has_cpu = tt_gptl_option(GPTLcpu),
        .has_wall = has_wall,
        .has_overhead = has_wall && tt_gptl_option(GPTLoverhead),
        .has_rates = has_wall && tt_gptl_option(GPTLpersec),
        .whole = has_wall && tt_gptl_option(GPTLpercent) ? first_own_timer(&view->threads[0]) : NULL,
    };
}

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
    const tt_gptl_event_list *events = tt_gptl_events();
    for (int i = 0; i < events->count; i++) {
        tt_out_printf(out, " %8s%s", events->items[i].heading,
                      columns->has_rates && events->items[i].is_preset ? " e6_/_sec" : "");
    }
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

static void write_events(tt_out *out, const tt_gptl_columns *columns, const tt_row *row)
{
    const tt_gptl_event_list *events = tt_gptl_events();
    for (const tt_gptl_event *event = events->items; event < events->items + events->count; event++) {
        double value = tt_gptl_event_in_row(event, row);
        bool is_small_count = event->divisor_slot == TT_NONE && value < TT_GPTL_MANY;
        tt_out_printf(out, is_small_count ? " %8.0f" : " %8.2e", value);
        if (columns->has_rates && event->is_preset) {
            tt_out_printf(out, " %8.2f", value * tt_ratio(1000, row->wall));
        }
    }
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
    write_events(out, columns, row);
    tt_out_char(out, '\n');
}
