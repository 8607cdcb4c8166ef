#include "dropin/gptl/summary.h"

#include "dropin/gptl/columns.h"
#include "dropin/gptl/preamble.h"
#include "dropin/gptl/state.h"

#include <inttypes.h>
#include <math.h>

/* The merge has one time for each rank and region, and finds the extremes over ranks. So a timer becomes a
 * top-level region with its slowest thread, and each extreme that the table shows a region under that, with
 * the thread that has it. Extremes 0 and 1 are the most and the least wall time; each event has two more. */

static int extreme_count(const tt_gptl_summary *summary)
{
    return 2 * (1 + summary->events.count);
}

static bool is_least(int extreme)
{
    return extreme % 2 == 1;
}

static const char **name_extremes(tt_arena *arena, const tt_gptl_summary *summary)
{
    const char **names = TT_NEW(arena, const char *, extreme_count(summary));
    for (int extreme = 0; extreme < extreme_count(summary); extreme++) {
        names[extreme] = tt_format(arena, "%d", extreme);
    }
    return names;
}

/* An event may be a ratio. Doubles that are not negative have the same order as their bits. */
typedef union {
    double value;
    int64_t bits;
} sortable;

/* An event of rank 0's that this rank does not count is 0 here. */
static int64_t value_of(const tt_gptl_summary *summary, const tt_timer *timer, int extreme)
{
    if (extreme < 2) {
        return (sortable){tt_in_seconds(timer->row.wall)}.bits;
    }
    const tt_gptl_event *event = tt_gptl_find_event(summary->events.items[extreme / 2 - 1].name);
    return event ? tt_max((sortable){tt_gptl_event_in_row(event, &timer->row)}.bits, 0) : 0;
}

/* The lower thread wins a tie. */
static const tt_timer *timer_with(const tt_gptl_summary *summary, const tt_timer_chain *chain, int extreme)
{
    const tt_timer *best = chain->first;
    for (const tt_timer *timer = best; timer; timer = timer->on_next_thread) {
        int64_t gain = value_of(summary, timer, extreme) - value_of(summary, best, extreme);
        best = (is_least(extreme) ? gain < 0 : gain > 0) ? timer : best;
    }
    return best;
}

static void add_timers(tt_arena *arena, const tt_gptl_summary *summary, tt_profile *profile)
{
    tt_timer_view view = tt_view_timers(arena, TT_FRONT_END_GPTL, 1);
    const char **extremes = name_extremes(arena, summary);
    for (int64_t number = 0; number < view.thread_count; number++) {
        *TT_PUSH(arena, &profile->threads) = (tt_thread_profile){.number = number};
    }
    tt_thread_profile *threads = profile->threads.items;
    TT_EACH (const tt_timer_chain, chain, view.names) {
        int64_t region = profile->regions.count;
        const char *name = view.profile->regions.items[chain->first->row.region].name;
        *TT_PUSH(arena, &profile->regions) = (tt_region){.name = name, .parent = TT_NONE};
        for (const tt_timer *timer = chain->first; timer; timer = timer->on_next_thread) {
            *TT_PUSH(arena, &threads[timer->thread].rows) = (tt_row){.region = region,
                                                                     .calls = timer->row.calls,
                                                                     .open = timer->is_running,
                                                                     .wall = timer->row.wall};
        }
        for (int extreme = 0; extreme < extreme_count(summary); extreme++) {
            const tt_timer *timer = timer_with(summary, chain, extreme);
            *TT_PUSH(arena, &threads[timer->thread].rows) =
                (tt_row){.region = profile->regions.count, .wall = value_of(summary, timer, extreme)};
            *TT_PUSH(arena, &profile->regions) = (tt_region){.name = extremes[extreme], .parent = region};
        }
    }
}

void tt_gptl_summary_fill(tt_arena *arena, void *context)
{
    tt_gptl_summary *summary = context;
    tt_profile profile = {.run = {.id = "", .program = "", .ranks = summary->ranks},
                          .rank = summary->rank,
                          .host = "",
                          .ending = TT_ENDING_FINALIZE};
    if (!tt_gptl_is(TT_GPTL_UNINITIALISED) && tt_ensure_started()) {
        add_timers(arena, summary, &profile);
    }
    summary->merge = tt_merge_of(arena, &profile);
}

static tt_stat wall_at(const tt_merge *merge, int64_t path)
{
    return tt_spread_stat(&merge->columns[TT_WALL].items[path]);
}

static void write_extreme(tt_out *out, const tt_gptl_summary *summary, int64_t path, int extreme)
{
    tt_stat stat = wall_at(summary->merge, path);
    const tt_merged_region *region = &summary->merge->regions.items[path];
    sortable found = {.bits = is_least(extreme) ? stat.min : stat.max};
    tt_out_printf(out, extreme < 2 ? " %9.3f" : " %11.2e", found.value);
    tt_out_printf(out, " (%6" PRId64, is_least(extreme) ? stat.min_rank : stat.max_rank);
    if (summary->most_threads > 1) {
        tt_out_printf(out, " %5d", is_least(extreme) ? region->min_thread : region->max_thread);
    }
    tt_out_char(out, ')');
}

/* A timer's extremes come right after it in every merge, since each rank that has it has them all. */
static void write_timer(tt_out *out, const tt_gptl_summary *summary, int64_t path)
{
    const tt_merged_region *timer = &summary->merge->regions.items[path];
    if (timer->open > 0 && timer->calls == 0) {
        tt_out_printf(out, " NOT PRINTED: timer is currently ON for %" PRId64 " threads\n", timer->open);
        return;
    }
    tt_stat wall = wall_at(summary->merge, path);
    int32_t ranks = summary->merge->columns[TT_WALL].items[path].count;
    double sample_deviation = tt_in_seconds(wall.stddev) * sqrt(tt_ratio(ranks, ranks - 1));
    tt_gptl_write_count(out, timer->calls);
    tt_out_printf(out, " %6d %9.3f %9.3f", ranks, tt_in_seconds(wall.mean), sample_deviation);
    for (int extreme = 0; extreme < extreme_count(summary); extreme++) {
        write_extreme(out, summary, path + 1 + extreme, extreme);
    }
    tt_out_char(out, '\n');
}

static void write_headings(tt_out *out, const tt_gptl_summary *summary, int64_t width)
{
    const char *place = summary->most_threads > 1 ? "(rank  thread)" : "(rank  )";
    tt_out_padded(out, "name", width);
    tt_out_printf(out, "   ncalls nranks mean_time   std_dev   wallmax %s   wallmin %s", place, place);
    for (int i = 0; i < summary->events.count; i++) {
        const char *heading = summary->events.items[i].heading;
        tt_out_printf(out, " %8smax %s %8smin %s", heading, place, heading, place);
    }
    tt_out_char(out, '\n');
}

static const char *name_at(const tt_out *out, const tt_gptl_summary *summary, int64_t path)
{
    return tt_printable(out->arena, summary->merge->paths.list.items[path].name);
}

static int64_t next_timer(const tt_gptl_summary *summary, int64_t path)
{
    return path + 1 + extreme_count(summary);
}

/* After the table, so that each row of it keeps GPTL's form. */
static void write_running(tt_out *out, const tt_gptl_summary *summary)
{
    const char *separator = "\n";
    for (int64_t path = 1; path < summary->merge->regions.count; path = next_timer(summary, path)) {
        const tt_merged_region *timer = &summary->merge->regions.items[path];
        if (timer->open > 0 && timer->calls > 0) {
            tt_out_printf(
                out, "%sNOTE: only finished calls are shown; %s is currently ON for %" PRId64 " threads\n",
                separator, name_at(out, summary, path), timer->open);
            separator = "";
        }
    }
}

void tt_gptl_summary_write(tt_out *out, const void *context)
{
    const tt_gptl_summary *summary = context;
    tt_gptl_write_version(out, summary->has_errors);
    tt_out_printf(out, "Total ranks in communicator=%d\nnthreads on rank 0=%d\n", summary->ranks,
                  tt_gptl_thread_count());
    tt_out_text(out, "Times are in seconds. A rank that never started a timer is left out of its row.\n"
                     "'ncalls' is the finished calls of all ranks and threads.\n"
                     "'nranks' is the ranks that have the timer.\n"
                     "'mean_time' and 'std_dev' are over those ranks, each with its slowest thread.\n"
                     "'wallmax' and 'wallmin' are the largest and smallest total of any thread.\n\n");
    int64_t width = 0;
    for (int64_t path = 1; path < summary->merge->regions.count; path = next_timer(summary, path)) {
        width = tt_max(width, (int64_t)strlen(name_at(out, summary, path)));
    }
    write_headings(out, summary, width);
    for (int64_t path = 1; path < summary->merge->regions.count; path = next_timer(summary, path)) {
        tt_out_padded(out, name_at(out, summary, path), width);
        write_timer(out, summary, path);
    }
    write_running(out, summary);
}
