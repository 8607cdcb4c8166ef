/* A thread's place in an OpenMP team. The real file links no runtime: it uses the program's, if any. */
#ifndef TT_PROBES_OPENMP_H
#define TT_PROBES_OPENMP_H

#include "base/compiler.h"

typedef int (*tt_openmp_query)(void);

/* omp_in_parallel itself, since the recording path calls it; null without a runtime. */
tt_openmp_query tt_openmp_in_parallel(void);

/* Whether there is a runtime, and OMP_NUM_THREADS does not hold it to one thread. */
bool tt_openmp_expects_teams(void);

/* Whether the caller is in a team at any level without being its master. */
TT_SHARED bool tt_openmp_is_worker(void);

/* The caller's number in the outermost team; -1 outside teams, and for a thread that an inner team added. */
int tt_openmp_thread_number(void);

/* The size of the caller's team or of the next one, whichever is larger; 1 without a runtime. */
TT_SHARED int tt_openmp_team_size(void);

/* What OMP_NUM_THREADS said at the start; 0 if nothing, or without a runtime. Async-signal-safe. */
int tt_openmp_threads_given(void);

#endif
