/* The options: one table that feeds the environment, ticktree_set_option, `ticktree info` and the manual. */
#ifndef TT_BASE_OPTIONS_H
#define TT_BASE_OPTIONS_H

#include "base/compiler.h"

typedef enum tt_option {
    TT_OPTION_DIR,
    TT_OPTION_ENABLE,
    TT_OPTION_COMM,
    TT_OPTION_RANK_FILES,
    TT_OPTION_CLOCK,
    TT_OPTION_CPU,
    TT_OPTION_MEMORY,
    TT_OPTION_COUNTERS,
    TT_OPTION_MULTIPLEX,
    TT_OPTION_STEP,
    TT_OPTION_STEP_LENGTH,
    TT_OPTION_LABELS,
    TT_OPTION_SNAPSHOT,
    TT_OPTION_SIGNALS,
    TT_OPTION_STRICT,
    TT_OPTION_EXCLUDE,
    TT_OPTION_DEPTH,
    TT_OPTION_SITES,
    TT_OPTION_SAMPLE,
    TT_OPTION_REPORT,
    TT_OPTION_COMPONENT,
    TT_OPTION_COMPONENTS,
    TT_OPTION_TRACE,
    TT_OPTION_COUNT
} tt_option;

typedef enum tt_option_type {
    TT_SWITCH,
    TT_CHOICE,
    TT_COUNT,
    TT_SECONDS,
    TT_MODEL_TIME,
    TT_PAIRS,
    TT_TEXT
} tt_option_type;

typedef struct tt_option_info {
    const char *name; /* after "TICKTREE_" */
    tt_option_type type;
    bool fixed_at_start; /* cannot change once recording has begun */
    const char *initial;
    const char *choices[6];
    const char *help;
} tt_option_info;

/* The values of choices, in the table's order. */
enum {
    TT_COMM_NONE,
    TT_COMM_WORLD
};
enum {
    TT_RANK_FILES_AUTO,
    TT_RANK_FILES_ALL,
    TT_RANK_FILES_FEW,
    TT_RANK_FILES_NONE,
    TT_RANK_FILES_JOINED
};
enum {
    TT_CLOCK_AUTO,
    TT_CLOCK_TSC,
    TT_CLOCK_MONOTONIC
};

#define TT_SECONDS_AUTO INT64_MAX

const tt_option_info *tt_option_describe(tt_option option);

/* Reads TICKTREE_* once; later calls do nothing. With `speak`, each mistake gets a message. */
void tt_options_load(bool speak);

/* Finds an option by name, with or without the prefix. Returns TT_OPTION_COUNT if there is none. */
tt_option tt_option_find(const char *name, bool speak);

/* Returns false, and changes nothing, for a bad value. A blank value means the default. */
TT_SHARED bool tt_option_set(tt_option option, const char *value, bool speak);

/* These are async-signal-safe. The number is 0 or 1, a choice, a count, milliseconds, or microseconds of
 * model time. The text is never null. */
TT_SHARED int64_t tt_option_number(tt_option option);
TT_SHARED const char *tt_option_text(tt_option option);
TT_SHARED bool tt_option_was_given(tt_option option);

#endif
