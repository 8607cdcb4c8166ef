#include "dropin/gptl/summary.h"

#include "dropin/gptl/columns.h"
#include "dropin/gptl/preamble.h"
#include "dropin/gptl/state.h"

#include <inttypes.h>
#include <math.h>

static int range_count(const tt_gptl_summary *summary)
{
    return 1 + summary->events->count;
}

static size_t entry_size(const tt_gptl_summary *summary)
{
    return sizeof(tt_gptl_entry) + (size_t)range_count(summary) * sizeof(tt_gptl_range);
}

/* The earlier rank or thread wins a tie. */
static void widen(tt_gptl_range *range, const tt_gptl_range *later)
{
    if (later->most.value > range->most.value) {
        range->most = later->most;
    }
    if (later->least.value < range->least.value) {
        range->least = later->least;
    }
}

static void add_entry(tt_arena *arena, tt_gptl_summary *summary, const char *name, const tt_gptl_entry *added)
{
    int64_t index = tt_paths_find(arena, &summary->names, TT_NONE, name);
    if (index == TT_NONE) {
        tt_paths_add(arena, &summary->names, TT_NONE, tt_copy_text(arena, name));
        *TT_PUSH(arena, &summary->entries) = tt_copy(arena, added, 1, entry_size(summary));
        return;
    }
    tt_gptl_entry *entry = summary->entries.items[index];
    double gap = added->mean - entry->mean;
    double share = tt_ratio(added->ranks, entry->ranks + added->ranks);
    entry->spread += added->spread + gap * gap * share * (double)entry->ranks;
    entry->mean += gap * share;
    entry->ranks += added->ranks;
    entry->calls = tt_sum(entry->calls, added->calls);
    entry->running += added->running;
    for (int i = 0; i < range_count(summary); i++) {
        widen(&entry->ranges[i], &added->ranges[i]);
    }
}

/* An event of rank 0's that this rank does not count is 0 here. */
static double value_of(const tt_gptl_summary *summary, const tt_timer *timer, int range)
{
    if (range == 0) {
        return tt_in_seconds(timer->row.wall);
    }
    const tt_gptl_event *event = tt_gptl_find_event(summary->events->items[range - 1].name);
    return event ? tt_gptl_event_in_row(event, &timer->row) : 0;
}

static void describe_chain(const tt_gptl_summary *summary, const tt_timer_chain *chain, int rank,
                           tt_gptl_entry *entry)
{
    *entry = (tt_gptl_entry){.ranks = 1};
    for (const tt_timer *timer = chain->first; timer; timer = timer->on_next_thread) {
        entry->calls = tt_sum(entry->calls, timer->row.calls);
        entry->running += timer->is_running;
        for (int i = 0; i < range_count(summary); i++) {
            tt_gptl_extreme here = {value_of(summary, timer, i), rank, (int32_t)timer->thread};
            tt_gptl_range range = {here, here};
            if (timer == chain->first) {
                entry->ranges[i] = range;
            }
            widen(&entry->ranges[i], &range);
        }
    }
    entry->mean = entry->ranges[0].most.value;
}

void tt_gptl_summary_add_own(tt_arena *arena, tt_gptl_summary *summary, int rank)
{
    summary->own_threads = tt_gptl_thread_count();
    summary->totals = (tt_gptl_totals){1, summary->own_threads, GPTLnum_errors(), 0};
    if (tt_gptl_is(TT_GPTL_UNINITIALISED) || !tt_ensure_started()) {
        return;
    }
    tt_timer_view view = tt_view_timers(arena, TT_FRONT_END_GPTL, summary->own_threads);
    tt_gptl_entry *entry = tt_alloc(arena, 1, entry_size(summary));
    TT_EACH (const tt_timer_chain, chain, view.names) {
        describe_chain(summary, chain, rank, entry);
        add_entry(arena, summary, chain->first->name, entry);
    }
}

/* The totals, all entries, and then all names with their terminators. */
tt_out tt_gptl_summary_pack(tt_arena *arena, const tt_gptl_summary *summary)
{
    tt_out out = tt_out_to_memory(arena);
    tt_gptl_totals totals = summary->totals;
    totals.name_count = summary->entries.count;
    tt_out_bytes(&out, &totals, sizeof totals);
    for (int64_t i = 0; i < summary->entries.count; i++) {
        tt_out_bytes(&out, summary->entries.items[i], entry_size(summary));
    }
    TT_EACH (const tt_path, path, summary->names.list) {
        tt_out_bytes(&out, path->name, strlen(path->name) + 1);
    }
    return out;
}

void tt_gptl_summary_add_packed(tt_arena *arena, tt_gptl_summary *summary, const char *packed)
{
    const tt_gptl_totals *totals = (const void *)packed;
    summary->totals.ranks += totals->ranks;
    summary->totals.errors += totals->errors;
    summary->totals.most_threads = tt_max(summary->totals.most_threads, totals->most_threads);
    const char *entry = packed + sizeof *totals;
    const char *name = entry + (size_t)totals->name_count * entry_size(summary);
    for (int64_t i = 0; i < totals->name_count; i++) {
        add_entry(arena, summary, name, (const void *)entry);
        entry += entry_size(summary);
        name += strlen(name) + 1;
    }
}

static void write_place(tt_out *out, const tt_gptl_summary *summary, tt_gptl_extreme extreme)
{
    if (summary->totals.most_threads > 1) {
        tt_out_printf(out, " (%6d %5d)", extreme.rank, extreme.thread);
    } else {
        tt_out_printf(out, " (%6d)", extreme.rank);
    }
}

static void write_entry(tt_out *out, const tt_gptl_summary *summary, const tt_gptl_entry *entry)
{
    tt_gptl_write_count(out, entry->calls);
    tt_out_printf(out, " %6" PRId64 " %9.3f %9.3f", entry->ranks, entry->mean,
                  sqrt(entry->spread * tt_ratio(1, entry->ranks - 1)));
    for (int i = 0; i < range_count(summary); i++) {
        const tt_gptl_extreme extremes[] = {entry->ranges[i].most, entry->ranges[i].least};
        for (int end = 0; end < TT_COUNT_OF(extremes); end++) {
            tt_out_printf(out, i == 0 ? " %9.3f" : " %11.2e", extremes[end].value);
            write_place(out, summary, extremes[end]);
        }
    }
    tt_out_char(out, '\n');
}

static void write_headings(tt_out *out, const tt_gptl_summary *summary, int64_t width)
{
    const char *place = summary->totals.most_threads > 1 ? "(rank  thread)" : "(rank  )";
    tt_out_padded(out, "name", width);
    tt_out_printf(out, "   ncalls nranks mean_time   std_dev   wallmax %s   wallmin %s", place, place);
    for (int i = 0; i < summary->events->count; i++) {
        const char *heading = summary->events->items[i].heading;
        tt_out_printf(out, " %8smax %s %8smin %s", heading, place, heading, place);
    }
    tt_out_char(out, '\n');
}

/* After the table, so that each row of it keeps GPTL's form. */
static void write_running(tt_out *out, const tt_gptl_summary *summary)
{
    const char *separator = "\n";
    for (int64_t i = 0; i < summary->entries.count; i++) {
        if (summary->entries.items[i]->running > 0 && summary->entries.items[i]->calls > 0) {
            tt_out_printf(
                out, "%sNOTE: only finished calls are shown; %s is currently ON for %" PRId64 " threads\n",
                separator, summary->names.list.items[i].name, summary->entries.items[i]->running);
            separator = "";
        }
    }
}

void tt_gptl_summary_write(tt_out *out, const void *context)
{
    const tt_gptl_summary *summary = context;
    tt_gptl_write_version(out, summary->totals.errors > 0);
    tt_out_printf(out, "Total ranks in communicator=%" PRId64 "\nnthreads on rank 0=%" PRId64 "\n",
                  summary->totals.ranks, summary->own_threads);
    tt_out_text(out, "Times are in seconds. A rank that never started a timer is left out of its row.\n"
                     "'ncalls' is the finished calls of all ranks and threads.\n"
                     "'nranks' is the ranks that have the timer.\n"
                     "'mean_time' and 'std_dev' are over those ranks, each with its slowest thread.\n"
                     "'wallmax' and 'wallmin' are the largest and smallest total of any thread.\n\n");
    int64_t width = 0;
    TT_EACH (const tt_path, path, summary->names.list) {
        width = tt_max(width, (int64_t)strlen(path->name));
    }
    write_headings(out, summary, width);
    for (int64_t i = 0; i < summary->entries.count; i++) {
        const tt_gptl_entry *entry = summary->entries.items[i];
        tt_out_padded(out, summary->names.list.items[i].name, width);
        if (entry->running > 0 && entry->calls == 0) {
            tt_out_printf(out, " NOT PRINTED: timer is currently ON for %" PRId64 " threads\n",
                          entry->running);
        } else {
            write_entry(out, summary, entry);
        }
    }
    write_running(out, summary);
}
