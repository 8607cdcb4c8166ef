#include "base/message.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/fast_json.h"
#include "cli/output.h"
#include "profile/formats.h"

#include <ticktree/ticktree.h>

#include <signal.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *name;
    int (*run)(tt_arena *arena, int argc, char **argv);
    const char *purpose;
} command;

static const command commands[] = {
    {"run", tt_command_run, "run any program, and say where its time went"},
    {"report", tt_command_report, "show where a run's time went, or export it"},
    {"compare", tt_command_compare, "say whether a run is slower than its baselines, and where"},
    {"scaling", tt_command_scaling, "show each region's speed-up over runs of different sizes"},
    {"info", tt_command_info, "show the build, the clock, the options and the counters that work here"},
    {"tapenade", tt_command_tapenade, "turn a Tapenade event log into its table"},
};

static const char *help(tt_arena *arena)
{
    tt_out out = tt_out_to_memory(arena);
    tt_out_text(&out, "Usage: ticktree COMMAND [ARGUMENT...]\n"
                      "Times programs, and reads their results.\n\n"
                      "Commands:\n");
    for (int64_t i = 0; i < TT_COUNT_OF(commands); i++) {
        tt_out_printf(&out, "  %-10s%s\n", commands[i].name, commands[i].purpose);
    }
    tt_out_text(&out, "\nExamples:\n"
                      "  mpirun -n 64 ticktree run ./model            needs no change to the program\n"
                      "  ticktree report                              the run in ./timing\n"
                      "  ticktree report --format html -o run.html    the same as a page\n"
                      "  ticktree compare yesterday/timing timing     fails if today's run is slower\n\n"
                      "See 'ticktree COMMAND --help' for options, and 'ticktree --version'.\n"
                      "Exit status: 0, 1 for a regression, 2 for an error.\n");
    return tt_out_string(&out);
}

static int refuse(const char *word)
{
    for (int64_t i = 0; i < TT_COUNT_OF(commands); i++) {
        if (tt_edit_distance(word, commands[i].name) <= 2) {
            tt_say("there is no command '%s'; did you mean '%s'?", word, commands[i].name);
            return TT_EXIT_ERROR;
        }
    }
    struct stat status;
    if (stat(word, &status) == 0) {
        tt_say("there is no command '%s'; did you mean 'ticktree report %s'?", word, word);
    } else {
        tt_say("there is no command '%s'; see 'ticktree --help'", word);
    }
    return TT_EXIT_ERROR;
}

static int dispatch(tt_arena *arena, int argc, char **argv)
{
    if (argc == 0) {
        tt_out out = tt_out_to_descriptor(arena, STDERR_FILENO);
        tt_out_text(&out, help(arena));
        tt_out_flush(&out);
        return TT_EXIT_ERROR;
    }
    const char *word = argv[0];
    if (strcmp(word, "help") == 0 && argc > 1) {
        return dispatch(arena, 2, (char *[]){argv[1], "--help", NULL});
    }
    if (strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        return tt_print(help(arena));
    }
    if (strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0) {
        return tt_print(tt_format(arena, "ticktree %s\n", ticktree_version()));
    }
    for (int64_t i = 0; i < TT_COUNT_OF(commands); i++) {
        if (strcasecmp(word, commands[i].name) == 0) {
            return commands[i].run(arena, argc, argv);
        }
    }
    return refuse(word);
}

typedef struct {
    int argc;
    char **argv;
    int status;
} invocation;

static void invoke(tt_arena *arena, void *context)
{
    invocation *call = context;
    call->status = dispatch(arena, call->argc, call->argv);
}

int main(int argc, char **argv)
{
    /* A closed pipe is a failed write like any other; but a program that is run would inherit that. */
    if (argc < 2 || strcasecmp(argv[1], "run") != 0) {
        signal(SIGPIPE, SIG_IGN);
    }
    tt_use_fast_parser(tt_parse_json_fast);
    invocation call = {argc > 0 ? argc - 1 : 0, argv + 1, TT_EXIT_ERROR};
    if (!tt_run_in_scratch(invoke, &call)) {
        tt_say("out of memory");
    }
    return call.status;
}
