/* What a job's summary takes from its components' beside the tree. */
#ifndef TT_RESULTS_JOB_FACTS_H
#define TT_RESULTS_JOB_FACTS_H

#include "results/job_tree.h"

/* The description, the number of hosts, the traffic and the whole run's hot spots. */
void tt_join_facts(tt_arena *arena, tt_summary *job, const tt_found_components *components,
                   const tt_graft *grafts);

/* That of the slowest time loop, on all the cores of `job`, whose components are listed; or null. */
tt_throughput *tt_throughput_of_job(tt_arena *arena, const tt_summary *job,
                                    const tt_found_components *components);

#endif
