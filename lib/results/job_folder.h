/* Finding the components of a coupled job in its folder.
 *
 * A component with a communicator is a run of its own, in a subfolder or, if it came first, in the folder
 * itself. Ranks without one have their numbers in MPI_COMM_WORLD, and are told apart here, by their given
 * name or their program. */
#ifndef TT_RESULTS_JOB_FOLDER_H
#define TT_RESULTS_JOB_FOLDER_H

#include "results/load.h"

typedef TT_LIST(const char *) tt_file_list;

typedef struct tt_found_component {
    tt_summary *summary; /* its run.job is not null */
    const char *name;    /* no other has the same */
    const char *folder;  /* the subfolder that it belongs in; "." if it is the only one that was measured */
    const char *source;  /* where its files are; null if they have the world's numbers */
    tt_file_list world_files; /* those, by rank */
} tt_found_component;
typedef TT_LIST(tt_found_component) tt_found_components; /* by first rank */

typedef struct tt_loaded_job {
    tt_loaded loaded;               /* its summary is the job's, if there are components */
    tt_found_components components; /* empty for an ordinary run */
} tt_loaded_job;

/* As tt_load, but the results of a coupled job are those of all its components. */
tt_loaded_job tt_load_job(tt_arena *arena, const char *path, const tt_load_request *request);

/* One of `world_files`, as a rank of the component's own run; null if it cannot be read. */
tt_profile *tt_read_renumbered(tt_arena *arena, const tt_file_list *world_files, int64_t rank,
                               int64_t first_rank);

#endif
