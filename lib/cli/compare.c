#include "base/message.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/earlier_runs.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/own_files.h"
#include "cli/runs_output.h"

static const char help[] =
    "Usage: ticktree compare [OPTION...] [BASE... NEW]\n"
    "Shows each region's change from the baselines to the new run, and names the deepest regions that are\n"
    "slower beyond the noise. Each run is a folder of results, or its summary.json.\n"
    "With no runs named, the newest in TICKTREE_DIR (default: timing) is compared with the earlier ones "
    "there.\n"
    "\n"
    "  --threshold PERCENT   a smaller change does not count (default 5%). With one baseline it also says\n"
    "                        how much like runs differ, which is otherwise taken to be 30%\n"
    "  --floor AMOUNT        a region that takes less is not judged: a share of the run or a time\n"
    "                        (default 1%)\n"
    "  -f, --format FORMAT   text, json or html (default: text, or what FILE's ending says)\n"
    "  -o, --output FILE     write to FILE\n"
    "\n"
    "Examples:\n"
    "  ticktree compare yesterday/timing timing\n"
    "  ticktree compare baselines/*.json timing         several baselines show the noise from run to run\n"
    "  ticktree compare --threshold 2% --floor 50ms base timing\n"
    "\n"
    "Exit status: 0, 1 for a regression, 2 for an error.\n";

typedef struct {
    tt_comparison comparison;
    int format;
    tt_runs_report report;
} result;

static void write_result(tt_out *out, const void *context)
{
    const result *found = context;
    if (found->format == TT_RUNS_TEXT) {
        tt_write_comparison(out, &found->comparison, &found->report);
        return;
    }
    tt_out json = tt_out_to_memory(out->arena);
    tt_write_comparison_json(&json, &found->comparison, &found->report);
    tt_write_runs_data(out, found->format, tt_out_string(&json));
}

int tt_command_compare(tt_arena *arena, int argc, char **argv)
{
    tt_compare_rules rules = TT_DEFAULT_COMPARE_RULES;
    tt_runs_output output = {TT_RUNS_BY_ENDING, NULL};
    tt_argument options[] = {
        {"threshold", TT_ARGUMENT_PERCENT, .value = &rules.threshold},
        {"floor", TT_ARGUMENT_AMOUNT, .value = &rules.floor},
        {"format", TT_ARGUMENT_CHOICE, &output.format, 'f', .choices = tt_runs_formats},
        {"output", TT_ARGUMENT_TEXT, .value = &output.path, .letter = 'o'},
    };
    tt_command_line line = tt_parse_arguments(arena, argc, argv, options, TT_COUNT_OF(options), help);
    if (line.finished) {
        return line.status;
    }
    if (line.operand_count == 1) {
        tt_say("compare needs a baseline and a new run: ticktree compare BASE... NEW; with neither, it takes "
               "the runs in TICKTREE_DIR");
        return TT_EXIT_ERROR;
    }
    rules.threshold_was_given = options[0].given;

    int status = TT_EXIT_OK;
    tt_named_runs named = line.operand_count > 0
                              ? tt_read_runs(arena, line.operands, line.operand_count, &status)
                              : tt_read_history(arena, &status);
    if (named.count == 0 || !tt_spares_runs(arena, output.path, named.paths, named.count)) {
        return TT_EXIT_ERROR;
    }
    result found = {tt_compare(arena, named.runs, named.count, rules), .format = tt_runs_format(output)};
    if (found.comparison.alignment.problem) {
        tt_say("%s", found.comparison.alignment.problem);
        return TT_EXIT_ERROR;
    }
    found.report =
        tt_prepare_report(output, named.paths, tt_warn_of_comparison(arena, &found.comparison, named.paths));
    if (tt_emit(output.path, write_result, &found) != TT_EXIT_OK || status != TT_EXIT_OK) {
        return TT_EXIT_ERROR;
    }
    return found.comparison.responsible.count > 0 ? TT_EXIT_REGRESSION : TT_EXIT_OK;
}
