/* The files in the results folder. Each call returns 0 or an errno value. */
#ifndef TT_RUNTIME_FILES_H
#define TT_RUNTIME_FILES_H

#include "profile/summary.h"

/* Captures this process, with its identity. `flags` are tt_capture's. Async-signal-safe if they say so. */
tt_profile *tt_take_profile(tt_arena *arena, tt_ending ending, unsigned flags);

/* Async-signal-safe. */
int tt_write_rank_files(tt_arena *arena, const tt_profile *profile);
int tt_write_rank_files_in(tt_arena *arena, const char *folder, const tt_profile *profile);

int tt_write_summary_files_in(tt_arena *arena, const char *folder, const tt_summary *summary);

typedef struct tt_publication {
    bool is_first;         /* of this run's summaries */
    bool joins_components; /* it was made from their own runs */
} tt_publication;

/* The same; if they cannot be written, the summary goes to standard error. Of a run's first summary, a
 * process says the mistakes, once. */
int tt_publish_summary(tt_arena *arena, const char *folder, const tt_summary *summary, tt_publication how);

/* Says, once in a process, that `what` could not be written. */
void tt_say_unwritten(const char *what, int error);

/* For results that no file and no summary will hold: prints them on standard error, on the first ranks. */
void tt_print_unwritten_profile(const tt_profile *profile, int error);

/* At exit, so that they follow the program's own output: TICKTREE_REPORT's lines, if this rank made the
 * summary. */
void tt_print_closing_lines(void);

#endif
