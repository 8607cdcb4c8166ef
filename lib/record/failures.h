/* Calls that could not be recorded. They are counted, and reported once, with the results. */
#ifndef TT_RECORD_FAILURES_H
#define TT_RECORD_FAILURES_H

#include "profile/profile.h"

typedef enum tt_failure {
    TT_FAILURE_NONE,
    TT_FAILURE_NO_NAME,
    TT_FAILURE_BAD_HANDLE,
    TT_FAILURE_LONG_NAME,
    TT_FAILURE_DEPTH,
    TT_FAILURE_PATHS,
    TT_FAILURE_MEMORY,
    TT_FAILURE_COUNT
} tt_failure;

/* Counts one, and returns its status code. */
int tt_fail(tt_failure failure);

/* In strict mode, says "`what` `name`" and aborts. */
void tt_abort_if_strict(const char *what, const char *name, size_t length);

/* Async-signal-safe. */
void tt_failures_add_notes(tt_arena *arena, tt_profile *profile);
void tt_failures_reset(void);

#endif
