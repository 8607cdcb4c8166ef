/* The summary's first lines: the run, what was found, and the figures that describe all of it. */
#include "analysis/regions.h"
#include "base/text.h"
#include "report/phrases.h"
#include "report/table.h"
#include "report/text.h"

#include <inttypes.h>

enum {
    LABEL_WIDTH = 12,
    FIRST_FINDINGS = 5,
    BRIEF_ITEMS = 3,         /* findings, and hot spots */
    LEAST_BRIEF_SHARE = 100, /* one part in so many */
    LINES_OF_FINDINGS = 20,  /* in the head */
    NOTABLE_SHARE_OF_STEP = 10
};

void tt_write_head_line(tt_out *out, const char *label, const char *text)
{
    tt_out_printf(out, "%-*s", LABEL_WIDTH, label);
    tt_out_wrapped(out, tt_printable(out->arena, text), LABEL_WIDTH, TT_PAGE_WIDTH);
}

static void write_findings(tt_out *out, const tt_summary *summary, int64_t first, int64_t end)
{
    for (int64_t i = first; i < end; i++) {
        const char *number = tt_format(out->arena, "%3" PRId64 ". ", i + 1);
        tt_out_text(out, number);
        tt_out_wrapped(out, tt_printable(out->arena, summary->findings.items[i].text),
                       (int64_t)strlen(number), TT_PAGE_WIDTH);
    }
}

static const char *first_findings(tt_arena *arena, const tt_summary *summary, int64_t count)
{
    tt_out text = tt_out_to_memory(arena);
    write_findings(&text, summary, 0, count);
    return tt_out_string(&text);
}

/* How many the head has room for, in full. */
static int64_t findings_in_head(tt_arena *arena, const tt_summary *summary)
{
    int64_t count = tt_min(summary->findings.count, FIRST_FINDINGS);
    while (tt_count_lines(first_findings(arena, summary, count)) > LINES_OF_FINDINGS) {
        count--;
    }
    return count;
}

static void write_first_findings(tt_out *out, const tt_summary *summary)
{
    int64_t whole = findings_in_head(out->arena, summary);
    const char *text = first_findings(out->arena, summary, tt_max(whole, 1));
    tt_out_text(out, "\nFindings\n");
    tt_out_bytes(out, text, tt_lines_fit(text, LINES_OF_FINDINGS));
    if (whole == 0) {
        tt_out_text(out, "     (continued under Further findings)\n");
    } else if (whole < summary->findings.count) {
        tt_out_printf(out, "     (%" PRId64 " more under Further findings)\n",
                      summary->findings.count - whole);
    }
}

void tt_write_further_findings(tt_out *out, const tt_summary *summary)
{
    int64_t first = findings_in_head(out->arena, summary);
    if (first < summary->findings.count) {
        tt_out_text(out, "\nFurther findings\n");
        write_findings(out, summary, first, summary->findings.count);
    }
}

static void write_title(tt_out *out, const tt_summary *summary)
{
    const tt_summary_run *run = &summary->run;
    const char *name = run->program;
    if (tt_is_one_component(summary) && *run->job->component) {
        name = TT_JOIN(out->arena, run->job->component, " (", run->program, ")");
    }
    tt_out_printf(out, "ticktree summary of %s: %s", tt_printable(out->arena, name),
                  tt_counted(out->arena, run->ranks, "rank"));
    if (run->threads > 1) {
        tt_out_printf(out, " x %" PRId64 " threads", run->threads);
    }
    tt_out_printf(out, ", %s\n", tt_duration(tt_summary_elapsed(summary)).text);
}

static void write_efficiency(tt_out *out, const tt_efficiency *efficiency)
{
    tt_out text = tt_out_to_memory(out->arena);
    if (efficiency->openmp >= 0 && efficiency->parallel >= 0) {
        tt_out_printf(&text,
                      "%s = %s MPI (%s load balance x %s communication) x %s OpenMP (threads at useful work)",
                      tt_percent(efficiency->parallel * efficiency->openmp).text,
                      tt_percent(efficiency->parallel).text, tt_percent(efficiency->load_balance).text,
                      tt_percent(efficiency->communication).text, tt_percent(efficiency->openmp).text);
    } else if (efficiency->openmp >= 0) {
        tt_out_printf(&text, "%s OpenMP (threads at useful work)", tt_percent(efficiency->openmp).text);
    } else if (efficiency->parallel >= 0) {
        tt_out_printf(&text, "%s parallel = %s load balance x %s communication",
                      tt_percent(efficiency->parallel).text, tt_percent(efficiency->load_balance).text,
                      tt_percent(efficiency->communication).text);
    }
    if (efficiency->thread_balance >= 0 && efficiency->openmp < 0) {
        tt_out_printf(&text, "%s%s thread balance", text.used ? "; " : "",
                      tt_percent(efficiency->thread_balance).text);
    }
    tt_write_head_line(out, "Efficiency", tt_out_string(&text));
}

static bool is_notable(const tt_step_summary *steps, int64_t difference)
{
    return steps->median > 0 && tt_max(difference, -difference) > steps->median / NOTABLE_SHARE_OF_STEP;
}

static void write_slowest_step(tt_out *out, const tt_summary *summary, const tt_slow_step *slow)
{
    const char *cause = slow->region == TT_NONE
                            ? "code outside all regions"
                            : tt_spoken_name(out->arena, tt_summary_at(summary, slow->region)->name);
    tt_write_head_line(out, "Slowest",
                       tt_format(out->arena, "step %" PRId64 " took %s; %s grew most in it, on rank %" PRId64,
                                 slow->step, tt_duration(slow->duration).text, cause, slow->rank));
}

static void write_steps(tt_out *out, const tt_summary *summary)
{
    const tt_step_summary *steps = summary->steps;
    tt_out text = tt_out_to_memory(out->arena);
    tt_out_integer(&text, steps->count);
    if (steps->sample_numbers.count > 0) {
        tt_out_printf(&text, ", typically %s (80%% between %s and %s)", tt_duration(steps->median).text,
                      tt_duration(steps->low).text, tt_duration(steps->high).text);
    }
    if (is_notable(steps, steps->mean - steps->median)) {
        tt_out_printf(&text, "; mean %s", tt_duration(steps->mean).text);
    }
    if (is_notable(steps, steps->drift)) {
        tt_out_printf(&text, "; drift %s%s", steps->drift > 0 ? "+" : "",
                      tt_percent(tt_ratio(steps->drift, steps->median)).text);
    }
    tt_write_head_line(out, "Steps", tt_out_string(&text));
    if (steps->slowest.count > 0 && is_notable(steps, steps->slowest.items[0].duration - steps->median)) {
        write_slowest_step(out, summary, &steps->slowest.items[0]);
    }
}

static void write_memory(tt_out *out, const tt_summary *summary)
{
    const tt_stat *peak = summary->run.peak_resident_bytes;
    tt_out text = tt_out_to_memory(out->arena);
    tt_out_printf(&text, "peak resident size %s on rank %" PRId64, tt_byte_size(peak->max).text,
                  peak->max_rank);
    if (summary->whole.ranks > 1) {
        tt_out_printf(&text, "; mean %s", tt_byte_size(peak->mean).text);
    }
    tt_write_head_line(out, "Memory", tt_out_string(&text));
}

void tt_write_summary_head(tt_out *out, const tt_summary *summary)
{
    write_title(out, summary);
    if (summary->findings.count > 0) {
        write_first_findings(out, summary);
    }
    tt_write_components(out, summary);
    tt_out_char(out, '\n');
    if (summary->throughput) {
        tt_write_throughput(out, summary->throughput);
    }
    if (summary->whole.efficiency) {
        write_efficiency(out, summary->whole.efficiency);
    }
    tt_write_ledger(out, summary);
    if (summary->steps) {
        write_steps(out, summary);
    }
    if (summary->run.peak_resident_bytes) {
        write_memory(out, summary);
    }
    tt_write_job_layout(out, summary);
    tt_write_description(out, summary);
}

/* The MPI call or file access that takes most; the hot spots leave these out. */
static void write_top_call(tt_out *out, const tt_summary *summary)
{
    int64_t top = TT_NONE;
    int64_t most = tt_summary_elapsed(summary) / LEAST_BRIEF_SHARE;
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        int64_t self = tt_time_per_rank(summary, region, TT_SELF);
        if (tt_kinds[region->kind].account != TT_ACCOUNT_USEFUL && self > most) {
            top = i;
            most = self;
        }
    }
    if (top != TT_NONE) {
        tt_labels labels = tt_label_regions(out->arena, summary);
        tt_write_head_line(out, "Top call",
                           tt_format(out->arena, "%s of the run in %s", tt_share_of_run(summary, most).text,
                                     tt_label_of(out->arena, &labels, top)));
    }
}

static void write_hot_spots(tt_out *out, const tt_summary_region *whole)
{
    int64_t sampled = tt_sampled_time(whole);
    for (int64_t i = 0; i < tt_min(whole->hot_spots.count, BRIEF_ITEMS); i++) {
        const tt_hot_spot *spot = &whole->hot_spots.items[i];
        if (spot->samples < TT_ENOUGH_SAMPLES || spot->time < sampled / LEAST_BRIEF_SHARE) {
            return;
        }
        tt_write_head_line(out, i == 0 ? "Hot spots" : "",
                           tt_format(out->arena, "%s %sin %s", tt_percent(tt_ratio(spot->time, sampled)).text,
                                     i == 0 ? "of the work " : "", tt_hot_spot_phrase(out->arena, spot)));
    }
}

void tt_write_brief_summary(tt_out *out, const tt_summary *summary)
{
    write_title(out, summary);
    if (summary->throughput) {
        tt_write_throughput(out, summary->throughput);
    }
    tt_write_ledger_shares(out, summary);
    write_top_call(out, summary);
    write_hot_spots(out, &summary->whole);
    tt_out_text(out, summary->findings.count > 0 ? "Findings\n" : "");
    write_findings(out, summary, 0, tt_min(summary->findings.count, BRIEF_ITEMS));
}
