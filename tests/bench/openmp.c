/* What the OpenMP wrappers add. They have a program of their own, or they would be in every part's teams. */
#include "bench/bench.h"

#include <limits.h>
#include <stdio.h>

enum {
    MOST_NS_FOR_TEAM = 150,
    MOST_NS_FOR_BARRIER = 60
};

/* In the order that openmp_teams.c prints them. */
enum {
    BEST_BARE,
    MEDIAN_BARE,
    BEST_WRAPPED,
    MEDIAN_WRAPPED,
    FIGURES
};

static void print_added(const char *title, const double *ns, double goal)
{
    bench_figure(title, ns[BEST_BARE], "ns", 0, false);
    bench_figure("  added, best batch", ns[BEST_WRAPPED] - ns[BEST_BARE], "ns", goal, false);
    bench_figure("  added, median batch", ns[MEDIAN_WRAPPED] - ns[MEDIAN_BARE], "ns", 0, false);
}

BENCH_PART(46, openmp, "OpenMP wrappers: the time added, on two threads of libgomp")
{
    char command[2 * PATH_MAX];
    (void)snprintf(command, sizeof command, "OMP_PROC_BIND=true OMP_WAIT_POLICY=active '%s'",
                   bench_program("bench_openmp_teams"));
    double ns[2 * FIGURES];
    bench_read_numbers(command, ns, 2 * FIGURES);
    print_added("an empty parallel region", ns, MOST_NS_FOR_TEAM);
    print_added("a barrier", ns + FIGURES, MOST_NS_FOR_BARRIER);
}
