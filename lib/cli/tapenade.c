#include "base/message.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/own_files.h"
#include "tapenade/table.h"

#include <errno.h>
#include <strings.h>

static const char help[] =
    "Usage: ticktree tapenade [-nosubtime] [--whole-log] LOG OUTPUT\n"
    "Turns a Tapenade event log, such as tapenade.prof, into the table of Tapenade's profile tool.\n"
    "LOG may be - for standard input, and OUTPUT - for standard output. Units are ticks and bytes.\n\n"
    "  -nosubtime     totaltime includes the routines that were called\n"
    "  --whole-log    count every event, and not only the first adjoint branch\n";

static void write_table(tt_out *out, const void *table)
{
    tt_tapenade_write_table(out, table);
}

static int convert(tt_arena *arena, const char *path, const char *output, tt_tapenade_request request)
{
    if (tt_are_one_file(path, output)) {
        tt_say("the table would overwrite the log %s; name another output", path);
        return TT_EXIT_ERROR;
    }
    if (!tt_spares_run(arena, output, NULL)) {
        return TT_EXIT_ERROR;
    }
    FILE *log = fopen(strcmp(path, "-") == 0 ? "/dev/stdin" : path, "rbe");
    if (!log) {
        tt_say("cannot read %s: %s", path, strerror(errno));
        return TT_EXIT_ERROR;
    }
    tt_tapenade_table table = tt_tapenade_tabulate(arena, log, request);
    fclose(log);
    if (table.error) {
        tt_say("%s: %s", path, table.error);
        return TT_EXIT_ERROR;
    }
    TT_EACH (const char *, warning, table.warnings) {
        tt_say("%s: %s", path, *warning);
    }
    return tt_emit(output, write_table, &table);
}

int tt_command_tapenade(tt_arena *arena, int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcasecmp(argv[i], "-nosubtime") == 0) {
            argv[i] = tt_copy_text(arena, "--nosubtime"); /* the original's option has one dash */
        }
    }
    tt_tapenade_request request = {0};
    tt_argument options[] = {
        {.name = "nosubtime", .type = TT_ARGUMENT_FLAG, .value = &request.with_callees},
        {.name = "whole-log", .type = TT_ARGUMENT_FLAG, .value = &request.whole_log},
    };
    tt_command_line line = tt_parse_arguments(arena, argc, argv, options, TT_COUNT_OF(options), help);
    if (line.finished) {
        return line.status;
    }
    if (line.operand_count != 2) {
        tt_say("tapenade takes a log and an output file: ticktree tapenade [-nosubtime] LOG OUTPUT");
        return TT_EXIT_ERROR;
    }
    return convert(arena, line.operands[0], line.operands[1], request);
}
