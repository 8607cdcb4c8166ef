/* In a build without OpenMP, every thread is a plain one. */
#include "probes/openmp.h"

tt_openmp_query tt_openmp_in_parallel(void)
{
    return NULL;
}

bool tt_openmp_expects_teams(void)
{
    return false;
}

bool tt_openmp_is_worker(void)
{
    return false;
}

int tt_openmp_thread_number(void)
{
    return -1;
}

int tt_openmp_team_size(void)
{
    return 1;
}

int tt_openmp_threads_given(void)
{
    return 0;
}
