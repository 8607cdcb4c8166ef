/* The perf_mod drop-in beside the original. PERFMOD_PAIRS names perfmod_pairs.f90 as linked with that. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 5,
    CYCLE_COUNTER = 2, /* values of profile_timer */
    MPI_CLOCK = 4
};

typedef struct {
    double plain;
    double as_in_e3sm;
} pair_ns;

static void write_events(void)
{
    FILE *file = fopen("events", "we");
    if (!file) {
        perror("events");
        exit(1);
    }
    for (const bench_event *event = bench_model(); event < bench_model() + BENCH_EVENTS; event++) {
        fprintf(file, "%c \"%s\"\n", event->is_start ? 'T' : 'F', event->name);
    }
    fclose(file);
}

static void keep_best(pair_ns *best, const char *program, int clock)
{
    char command[4096];
    snprintf(command, sizeof command,
             BENCH_MPI_SETTINGS " OMPI_MCA_ess_singleton_isolated=1 TICKTREE_DIR=pairs '%s' %d", program,
             clock);
    double ns[2];
    bench_read_numbers(command, ns, 2);
    *best = (pair_ns){fmin(best->plain, ns[0]), fmin(best->as_in_e3sm, ns[1])};
}

BENCH_PART(42, perfmod, "t_startf and t_stopf")
{
    const char *original = getenv("PERFMOD_PAIRS");
    pair_ns ours = {INFINITY, INFINITY};
    pair_ns by_default = ours;
    pair_ns at_its_fastest = ours;
    write_events();
    for (int round = 0; round < ROUNDS; round++) {
        keep_best(&ours, bench_program("perfmod_pairs"), MPI_CLOCK);
        if (original) {
            keep_best(&by_default, original, MPI_CLOCK);
            keep_best(&at_its_fastest, original, CYCLE_COUNTER);
        }
    }
    bench_figure("a pair", ours.plain, "ns", 0, false);
    bench_figure("with a prefix and a depth limit", ours.as_in_e3sm, "ns", 0, false);
    if (original) {
        bench_figure("a pair, over the original's", ours.plain / by_default.plain, "x", 0.5, false);
        bench_figure("  with a prefix and a depth limit", ours.as_in_e3sm / by_default.as_in_e3sm, "x", 0.5,
                     false);
        bench_figure("over the original's at its fastest", ours.plain / at_its_fastest.plain, "x", 0.5,
                     false);
        bench_figure("  with a prefix and a depth limit", ours.as_in_e3sm / at_its_fastest.as_in_e3sm, "x",
                     0.5, false);
    }
}
