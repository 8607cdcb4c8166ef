/* Weak references find libgomp, libomp or Intel's runtime, whichever the program brings. Linking one here
 * could give the program two. */
#include "probes/openmp.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define WEAK __attribute__((weak, visibility("default")))

WEAK int omp_in_parallel(void);
WEAK int omp_get_level(void);
WEAK int omp_get_ancestor_thread_num(int level);
WEAK int omp_get_num_threads(void);
WEAK int omp_get_max_threads(void);
WEAK int omp_get_team_size(int level);

static int level(void)
{
    return omp_get_level && omp_get_ancestor_thread_num && omp_get_team_size ? omp_get_level() : 0;
}

tt_openmp_query tt_openmp_in_parallel(void)
{
    return omp_in_parallel;
}

bool tt_openmp_expects_teams(void)
{
    const char *setting = getenv("OMP_NUM_THREADS");
    return omp_in_parallel && (!setting || strcmp(setting, "1") != 0);
}

bool tt_openmp_is_worker(void)
{
    for (int at = level(); at > 0; at--) {
        if (omp_get_ancestor_thread_num(at) != 0) {
            return true;
        }
    }
    return false;
}

int tt_openmp_thread_number(void)
{
    /* The master of an inner team is still the thread that it was in the outer one. */
    int at = level();
    while (at > 1 && omp_get_ancestor_thread_num(at) == 0) {
        at--;
    }
    for (int outer = at - 1; outer > 0; outer--) {
        if (omp_get_team_size(outer) > 1) {
            return -1;
        }
    }
    return at > 0 ? omp_get_ancestor_thread_num(at) : -1;
}

int tt_openmp_team_size(void)
{
    if (!omp_get_num_threads || !omp_get_max_threads) {
        return 1;
    }
    int64_t outermost = level() > 0 ? omp_get_team_size(1) : 1;
    return (int)tt_max(outermost, tt_max(omp_get_num_threads(), omp_get_max_threads()));
}

static int threads_given;

/* Asking the runtime would start it, and is not safe in a handler or at exit. */
__attribute__((constructor)) static void note_threads_given(void)
{
    const char *setting = getenv("OMP_NUM_THREADS");
    long outermost = setting && omp_get_max_threads ? strtol(setting, NULL, 10) : 0;
    threads_given = outermost > 0 && outermost <= INT_MAX ? (int)outermost : 0;
}

int tt_openmp_threads_given(void)
{
    return threads_given;
}
