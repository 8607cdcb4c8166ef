/* A run's rank files, for the reports that need more than its summary. */
#ifndef TT_CLI_RANK_FILES_H
#define TT_CLI_RANK_FILES_H

#include "profile/summary.h"
#include "report/rank_source.h"

/* As a source, it passes over files that are bad or of another run: reading the run has named those. */
typedef struct tt_rank_files {
    tt_rank_source source;
    const char *path; /* a folder, or one file */
    tt_run_identity run;
    int64_t rank;   /* only this one; or TT_NONE */
    int64_t thread; /* the same */
} tt_rank_files;

/* With an empty run.id, until the caller knows the run. */
tt_rank_files tt_rank_files_at(const char *path, int64_t rank, int64_t thread);

/* Learns the run from the chosen rank's file, without a merge. False if the folder may hold a newer run. */
bool tt_identify_run(tt_arena *arena, tt_rank_files *files);

/* Whether the source has any profile to give. */
bool tt_has_rank_files(tt_arena *arena, const tt_rank_files *files);

/* Whether any source has found the joined file damaged, and said so. */
bool tt_has_met_bad_part(void);

/* How many of the run's ranks have a file, by a look at the start of each. */
int64_t tt_count_rank_files(tt_arena *arena, const tt_rank_files *files);

/* The summary of the chosen rank and thread; or null, after saying why. */
const tt_summary *tt_read_part(tt_arena *arena, const tt_rank_files *files);

bool tt_is_folder(const char *path);

#endif
