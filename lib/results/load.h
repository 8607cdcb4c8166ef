/* Reading a results folder, or one file of it, into a summary. */
#ifndef TT_RESULTS_LOAD_H
#define TT_RESULTS_LOAD_H

#include "profile/file_names.h"
#include "profile/summary.h"

/* {0} asks for the newest run, quietly. */
typedef struct tt_load_request {
    const char *run_id; /* only this run's rank files */

    /* Sees each rank file that is merged, in rank order; the profile is gone after the call. If a newer
     * run turns up in the folder, `restart` is called first, and what was seen before does not count. */
    void (*visit)(const tt_profile *profile, void *context);
    void (*restart)(void *context);
    void (*progress)(int64_t files_read, int64_t files, void *context);
    void *context;
} tt_load_request;

typedef struct tt_loaded {
    tt_summary *summary;            /* null if nothing could be read */
    TT_LIST(const char *) problems; /* "FILE is ..." for each bad file, or why there is no summary */
    int64_t other_runs_files;       /* rank files that were passed over */
    bool from_summary_file;         /* the rank files were too few, and summary.json of the run was read */
} tt_loaded;

/* `path` is a folder, a rank file or a summary file. */
tt_loaded tt_load(tt_arena *arena, const char *path, const tt_load_request *request);

/* "json" for the name "rank-000003.json"; null for a name that is no rank file's. */
const char *tt_rank_file_ending(const char *name);

#endif
