/* The names of a run's files. Async-signal-safe. */
#ifndef TT_PROFILE_FILE_NAMES_H
#define TT_PROFILE_FILE_NAMES_H

#include "base/arena.h"

#define TT_JOINED_NAME "ranks.json"

/* "FOLDER/rank-000003.json" for the extension "json". */
char *tt_rank_file_path(tt_arena *arena, const char *folder, int64_t rank, const char *extension);

/* "FOLDER/summary.json" likewise. */
char *tt_summary_file_path(tt_arena *arena, const char *folder, const char *extension);

/* "FOLDER/ranks.json" */
char *tt_joined_file_path(tt_arena *arena, const char *folder);

/* The subfolder for a component of that name, which may be any text. */
char *tt_component_folder(tt_arena *arena, const char *name);

#endif
