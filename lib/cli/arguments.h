/* A subcommand's options, described as data. */
#ifndef TT_CLI_ARGUMENTS_H
#define TT_CLI_ARGUMENTS_H

#include "analysis/amount.h"
#include "base/arena.h"

typedef enum tt_argument_type {
    TT_ARGUMENT_FLAG,    /* bool */
    TT_ARGUMENT_TEXT,    /* const char * */
    TT_ARGUMENT_CHOICE,  /* int: the place of the word in `choices` */
    TT_ARGUMENT_NUMBER,  /* int64_t, at least `least` */
    TT_ARGUMENT_PERCENT, /* double: 0.05 for 5% */
    TT_ARGUMENT_AMOUNT   /* tt_amount: 5%, or 20ms */
} tt_argument_type;

typedef struct tt_argument {
    const char *name;
    tt_argument_type type;
    void *value; /* left as it is unless the option is given */
    char letter;
    int64_t least;
    const char *const *choices; /* ends with null */
    bool given;
} tt_argument;

typedef struct tt_command_line {
    bool finished; /* help was shown or a mistake was named, and `status` is the exit status */
    int status;
    char **operands;
    int operand_count;
} tt_command_line;

/* Options may come before, among or after the operands. Call this once in a process. */
tt_command_line tt_parse_arguments(tt_arena *arena, int argc, char **argv, tt_argument *options,
                                   int64_t option_count, const char *help);

/* The same, but the options end at the first operand. */
tt_command_line tt_parse_leading_arguments(tt_arena *arena, int argc, char **argv, tt_argument *options,
                                           int64_t option_count, const char *help);

#endif
