/* The layout of timing.summary. */
#include "dropin/gptl/summary.h"

#include "dropin/gptl/columns.h"
#include "dropin/gptl/preamble.h"
#include "dropin/gptl/state.h"

#include <inttypes.h>
#include <math.h>

static void write_extreme(tt_out *out, const tt_gptl_summary *summary, int64_t path, int extreme)
{
    tt_gptl_extreme found = tt_gptl_extreme_at(summary, path, extreme);
    tt_out_printf(out, extreme < 2 ? " %9.3f" : " %11.2e", found.value);
    tt_out_printf(out, " (%6d", found.rank);
    if (summary->most_threads > 1) {
        tt_out_printf(out, " %5d", found.thread);
    }
    tt_out_char(out, ')');
}

static void write_timer(tt_out *out, const tt_gptl_summary *summary, int64_t path)
{
    const tt_merged_region *timer = &summary->merge->regions.items[path];
    if (timer->open > 0 && timer->calls == 0) {
        tt_out_printf(out, " NOT PRINTED: timer is currently ON for %" PRId64 " threads\n", timer->open);
        return;
    }
    tt_stat wall = tt_spread_stat(&summary->merge->columns[TT_WALL].items[path]);
    int32_t ranks = summary->merge->columns[TT_WALL].items[path].count;
    double sample_deviation = tt_in_seconds(wall.stddev) * sqrt(tt_ratio(ranks, ranks - 1));
    tt_gptl_write_count(out, timer->calls);
    tt_out_printf(out, " %6d %9.3f %9.3f", ranks, tt_in_seconds(wall.mean), sample_deviation);
    for (int extreme = 0; extreme < tt_gptl_extreme_count(summary); extreme++) {
        write_extreme(out, summary, path, extreme);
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

/* After the table, so that each row of it keeps GPTL's form. */
static void write_running(tt_out *out, const tt_gptl_summary *summary)
{
    const char *separator = "\n";
    for (int64_t path = 1; path < summary->merge->regions.count; path = tt_gptl_next_timer(summary, path)) {
        const tt_merged_region *timer = &summary->merge->regions.items[path];
        if (timer->open > 0 && timer->calls > 0) {
            tt_out_printf(
                out, "%sNOTE: only finished calls are shown; %s is currently ON for %" PRId64 " threads\n",
                separator, tt_gptl_timer_name(out, summary, path), timer->open);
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
    for (int64_t path = 1; path < summary->merge->regions.count; path = tt_gptl_next_timer(summary, path)) {
        width = tt_max(width, (int64_t)strlen(tt_gptl_timer_name(out, summary, path)));
    }
    write_headings(out, summary, width);
    for (int64_t path = 1; path < summary->merge->regions.count; path = tt_gptl_next_timer(summary, path)) {
        tt_out_padded(out, tt_gptl_timer_name(out, summary, path), width);
        write_timer(out, summary, path);
    }
    write_running(out, summary);
}
