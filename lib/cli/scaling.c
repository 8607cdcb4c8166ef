#include "base/message.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/own_files.h"
#include "cli/runs_output.h"

static const char help[] =
    "Usage: ticktree scaling [OPTION...] RUN RUN...\n"
    "Shows each region's speed-up and efficiency over runs of different sizes (ranks times threads), and "
    "names\n"
    "the region that stops scaling first. Each run is a folder of results, or its summary.json.\n"
    "For a coupled job it also fits each component's curve, and says how to divide the ranks. Such runs may\n"
    "have one size, if they are divided differently.\n"
    "\n"
    "  --weak                 the problem grew with the job, so the ideal is an unchanged time\n"
    "  --efficiency PERCENT   below this, a region has stopped scaling (default 70%)\n"
    "  --floor AMOUNT         a region that takes less is not judged: a share of the run or a time (default "
    "1%)\n"
    "  -f, --format FORMAT    text, json or html (default: text, or what FILE's ending says)\n"
    "  -o, --output FILE      write to FILE\n"
    "\n"
    "Examples:\n"
    "  ticktree scaling timing-16 timing-64 timing-256\n"
    "  ticktree scaling --weak --efficiency 90% runs/*/summary.json\n";

typedef struct {
    tt_scaling scaling;
    int format;
    tt_runs_report report;
} result;

static void write_result(tt_out *out, const void *context)
{
    const result *found = context;
    if (found->format == TT_RUNS_TEXT) {
        tt_write_scaling(out, &found->scaling, &found->report);
        return;
    }
    tt_out json = tt_out_to_memory(out->arena);
    tt_write_scaling_json(&json, &found->scaling, &found->report);
    tt_write_runs_data(out, found->format, tt_out_string(&json));
}

static bool are_divided_differently(tt_arena *arena, const tt_summary **runs, int count)
{
    bool differ = false;
    for (int i = 0; i < count; i++) {
        if (!tt_has_several_components(runs[i])) {
            return false;
        }
        differ = differ || tt_other_division(arena, runs[i], runs[0]);
    }
    return differ;
}

/* Sorts the runs, and their labels with them. Returns false if two have the same size and must not. */
static bool order_by_size(const tt_summary **runs, char **labels, int count, bool may_be_equal)
{
    for (int sorted = 1; sorted < count; sorted++) {
        const tt_summary *run = runs[sorted];
        char *label = labels[sorted];
        int place = sorted;
        for (; place > 0 && tt_job_size(runs[place - 1]) > tt_job_size(run); place--) {
            runs[place] = runs[place - 1];
            labels[place] = labels[place - 1];
        }
        runs[place] = run;
        labels[place] = label;
        if (place > 0 && tt_job_size(runs[place - 1]) == tt_job_size(run) && !may_be_equal) {
            tt_say(
                "%s and %s have the same size, in ranks times threads; 'ticktree compare' is made for that",
                labels[place - 1], label);
            return false;
        }
    }
    return true;
}

int tt_command_scaling(tt_arena *arena, int argc, char **argv)
{
    tt_scaling_rules rules = TT_DEFAULT_SCALING_RULES;
    tt_runs_output output = {TT_RUNS_BY_ENDING, NULL};
    tt_argument options[] = {
        {"weak", TT_ARGUMENT_FLAG, .value = &rules.weak},
        {"efficiency", TT_ARGUMENT_PERCENT, .value = &rules.efficiency},
        {"floor", TT_ARGUMENT_AMOUNT, .value = &rules.floor},
        {"format", TT_ARGUMENT_CHOICE, &output.format, 'f', .choices = tt_runs_formats},
        {"output", TT_ARGUMENT_TEXT, .value = &output.path, .letter = 'o'},
    };
    tt_command_line line = tt_parse_arguments(arena, argc, argv, options, TT_COUNT_OF(options), help);
    if (line.finished) {
        return line.status;
    }
    if (line.operand_count < 2) {
        tt_say("scaling needs at least two runs, of different sizes");
        return TT_EXIT_ERROR;
    }
    if (!tt_spares_runs(arena, output.path, line.operands, line.operand_count)) {
        return TT_EXIT_ERROR;
    }
    int status = TT_EXIT_OK;
    tt_named_runs named = tt_read_runs(arena, line.operands, line.operand_count, &status);
    bool may_be_equal = !rules.weak && are_divided_differently(arena, named.runs, named.count);
    if (named.count == 0 || !order_by_size(named.runs, named.paths, named.count, may_be_equal)) {
        return TT_EXIT_ERROR;
    }
    result found = {tt_scale(arena, named.runs, named.count, rules), .format = tt_runs_format(output)};
    if (found.scaling.alignment.problem) {
        tt_say("%s", found.scaling.alignment.problem);
        return TT_EXIT_ERROR;
    }
    found.report = tt_prepare_report(output, named.paths,
                                     tt_warn_of_scaling(arena, &found.scaling.alignment, named.paths));
    return tt_emit(output.path, write_result, &found) == TT_EXIT_OK ? status : TT_EXIT_ERROR;
}
