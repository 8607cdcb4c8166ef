/* Whole jobs under `ticktree run`, against the same with no timers. BENCH_MODEL may give a command in place
 * of the demo, and BENCH_PAIRS the number of pairs. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    USUAL_PAIRS = 11,
    MOST_PAIRS = 1000
};

#define DEMO "'" LAUNCH_PROGRAMS "/shallow_water' --balance --steps "

typedef struct {
    double elapsed;
    double cpu;
} cost;

static cost cost_so_far(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (cost){bench_seconds(), (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                                       1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec)};
}

/* On one rank, since a rank that waits spins, and would add the machine's noise to the CPU time. */
static cost cost_of(const char *model, bool is_measured)
{
    char *command = NULL;
    cost before = cost_so_far();
    if (asprintf(&command,
                 BENCH_MPI_SETTINGS
                 " OMP_NUM_THREADS=1 TICKTREE_ENABLE=%s '%s' -n 1 %s %s </dev/null >/dev/null 2>&1",
                 is_measured ? "on" : "off", LAUNCH_MPIEXEC,
                 is_measured ? "'" LAUNCH_PROGRAMS "/ticktree' run" : "",
                 model) < 0 ||
        system(command) != 0) { // NOLINT(cert-env33-c): our own programs, or the user's
        printf("  failed: %s\n", model);
        _exit(1);
    }
    free(command);
    cost after = cost_so_far();
    return (cost){after.elapsed - before.elapsed, after.cpu - before.cpu};
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median, with the sign test's interval, which holds it about 19 times in 20. */
static void print_median(const char *name, double *values, int count, const char *unit, double goal)
{
    qsort(values, (size_t)count, sizeof *values, by_value);
    int outside = (int)fmax(0, floor(count / 2.0 - sqrt(count) - 0.5));
    bench_figure(name, values[count / 2], unit, goal, false);
    printf("    between %.2f and %.2f, from %d pairs\n", values[outside], values[count - 1 - outside], count);
}

static void compare(const char *model, bool is_brief)
{
    static double cpu[MOST_PAIRS];
    static double elapsed[MOST_PAIRS];
    const char *asked = getenv("BENCH_PAIRS");
    int pairs = asked ? (int)fmin(fmax(strtod(asked, NULL), 1), MOST_PAIRS) : USUAL_PAIRS;
    cost plain = {0};
    for (int pair = 0; pair < pairs; pair++) {
        cost costs[2];
        costs[pair % 2] = cost_of(model, pair % 2);
        costs[1 - pair % 2] = cost_of(model, 1 - pair % 2);
        plain = costs[0];
        cpu[pair] = (costs[1].cpu - plain.cpu) * (is_brief ? 1e3 : 100 / plain.cpu);
        elapsed[pair] = (costs[1].elapsed - plain.elapsed) * (is_brief ? 1e3 : 100 / plain.elapsed);
    }
    printf("  %s, in %.2f s of CPU time\n", model, plain.cpu);
    print_median("CPU time added", cpu, pairs, is_brief ? "ms" : "%", is_brief ? 0 : 1);
    print_median("elapsed time added", elapsed, pairs, is_brief ? "ms" : "%", is_brief ? 0 : 1);
}

BENCH_PART(65, launch, "A whole job under ticktree run, with everything on")
{
    const char *model = getenv("BENCH_MODEL");
    if (model) {
        compare(model, false);
    } else {
        compare(DEMO "1", true);
        compare(DEMO "500", false);
    }
}
