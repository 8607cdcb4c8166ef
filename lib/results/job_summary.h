/* The summary of a coupled job, from those of its components. */
#ifndef TT_RESULTS_JOB_SUMMARY_H
#define TT_RESULTS_JOB_SUMMARY_H

#include "results/job_folder.h"

/* Each component is a top-level region, with its own under it. Its ranks are numbered on from its first in
 * MPI_COMM_WORLD. */
tt_summary *tt_summarize_job(tt_arena *arena, const tt_found_components *components);

/* For a job of which one component was measured: adds the list of components to that run's summary. */
void tt_list_lone_component(tt_arena *arena, tt_summary *summary, const tt_found_component *lone);

#endif
