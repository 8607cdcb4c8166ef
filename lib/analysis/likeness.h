/* Whether runs are alike enough to be set side by side. */
#ifndef TT_ANALYSIS_LIKENESS_H
#define TT_ANALYSIS_LIKENESS_H

#include "profile/summary.h"

/* Many programs time on one thread alone. So this goes by OMP_NUM_THREADS too or, without that, by the
 * threads that were busy. */
int64_t tt_threads_of_a_rank(const tt_summary *run);

/* Ranks times threads. */
double tt_job_size(const tt_summary *run);

/* How `run` differs from `reference`, to follow its name: "is of tool, not model". Null if it does not. */
const char *tt_other_program(tt_arena *arena, const tt_summary *run, const tt_summary *reference);
const char *tt_other_size(tt_arena *arena, const tt_summary *run, const tt_summary *reference);

/* The same for the ranks of a coupled job's components, and for their steps. */
const char *tt_other_division(tt_arena *arena, const tt_summary *run, const tt_summary *reference);
const char *tt_other_length(tt_arena *arena, const tt_summary *run, const tt_summary *reference);

/* Whether at least two were measured. */
bool tt_has_several_components(const tt_summary *run);

/* For components that share no ranks. */
int64_t tt_cores_of_components(const tt_summary *run);

/* One of `own`'s components in another run, or null. */
const tt_component *tt_counterpart(const tt_summary *own, const tt_component *component,
                                   const tt_summary *other);

#endif
