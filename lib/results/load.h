/* Reading a results folder, or one file of it, into a summary. */
#ifndef TT_RESULTS_LOAD_H
#define TT_RESULTS_LOAD_H

#include "profile/file_names.h"
#include "profile/summary.h"

/* {0} asks for the newest run, quietly. */
typedef struct tt_load_request {
    const char *run_id; /* only this run's rank files */

    const char *job_id;   /* for tt_load_job: only this job's components */
    bool moves_files;     /* also for it: the caller will give each component its subfolder */
    bool prefers_summary; /* a component's summary.json stands for its rank files */
    int64_t most_files;   /* of a folder, if not 0; with more, none is read */

    int threads; /* the most that may work, if more than the caller's */

    /* Called by any of them, one at a time. */
    void (*progress)(int64_t files_read, int64_t files, void *context);
    void *context;
} tt_load_request;

typedef struct tt_rank_origin {
    int64_t rank;
    uint64_t program; /* a tt_component_key */
} tt_rank_origin;

typedef struct tt_loaded {
    tt_summary *summary;            /* null if nothing could be read */
    TT_LIST(const char *) problems; /* "FILE is ..." for each bad file, or why there is no summary */
    int64_t other_runs_files;       /* rank files that were passed over */
    bool from_summary_file;         /* the rank files were too few, and summary.json of the run was read */
    bool is_folder;
    bool is_empty; /* which is then its one problem */
    bool has_too_many_files;
    TT_LIST(tt_rank_origin) origins; /* of the rank files that were merged */
} tt_loaded;

/* `path` is a folder, a rank file, a joined file or a summary file. */
tt_loaded tt_load(tt_arena *arena, const char *path, const tt_load_request *request);

/* "json" for the name "rank-000003.json"; null for a name that is no rank file's. */
const char *tt_rank_file_ending(const char *name);

#endif
