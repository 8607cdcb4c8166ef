/* The subcommands. Each runs inside tt_arena_run, has its own name as argv[0], answers --help, and returns
 * the exit status. */
#ifndef TT_CLI_COMMANDS_H
#define TT_CLI_COMMANDS_H

#include "base/arena.h"

enum {
    TT_EXIT_OK = 0,
    TT_EXIT_REGRESSION = 1,
    TT_EXIT_ERROR = 2
};

int tt_command_run(tt_arena *arena, int argc, char **argv);
int tt_command_report(tt_arena *arena, int argc, char **argv);
int tt_command_compare(tt_arena *arena, int argc, char **argv);
int tt_command_scaling(tt_arena *arena, int argc, char **argv);
int tt_command_info(tt_arena *arena, int argc, char **argv);
int tt_command_tapenade(tt_arena *arena, int argc, char **argv);

#endif
