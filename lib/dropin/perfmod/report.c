/* The fork's report on one rank. */
#include "dropin/gptl/events.h"
#include "dropin/gptl/outline.h"
#include "dropin/perfmod/fork.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    HIGHEST_ID = 999999
};

typedef struct {
    tt_out *out;
    tt_timer_view view;
    tt_gptl_columns columns;
} report;

static void write_headings(const report *page)
{
    tt_out *out = page->out;
    const tt_gptl_columns *columns = &page->columns;
    tt_out_text(out, "On  Called Recurse");
    tt_out_text(out, columns->has_cpu ? "Usr       sys       usr+sys   " : "");
    tt_out_text(out, columns->has_wall ? "   Wallclock          max          min" : "");
    if (columns->whole) {
        const char *name = columns->whole->name;
        tt_out_printf(out, "%%_of_%5.*s ", (int)tt_text_fit(name, 5), name);
    }
    tt_out_text(out, columns->has_overhead ? "     UTR Overhead " : "");
    tt_gptl_write_event_headings(out, columns->has_rates);
    tt_out_char(out, '\n');
}

static void write_calls(tt_out *out, const tt_row *row)
{
    bool is_few = row->calls < TT_GPTL_MANY;
    tt_out_printf(out, is_few ? "%8.0f" : "%8.1e", (double)row->calls);
    if (row->recursive == 0) {
        tt_out_text(out, "    -   ");
    } else {
        tt_out_printf(out, is_few ? " %6.0f " : " %6.0e ", (double)row->recursive);
    }
}

static void write_figures(const report *page, const tt_timer *timer)
{
    tt_out *out = page->out;
    const tt_gptl_columns *columns = &page->columns;
    const tt_row *row = &timer->row;
    tt_out_text(out, timer->is_running ? "  y" : "  -");
    write_calls(out, row);
    if (columns->has_cpu) {
        double user = tt_in_seconds(tt_reading_total(row, tt_metrics[TT_USER].key));
        double system = tt_in_seconds(tt_reading_total(row, tt_metrics[TT_SYSTEM].key));
        tt_out_printf(out, "%9.3f %9.3f %9.3f ", user, system, user + system);
    }
    if (columns->has_wall) {
        tt_out_printf(out, "%12.6f %12.6f %12.6f ", tt_in_seconds(row->wall), tt_in_seconds(row->longest),
                      tt_in_seconds(row->shortest));
    }
    if (columns->whole) {
        tt_out_printf(out, " %9.2f ", 100 * tt_ratio(row->wall, columns->whole->row.wall));
    }
    if (columns->has_overhead) {
        tt_out_printf(out, "%16.6f ", tt_in_seconds(tt_row_overhead(columns->profile, row)));
    }
    tt_gptl_write_events(out, row, columns->has_rates);
    tt_out_char(out, '\n');
}

static int64_t longest_name(const tt_timers *timers)
{
    int64_t longest = 0;
    TT_EACH (const tt_timer, timer, *timers) {
        longest = tt_max(longest, (int64_t)strlen(timer->name));
    }
    return longest;
}

static void write_tree(const report *page, const tt_timers *timers)
{
    tt_out *out = page->out;
    tt_outline lines = tt_gptl_outline(out->arena, timers, tt_gptl_option(GPTLprint_method));
    int64_t levels = 0;
    TT_EACH (const tt_outline_line, line, lines) {
        levels = tt_max(levels, line->depth + 1);
    }
    int64_t width = longest_name(timers) + 2 * levels;
    tt_out_repeat(out, ' ', width + tt_fork_quotes_width() + 3);
    write_headings(page);
    TT_EACH (const tt_outline_line, line, lines) {
        tt_out_text(out, tt_gptl_parent_count(line->timer) > 1 ? "* " : "  ");
        tt_out_repeat(out, ' ', 2 * line->depth);
        tt_fork_write_name(out, line->timer->name, width - 2 * line->depth);
        write_figures(page, line->timer);
    }
}

static void write_thread(const report *page, int64_t thread)
{
    tt_out *out = page->out;
    const tt_timers *timers = &page->view.threads[thread];
    tt_out_printf(out, "\nStats for thread %" PRId64 ":\n", thread);
    write_tree(page, timers);
    if (page->columns.has_overhead) {
        tt_out_printf(out, "\nOverhead sum = %9.3g wallclock seconds\n",
                      tt_in_seconds(tt_thread_overhead(&page->view, thread)));
    }
    int64_t calls = 0;
    TT_EACH (const tt_timer, timer, *timers) {
        calls = tt_sum(calls, timer->row.calls);
    }
    tt_out_printf(out, calls < TT_GPTL_MANY ? "Total calls  = %.0f\n" : "Total calls  = %9.3e\n",
                  (double)calls);
}

static void write_across_threads(const report *page, const tt_timer *first, int64_t width)
{
    tt_out *out = page->out;
    tt_timer sum = {.is_running = first->is_running};
    for (const tt_timer *timer = first; timer; timer = timer->on_next_thread) {
        tt_out_printf(out, "%03" PRId64 " ", timer->thread);
        tt_fork_write_name(out, timer->name, width);
        write_figures(page, timer);
        tt_row_add(out->arena, &sum.row, &timer->row);
    }
    tt_out_text(out, "SUM ");
    tt_fork_write_name(out, first->name, width);
    write_figures(page, &sum);
    tt_out_char(out, '\n');
}

static void write_by_timer(const report *page)
{
    tt_out *out = page->out;
    int64_t width = longest_name(&page->view.threads[0]);
    tt_out_text(out,
                "\nSame stats sorted by timer for threaded regions (for timers active on thread 0):\nThd");
    tt_out_repeat(out, ' ', width + 2);
    write_headings(page);
    TT_EACH (const tt_timer, timer, page->view.threads[0]) {
        if (timer->on_next_thread) {
            write_across_threads(page, timer, width);
        }
    }
    if (page->columns.has_overhead) {
        tt_gptl_write_overheads(out, &page->view);
    }
}

static void write_multiple_parents(const report *page, int64_t thread)
{
    tt_out *out = page->out;
    const tt_timers *timers = &page->view.threads[thread];
    bool has_title = false;
    TT_EACH (const tt_timer, timer, *timers) {
        if (tt_gptl_parent_count(timer) < 2) {
            continue;
        }
        if (!has_title) {
            tt_gptl_write_parents_title(out, thread);
            has_title = true;
        }
        TT_EACH (const tt_timer_parent, parent, timer->parents) {
            if (parent->starts > 0) {
                tt_out_printf(out, "%8" PRId64 " %-32s\n", parent->starts,
                              parent->timer == TT_NONE ? "GPTL_ROOT" : timers->items[parent->timer].name);
            }
        }
        tt_out_printf(out, "%8" PRId64 "   %-32s\n\n", timer->row.calls, timer->name);
    }
}

static void write_report(tt_out *out, const void *unused)
{
    (void)unused;
    report page = {.out = out, .view = tt_view_timers(out->arena, TT_FRONT_END_GPTL, tt_gptl_thread_count())};
    page.columns = tt_gptl_choose_columns(&page.view);
    int64_t thread_count = page.view.thread_count;

    tt_fork_write_version(out);
    tt_out_printf(out, "Print method was %s.\n", tt_gptl_method_words[tt_gptl_option(GPTLprint_method)]);
    if (tt_gptl_option(GPTLdopr_preamble)) {
        tt_out_text(out, "Times are in seconds, and include those of the timers inside.\n"
                         "The overhead is what a timer's starts and stops cost; its time includes half.\n"
                         "The mark * means several parents: the row adds up the calls from all of them.\n"
                         "A y means still running: the row has only the calls that have finished.\n");
    }
    for (int64_t thread = 0; thread < thread_count; thread++) {
        write_thread(&page, thread);
    }
    if (thread_count > 1 && tt_gptl_option(GPTLdopr_threadsort)) {
        write_by_timer(&page);
    }
    for (int64_t thread = 0; thread < thread_count && tt_gptl_option(GPTLdopr_multparent); thread++) {
        write_multiple_parents(&page, thread);
    }
    tt_out_char(out, '\n');
}

int GPTLpr_file(const char *path)
{
    if (!tt_gptl_require_initialised(__func__) || !tt_gptl_require_arguments(__func__, path)) {
        return -1;
    }
    return tt_gptl_check_delivery(__func__, path, tt_gptl_deliver(path, write_report, NULL));
}

int GPTLpr(int id)
{
    if (id < 0 || id > HIGHEST_ID) {
        return tt_gptl_fail("GPTLpr: the id must be from 0 to %d, not %d", HIGHEST_ID, id);
    }
    char path[32];
    snprintf(path, sizeof path, "timing.%d", id);
    return GPTLpr_file(path);
}
