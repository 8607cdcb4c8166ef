/* The layout of the statistics over ranks, which CIME's get_timing.py parses. */
#include "dropin/gptl/summary.h"
#include "dropin/gptl_shared/view.h"
#include "dropin/perfmod/fork.h"

#include <inttypes.h>

static void write_headings(tt_out *out, const tt_gptl_summary *summary, int64_t width)
{
    tt_out_padded(out, "name", width + tt_fork_quotes_width());
    tt_out_text(out, " on  processes  threads        count      walltotal"
                     "   wallmax (proc   thrd  )   wallmin (proc   thrd  )");
    for (int i = 0; i < summary->events.count; i++) {
        const char *event = summary->events.items[i].heading;
        tt_out_printf(out, "    %8stotal %8smax (proc   thrd  ) %8smin (proc   thrd  )", event, event, event);
    }
    tt_out_char(out, '\n');
}

/* At least 6, and enough to lose no digit: the parser derives the model's steps from a count. */
static int decimals_for(int64_t count)
{
    while (count > 0 && count % 10 == 0) {
        count /= 10;
    }
    int decimals = 0;
    for (; count >= 10; count /= 10) {
        decimals++;
    }
    return (int)tt_max(decimals, 6);
}

static void write_timer(tt_out *out, const tt_gptl_summary *summary, int64_t path)
{
    const tt_merged_region *timer = &summary->merge->regions.items[path];
    tt_gptl_extreme wall = tt_gptl_extreme_at(summary, path, 0);
    tt_out_printf(out, "  %c   %8d %8" PRId64 " %12.*e   %12.6e", timer->open > 0 ? 'y' : '-', wall.ranks,
                  wall.threads, decimals_for(timer->calls), (double)timer->calls, wall.sum);
    for (int extreme = 0; extreme < tt_gptl_extreme_count(summary); extreme++) {
        tt_gptl_extreme found = tt_gptl_extreme_at(summary, path, extreme);
        if (extreme >= 2 && extreme % 2 == 0) {
            tt_out_printf(out, "     %12.6e", found.sum);
        }
        tt_out_printf(out, extreme < 2 ? " %9.3f (%6d %6d)" : "  %9.3e  (%6d %6d)", found.value, found.rank,
                      found.thread);
    }
    tt_out_char(out, '\n');
}

void tt_gptl_summary_write(tt_out *out, const void *context)
{
    const tt_gptl_summary *summary = context;
    tt_fork_write_version(out);
    tt_out_text(out,
                "'count' and 'walltotal' are sums over ranks and threads; the extremes are threads' totals.\n"
                "'on' is y for a timer that is running somewhere: only its finished calls are shown.\n\n");
    int64_t end = summary->merge->regions.count;
    int64_t width = 0;
    for (int64_t path = 1; path < end; path = tt_gptl_next_timer(summary, path)) {
        width = tt_max(width, (int64_t)strlen(tt_gptl_timer_name(out, summary, path)));
    }
    write_headings(out, summary, width);
    for (int64_t path = 1; path < end; path = tt_gptl_next_timer(summary, path)) {
        tt_fork_write_name(out, tt_gptl_timer_name(out, summary, path), width);
        write_timer(out, summary, path);
    }
    tt_out_char(out, '\n');
}
