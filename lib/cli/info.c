/* What this build can do on this machine. It never starts the library, so it writes no results. */
#include "base/message.h"
#include "base/options.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "probes/counter_names.h"
#include "probes/counters.h"
#include "record/clock.h"
#include "record/cost.h"
#include "report/table.h"

#include <ticktree/ticktree.h>

enum {
    CLOCK_READS = 1000,
    BATCHES = 5,
    LABEL_WIDTH = 23
};

static const char help[] =
    "Usage: ticktree info\n"
    "Shows this build's features, the clock and its cost, each option with its value, and the counters\n"
    "that work. Run it on a compute node, with the environment of the job.\n";

/* Wraps the text beside its label; an empty label continues the one before. */
static void write_item(tt_out *out, const char *label, const char *text)
{
    tt_out_printf(out, "  %-*s", LABEL_WIDTH - 2, label);
    tt_out_wrapped(out, tt_printable(out->arena, text), LABEL_WIDTH, TT_PAGE_WIDTH);
}

static double clock_read_ns(void)
{
    int64_t best = INT64_MAX;
    for (int batch = 0; batch < BATCHES; batch++) {
        int64_t begin = tt_monotonic_ns();
        for (int i = 0; i < CLOCK_READS; i++) {
            tt_ticks();
        }
        best = tt_min(best, tt_monotonic_ns() - begin);
    }
    return tt_ratio(best, CLOCK_READS);
}

static void write_clock(tt_out *out)
{
    tt_arena *arena = out->arena;
    tt_out_text(out, "\nClock\n");
    write_item(out, tt_clock_name(),
               tt_format(arena, "%.1f million ticks a second", tt_ticks_per_second() / 1e6));
    write_item(out, "cost",
               tt_format(arena, "%.1f ns a read, %.1f ns a start and stop", clock_read_ns(),
                         tt_ratio(tt_pair_cost_ps(), 1000)));
}

static void write_options(tt_out *out)
{
    tt_arena *arena = out->arena;
    tt_out_text(out, "\nOptions\n");
    for (tt_option option = 0; option < TT_OPTION_COUNT; option++) {
        const tt_option_info *info = tt_option_describe(option);
        const char *value = *tt_option_text(option) ? tt_option_text(option) : "none";
        write_item(out, tt_format(arena, "TICKTREE_%s", info->name),
                   tt_format(arena, "%s (%s)", value, tt_option_was_given(option) ? "set" : "default"));
        write_item(out, "", info->help);
    }
}

/* Events in a row that share their fate share a line. */
static void write_trials(tt_out *out, const char *label, const char *list)
{
    tt_counter_trials trials = tt_counters_try(out->arena, list);
    for (int64_t i = 0; i < trials.count; label = "") {
        const char *failure = trials.items[i].failure;
        tt_out line = tt_out_to_memory(out->arena);
        tt_out_printf(&line, "%s: %s", failure ? "unavailable" : "works", trials.items[i].event);
        for (i++; i < trials.count; i++) {
            const char *next = trials.items[i].failure;
            if (next && failure ? strcmp(next, failure) != 0 : next != failure) {
                break;
            }
            tt_out_printf(&line, ", %s", trials.items[i].event);
        }
        if (failure) {
            tt_out_printf(&line, ": %s", failure);
        }
        write_item(out, label, tt_out_string(&line));
    }
}

static void write_counters(tt_out *out)
{
    tt_out_text(out, "\nCounters\n");
    for (int group = 0; tt_counter_group(group); group++) {
        write_trials(out, tt_counter_group(group), tt_counter_group(group));
    }
    write_trials(out, "software events", "perf::PAGE-FAULTS, perf::TASK-CLOCK");
    if (tt_option_was_given(TT_OPTION_COUNTERS)) {
        write_trials(out, "as asked for", tt_option_text(TT_OPTION_COUNTERS));
    }
}

static void write_info(tt_out *out, const void *unused)
{
    (void)unused;
    tt_out_printf(out, "ticktree %s\n\nBuild\n", ticktree_version());
    write_item(out, "with", TT_PARTS_PRESENT);
    write_item(out, "without", *TT_PARTS_ABSENT ? TT_PARTS_ABSENT : "nothing");
    write_clock(out);
    write_options(out);
    write_counters(out);
}

int tt_command_info(tt_arena *arena, int argc, char **argv)
{
    tt_command_line line = tt_parse_arguments(arena, argc, argv, NULL, 0, help);
    if (line.finished) {
        return line.status;
    }
    if (line.operand_count > 0) {
        tt_say("info takes no arguments; for a run's results, see 'ticktree report'");
        return TT_EXIT_ERROR;
    }
    tt_options_load(true);
    tt_clock_choose();
    return tt_emit(NULL, write_info, NULL);
}
