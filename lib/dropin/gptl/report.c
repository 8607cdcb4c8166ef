/* timing.NNNNNN. */
#include "dropin/gptl/columns.h"
#include "dropin/gptl/outline.h"
#include "dropin/gptl/preamble.h"
#include "dropin/gptl/state.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LEAST_TREE_WIDTH = 7,
    LEAST_FLAT_WIDTH = 9,
    HIGHEST_ID = 999999
};

typedef struct {
    tt_out *out;
    tt_timer_view view;
    tt_gptl_columns columns;
} report;

static int64_t name_length(const tt_timer *timer)
{
    return (int64_t)strlen(timer->name);
}

static const char *mark_of(const tt_timer *timer)
{
    if (timer->is_running) {
        return "! ";
    }
    return tt_gptl_parent_count(timer) > 1 ? "* " : "  ";
}

static void write_tree(const report *page, const tt_timers *timers)
{
    tt_out *out = page->out;
    tt_outline lines = tt_gptl_outline(out->arena, timers, tt_gptl_option(GPTLprint_method));
    int64_t width = LEAST_TREE_WIDTH;
    TT_EACH (const tt_outline_line, line, lines) {
        width = tt_max(width, 2 * line->depth + name_length(line->timer));
    }
    tt_out_repeat(out, ' ', width + 3);
    tt_gptl_write_headings(out, &page->columns, false);
    TT_EACH (const tt_outline_line, line, lines) {
        tt_out_text(out, mark_of(line->timer));
        tt_out_repeat(out, ' ', 2 * line->depth);
        tt_out_padded(out, line->timer->name, width - 2 * line->depth);
        tt_gptl_write_figures(out, &page->columns, line->timer);
    }
}

static void write_flat(const report *page, const tt_timers *timers)
{
    int64_t width = LEAST_FLAT_WIDTH;
    TT_EACH (const tt_timer, timer, *timers) {
        width = tt_max(width, name_length(timer));
    }
    tt_out_repeat(page->out, ' ', width + 1);
    tt_gptl_write_headings(page->out, &page->columns, false);
    TT_EACH (const tt_timer, timer, *timers) {
        tt_out_padded(page->out, timer->name, width);
        tt_gptl_write_figures(page->out, &page->columns, timer);
    }
}

static void write_thread(const report *page, int64_t thread, bool is_flat)
{
    tt_out *out = page->out;
    const tt_timers *timers = &page->view.threads[thread];
    tt_out_printf(out, "\nStats for thread %" PRId64 ":\n", thread);
    if (is_flat) {
        write_flat(page, timers);
    } else {
        write_tree(page, timers);
    }
    int64_t calls = 0;
    TT_EACH (const tt_timer, timer, *timers) {
        calls = tt_sum(calls, timer->row.calls);
    }
    tt_out_text(out, page->columns.has_overhead ? "\n" : "");
    tt_out_printf(out, "Overhead sum = %9.3g wallclock seconds\n",
                  tt_in_seconds(tt_thread_overhead(&page->view, thread)));
    tt_out_printf(out, calls < TT_GPTL_MANY ? "Total calls  = %.0f\n" : "Total calls  = %9.3e\n",
                  (double)calls);
}

static void write_across_threads(const report *page, const tt_timer_chain *chain, int64_t width)
{
    tt_out *out = page->out;
    tt_timer sum = {0};
    for (const tt_timer *timer = chain->first; timer; timer = timer->on_next_thread) {
        tt_out_printf(out, "%03" PRId64 " ", timer->thread);
        tt_out_padded(out, timer->name, width);
        tt_gptl_write_figures(out, &page->columns, timer);
        tt_row_add(out->arena, &sum.row, &timer->row);
    }
    sum.row.recursive = chain->first->thread == 0 ? chain->first->row.recursive : 0; /* as GPTL has it */
    tt_out_text(out, "SUM ");
    tt_out_padded(out, chain->first->name, width);
    tt_gptl_write_figures(out, &page->columns, &sum);
    tt_out_char(out, '\n');
}

static void write_by_timer(const report *page)
{
    tt_out *out = page->out;
    int64_t width = 0;
    TT_EACH (const tt_timer_chain, chain, page->view.names) {
        width = tt_max(width, tt_chain_is_threaded(chain) ? name_length(chain->first) : 0);
    }
    tt_out_text(out, "\nSame stats sorted by timer for threaded regions:\n");
    tt_out_padded(out, "Thd", width + 5);
    tt_gptl_write_headings(out, &page->columns, true);
    TT_EACH (const tt_timer_chain, chain, page->view.names) {
        if (tt_chain_is_threaded(chain)) {
            write_across_threads(page, chain, width);
        }
    }
    if (page->columns.has_overhead) {
        tt_gptl_write_overheads(out, &page->view);
    }
}

static void write_parents_of(tt_out *out, const tt_timers *timers, const tt_timer *child)
{
    TT_EACH (const tt_timer_parent, parent, child->parents) {
        if (parent->starts > 0) {
            tt_out_printf(out, "%8" PRId64 " %s\n", parent->starts,
                          parent->timer == TT_NONE ? "GPTL_ROOT" : timers->items[parent->timer].name);
        }
    }
    tt_out_printf(out, "%8" PRId64 "   %s\n\n", child->row.calls, child->name);
}

static void write_multiple_parents(const report *page, int64_t thread)
{
    const tt_timers *timers = &page->view.threads[thread];
    bool has_title = false;
    TT_EACH (const tt_timer, timer, *timers) {
        if (tt_gptl_parent_count(timer) < 2) {
            continue;
        }
        if (!has_title) {
            tt_gptl_write_parents_title(page->out, thread);
        }
        has_title = true;
        write_parents_of(page->out, timers, timer);
    }
}

static void write_ending(const report *page)
{
    const tt_profile *profile = page->view.profile;
    int64_t bytes = 0;
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            bytes += (int64_t)(sizeof(tt_node) + strlen(profile->regions.items[row->region].name));
        }
    }
    tt_out_printf(page->out, "\nTotal GPTL memory usage = %g KB\n", tt_ratio(bytes, 1000));
    tt_out_text(page->out, "\nThread mapping:\n");
    for (int64_t thread = 0; thread < page->view.thread_count; thread++) {
        tt_out_printf(page->out, "GPTLthreadid[%" PRId64 "] = %" PRId64 "\n", thread,
                      thread == 0 || page->view.threads[thread].count > 0 ? thread : -1);
    }
}

static void write_report(tt_out *out, const void *unused)
{
    (void)unused;
    report page = {.out = out, .view = tt_view_timers(out->arena, TT_FRONT_END_GPTL, tt_gptl_thread_count())};
    page.columns = tt_gptl_choose_columns(&page.view);
    int64_t thread_count = page.view.thread_count;
    bool is_flat = tt_gptl_notice_overlap(page.view.profile);

    tt_gptl_write_preamble(out, page.view.profile, is_flat);
    for (int64_t thread = 0; thread < thread_count; thread++) {
        write_thread(&page, thread, is_flat);
    }
    if (thread_count > 1 && tt_gptl_option(GPTLdopr_threadsort)) {
        write_by_timer(&page);
    }
    /* No name is ever shortened, so nothing follows these lines. */
    for (int64_t thread = 0; thread < thread_count; thread++) {
        tt_out_printf(
            out, "thread %" PRId64 " long name translations (empty when no auto-instrumentation):\n", thread);
    }
    if (!is_flat && tt_gptl_option(GPTLdopr_multparent)) {
        for (int64_t thread = 0; thread < thread_count; thread++) {
            write_multiple_parents(&page, thread);
        }
    }
    write_ending(&page);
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
    char path[32] = "stderr";
    if (id >= 0 && id <= HIGHEST_ID) {
        snprintf(path, sizeof path, "timing.%06d", id);
    }
    return GPTLpr_file(path);
}
