/* The end of a run: many timers on real ranks beside GPTL, and many ranks on a simulated cluster. */
#include "bench.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    TRIES = 5,
    GPTL_TRIES = 2,
    RANKS_PER_HOST = 64
};

static double best_ms(const char *library, const char *rank_files, int tries)
{
    double best = INFINITY;
    for (int i = 0; i < tries; i++) {
        char command[3 * PATH_MAX];
        (void)snprintf(
            command, sizeof command,
            BENCH_MPI_SETTINGS " TICKTREE_RANK_FILES=%s TICKTREE_DIR=%s-%d '%s' -n 8 '%s' %s </dev/null",
            rank_files, rank_files, i, FINALIZE_MPIEXEC, bench_program("bench_finalize_ranks"), library);
        double seconds = 0;
        bench_read_numbers(command, &seconds, 1);
        best = fmin(best, 1e3 * seconds);
    }
    return best;
}

BENCH_PART(60, finalize, "The summary of 10,000 timers on 8 ranks")
{
    double summary = best_ms("ticktree", "none", TRIES);
    double whole = best_ms("ticktree", "all", TRIES);
    bench_figure("reduction and summary", summary, "ms", 0, false);
    bench_figure("the whole finalize, with rank files", whole, "ms", 0, false);
    if (bench_real_gptl()) {
        double gptl = best_ms("gptl", "none", GPTL_TRIES);
        bench_figure("GPTLpr_summary", gptl, "ms", 0, false);
        bench_figure("reduction and summary, as fast as GPTL's", gptl / summary, "x", 100, true);
        bench_figure("the whole finalize, as fast as GPTL's summary", gptl / whole, "x", 15, true);
    }
}

/* In the order that simulation.py prints them. Memory and message are the largest of any rank. */
enum {
    SECONDS,
    MEMORY,
    MESSAGE,
    RANKS_WITH_FILES,
    COST_COUNT
};

typedef struct {
    double seconds;
    double memory;
} simulated;

#define SIMULATED_PROGRAM "scale_simulated_ranks.so"

/* Prints a row of the table. The script fails unless the summary is the known answer. */
static simulated simulate(int ranks, int ranks_per_host)
{
    double cost[COST_COUNT];
    char command[3 * PATH_MAX];
    (void)snprintf(command, sizeof command, "'%s' -B '%s' '%s' %d %d", FINALIZE_PYTHON, FINALIZE_SIMULATION,
                   bench_program(SIMULATED_PROGRAM), ranks, ranks_per_host);
    bench_read_numbers(command, cost, COST_COUNT);
    printf("  %6d %6d %7.0f %9.0f %11.0f %12.0f %12.0f %11.0f\n", ranks, ranks / ranks_per_host, log2(ranks),
           1e6 * cost[SECONDS], 1e6 * cost[SECONDS] / log2(ranks), cost[MEMORY] / 1024, cost[MESSAGE] / 1024,
           cost[RANKS_WITH_FILES]);
    return (simulated){cost[SECONDS], cost[MEMORY]};
}

BENCH_PART(61, scale, "The reduction of 67 regions on simulated ranks (messages only; 100 Gb/s, 1 us a link)")
{
    if (access(bench_program(SIMULATED_PROGRAM), F_OK) != 0) {
        printf("  left out: it needs SimGrid\n");
        return;
    }
    printf("   ranks  hosts  rounds  time, us  us a round  memory, KiB  message, KiB  rank files\n");
    /* With one rank on each host, every message crosses a link. The list of hosts is full at 1,024. */
    simulate(64, 1);
    simulate(256, 1);
    simulated full = simulate(1024, 1);
    simulated twice = simulate(2048, 1);
    simulated four_times = simulate(4096, 1);
    simulate(4096, RANKS_PER_HOST);

    double round_growth = (four_times.seconds - twice.seconds) / (twice.seconds - full.seconds);
    bench_figure("time that round 12 adds, over round 11", round_growth, "x", 1.1, false);
    bench_figure("memory a rank, 4,096 hosts over 2,048", four_times.memory / twice.memory, "x", 1.05, false);
}
