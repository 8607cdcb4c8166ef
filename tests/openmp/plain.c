/* A program that knows nothing of ticktree. It runs as many small teams as its argument says, with tasks and
 * inner teams, and prints its sum and by how many kilobytes it grew in the last nine tenths. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    WIDE_TEAM_EVERY = 1000 /* the others have one thread, since a busy machine is slow to wake more */
};

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main(int argc, char **argv)
{
    long teams = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    long early_peak = 0;
    long sum = 0;
    for (long team = 0; team < teams; team++) {
        early_peak = team == teams / 10 ? peak_kilobytes() : early_peak;
        int threads = team % WIDE_TEAM_EVERY == 0 ? 2 : 1;
        omp_set_max_active_levels(2);
#pragma omp parallel num_threads(threads)
#pragma omp single
#pragma omp task
#pragma omp parallel num_threads(threads)
#pragma omp single
        sum += team;
    }
    printf("%ld %ld\n", sum, peak_kilobytes() - early_peak);
}
