#include "dropin/gptl/summary.h"

#include "dropin/gptl/state.h"
#include "dropin/gptl_shared/view.h"

/* The merge has one time for each rank and region, and finds the extremes over ranks. So a timer becomes a
 * top-level region with its slowest thread, and each extreme that the table shows a region under that, with
 * the thread that has it. An extreme's row also has the rank's threads that count, as its calls, and their
 * sum, as its bytes. */

int tt_gptl_extreme_count(const tt_gptl_summary *summary)
{
    return 2 * (1 + summary->events.count);
}

static bool is_least(int extreme)
{
    return extreme % 2 == 1;
}

static const char **name_extremes(tt_arena *arena, const tt_gptl_summary *summary)
{
    const char **names = TT_NEW(arena, const char *, tt_gptl_extreme_count(summary));
    for (int extreme = 0; extreme < tt_gptl_extreme_count(summary); extreme++) {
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

static bool counts(const tt_timer *timer)
{
    return timer->row.calls > 0 || !tt_gptl_sums_finished_timers_only;
}

/* The lower thread wins a tie. Null if no thread counts. */
static const tt_timer *timer_with(const tt_gptl_summary *summary, const tt_timer_chain *chain, int extreme)
{
    const tt_timer *best = NULL;
    for (const tt_timer *timer = chain->first; timer; timer = timer->on_next_thread) {
        int64_t gain = best ? value_of(summary, timer, extreme) - value_of(summary, best, extreme) : 0;
        if (counts(timer) && (!best || (is_least(extreme) ? gain < 0 : gain > 0))) {
            best = timer;
        }
    }
    return best;
}

static void add_sums(const tt_gptl_summary *summary, const tt_timer_chain *chain, int extreme, tt_row *row)
{
    for (const tt_timer *timer = chain->first; timer; timer = timer->on_next_thread) {
        double value = (sortable){.bits = value_of(summary, timer, extreme)}.value;
        if (counts(timer)) {
            row->calls++;
            row->bytes = tt_sum(row->bytes, extreme < 2 ? timer->row.wall : tt_round(value));
        }
    }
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
        for (int extreme = 0; extreme < tt_gptl_extreme_count(summary); extreme++) {
            const tt_timer *timer = timer_with(summary, chain, extreme);
            if (timer) {
                tt_row *row = TT_PUSH(arena, &threads[timer->thread].rows);
                *row = (tt_row){.region = profile->regions.count, .wall = value_of(summary, timer, extreme)};
                add_sums(summary, chain, extreme, row);
            }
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
    tt_merge *merge = tt_merge_of(arena, &profile);
    tt_merge_widen(arena, merge);
    summary->merge = merge;
}

/* A timer's extremes come right after it in every merge, since each rank that has it has them all. */
int64_t tt_gptl_next_timer(const tt_gptl_summary *summary, int64_t path)
{
    return path + 1 + tt_gptl_extreme_count(summary);
}

const char *tt_gptl_timer_name(const tt_out *out, const tt_gptl_summary *summary, int64_t path)
{
    return tt_printable(out->arena, summary->merge->paths.list.items[path].name);
}

tt_gptl_extreme tt_gptl_extreme_at(const tt_gptl_summary *summary, int64_t timer, int extreme)
{
    int64_t path = timer + 1 + extreme;
    const tt_merged_region *region = &summary->merge->regions.items[path];
    if (region->calls == 0) {
        return (tt_gptl_extreme){0};
    }
    const tt_spread *spread = &summary->merge->columns[TT_WALL].items[path];
    bool least = is_least(extreme);
    return (tt_gptl_extreme){
        .value = (sortable){.bits = least ? spread->min : spread->max}.value,
        .rank = least ? spread->min_rank : spread->max_rank,
        .thread = least ? region->min_thread : region->max_thread,
        .ranks = spread->count,
        .threads = region->calls,
        .sum = extreme < 2 ? tt_in_seconds(region->bytes) : (double)region->bytes,
    };
}
