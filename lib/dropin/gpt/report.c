#include "dropin/gpt/report.h"

#include "dropin/gptl_shared/view.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    LEAST_NAME_WIDTH = 15,
    LEAST_LABEL_WIDTH = 19,
    TITLE_WIDTH = 10,
    LARGEST_PLAIN_COUNT = 1000000
};

static const char *const titles[pcl_end] = {
    [usrsys] = "Usr       Sys       Usr+Sys   ",
    [wall] = "Wallclock Max       Min       ",
    [pcl_l1dcache_miss] = "L1 D miss",
    [pcl_l2cache_miss] = "L2 miss",
    [pcl_cycles] = "Cycles",
    [pcl_elapsed_cycles] = "E-Cycles",
    [pcl_fp_instr] = "FP instr",
    [pcl_loadstore_instr] = "L/S instr",
    [pcl_instr] = "Instruct",
    [pcl_stall] = "Stall",
};

typedef struct {
    tt_out *out;
    const tt_gpt_setup *setup;
    tt_timer_view view;
} report;

static void write_top(const report *page)
{
    const tt_profile *profile = page->view.profile;
    tt_out_printf(page->out, "Procid = %d\n", page->setup->procid);
    tt_out_printf(page->out, "Wallclock timer cost est.: %8.3g usec per start/stop pair\n",
                  tt_ratio(profile->pair_cost_ps, 1000000));
    if (page->setup->is_on[usrsys]) {
        tt_out_printf(page->out, "CPU timer cost est.:       %8.3g usec per start/stop pair\n",
                      tt_ratio(tt_max(profile->probed_pair_cost_ps - profile->pair_cost_ps, 0), 1000000));
    }
    tt_out_printf(page->out, "CPU accumulation interval is %g seconds\n", tt_ratio(1, sysconf(_SC_CLK_TCK)));
}

static void write_headings(const report *page, int64_t width)
{
    tt_out_padded(page->out, "Name", width);
    tt_out_padded(page->out, "Called", TITLE_WIDTH);
    for (int option = usrsys; option < pcl_end; option++) {
        if (page->setup->is_on[option] && titles[option]) {
            tt_out_padded(page->out, titles[option], TITLE_WIDTH);
        }
    }
    tt_out_char(page->out, '\n');
}

static void write_times(tt_out *out, int64_t first, int64_t second, int64_t third)
{
    tt_out_printf(out, "%9.3f %9.3f %9.3f ", tt_in_seconds(first), tt_in_seconds(second),
                  tt_in_seconds(third));
}

static void write_row(const report *page, const char *label, int64_t width, const tt_row *row)
{
    tt_out *out = page->out;
    tt_out_padded(out, label, width);
    /* A count of nine digits would touch a name that fills its column. */
    bool would_touch = row->calls >= 100000000 && (int64_t)strlen(label) >= width;
    tt_out_printf(out, "%s%9" PRId64 " ", would_touch ? " " : "", row->calls);
    if (page->setup->is_on[usrsys]) {
        int64_t user = tt_reading_total(row, tt_metrics[TT_USER].key);
        int64_t system = tt_reading_total(row, tt_metrics[TT_SYSTEM].key);
        write_times(out, user, system, user + system);
    }
    if (page->setup->is_on[wall]) {
        write_times(out, row->wall, row->longest, row->shortest);
    }
    for (int option = pcl_start + 1; option < pcl_end; option++) {
        if (page->setup->is_on[option]) {
            int64_t count = tt_reading_total(row, tt_slot_name(page->setup->slots[option]));
            tt_out_printf(out, count > LARGEST_PLAIN_COUNT ? "%9.3e " : "%9.0f ", (double)count);
        }
    }
    tt_out_char(out, '\n');
}

/* The cycles are those of the clock that ticktree reads. */
static void write_overhead(const report *page, const char *label, int64_t thread)
{
    double seconds = tt_in_seconds(tt_thread_overhead(&page->view, thread));
    tt_out_printf(page->out, "%s (wallclock seconds) = %12.6f\n", label, seconds);
    if (page->setup->is_on[pcl_cycles]) {
        tt_out_printf(page->out, "%s (cycles) = %12.6e\n", label,
                      seconds * (double)page->view.profile->ticks_per_second);
    }
}

static int64_t indent_of(const tt_timer *timer)
{
    return timer->depth == TT_NONE ? 0 : 2 * timer->depth;
}

static void write_thread(const report *page, int64_t thread)
{
    tt_out *out = page->out;
    int64_t name_width = LEAST_NAME_WIDTH;
    int64_t deepest = 0;
    TT_EACH (const tt_timer, timer, page->view.threads[thread]) {
        name_width = tt_max(name_width, (int64_t)strlen(timer->name));
        deepest = tt_max(deepest, indent_of(timer));
    }
    tt_out_printf(out, "\nStats for thread %" PRId64 ":\n", thread);
    write_headings(page, name_width + deepest);
    TT_EACH (const tt_timer, timer, page->view.threads[thread]) {
        if (timer->is_running) {
            tt_out_printf(out, "Timer %s was not off.  No stats will be printed\n", timer->name);
        } else {
            tt_out_repeat(out, ' ', indent_of(timer));
            write_row(page, timer->name, name_width + deepest - indent_of(timer), &timer->row);
        }
    }
    tt_out_char(out, '\n');
    write_overhead(page, "TIMER OVERHEAD", thread);
}

static void write_across_threads(const report *page, const tt_timer_chain *chain, int64_t width)
{
    tt_arena *arena = page->out->arena;
    tt_row sum = {0};
    for (const tt_timer *timer = chain->first; timer; timer = timer->on_next_thread) {
        if (!timer->is_running) {
            write_row(page, tt_format(arena, "%s.%" PRId64, timer->name, timer->thread), width, &timer->row);
            tt_row_add(arena, &sum, &timer->row);
        }
    }
    write_row(page, tt_format(arena, "%s.sum", chain->first->name), width, &sum);
    tt_out_char(page->out, '\n');
}

static void write_by_timer(const report *page)
{
    int64_t width = 0;
    TT_EACH (const tt_timer_chain, chain, page->view.names) {
        if (tt_chain_is_threaded(chain)) {
            width = tt_max(width, (int64_t)(strlen(chain->first->name) + strlen(".sum")));
        }
    }
    if (width == 0) {
        return;
    }
    width = tt_max(width, LEAST_LABEL_WIDTH);
    tt_out_text(page->out, "\nSame stats sorted by timer with thread number appended:\n");
    write_headings(page, width);
    TT_EACH (const tt_timer_chain, chain, page->view.names) {
        if (tt_chain_is_threaded(chain)) {
            write_across_threads(page, chain, width);
        }
    }
}

void tt_gpt_write_report(tt_out *out, const void *context)
{
    const tt_gpt_setup *setup = context;
    report page = {out, setup, tt_view_timers(out->arena, TT_FRONT_END_GPT, setup->thread_count)};
    write_top(&page);
    for (int64_t thread = 0; thread < page.view.thread_count; thread++) {
        if (page.view.threads[thread].count > 0) {
            write_thread(&page, thread);
        }
    }
    write_by_timer(&page);
    for (int64_t thread = 0; thread < page.view.thread_count; thread++) {
        write_overhead(&page, tt_format(out->arena, "OVERHEAD.%-3" PRId64, thread), thread);
    }
}
