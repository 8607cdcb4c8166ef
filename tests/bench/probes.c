/* A start and a stop with one probe on, beside the two reads of the probe that they need. */
#include "bench.h"

#include "probes/counters.h"

#include <ticktree/ticktree.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    PAIRS = 200
};

static unsigned probe;

static int64_t bare_reads(void)
{
    int64_t values[TT_SLOT_COUNT];
    for (int i = 0; i < 2 * PAIRS; i++) {
        tt_probes_read(probe, values);
    }
    return PAIRS;
}

static int64_t probed_pairs(void)
{
    for (int i = 0; i < PAIRS; i++) {
        ticktree_start("a region name of usual length");
        ticktree_stop("a region name of usual length");
    }
    return PAIRS;
}

static void compare(unsigned chosen, const char *option, const char *value)
{
    probe = chosen;
    ticktree_set_option(option, value);
    probed_pairs();
    int64_t values[TT_SLOT_COUNT];
    if (!tt_probes_read(probe, values)) {
        puts("  skipped: it cannot be read here; see ticktree info");
        return;
    }
    bench_case cases[] = {
        {.name = "two reads of the probe", .batch = bare_reads},
        {.name = "a start and a stop", .batch = probed_pairs, .goal = 1.10},
    };
    BENCH_COMPARE(cases);
}

static int64_t pairs_with_cpu(const char *setting)
{
    ticktree_set_option("cpu", setting);
    BENCH_RUN_MODEL(ticktree_start(event->name), ticktree_stop(event->name));
}

static int64_t without_cpu(void)
{
    return pairs_with_cpu("off");
}

static int64_t with_cpu(void)
{
    return pairs_with_cpu("on");
}

static void compare_cpu(void)
{
    bench_case cases[] = {
        {.name = "a pair by name", .batch = without_cpu},
        {.name = "the same with CPU time", .batch = with_cpu, .goal = 1.5, .count_instructions = true},
    };
    BENCH_COMPARE(cases);
}

BENCH_PART(30, probe_cpu, "With TICKTREE_CPU")
{
    compare_cpu();
}

#ifdef _OPENMP
BENCH_PART(30, hybrid_cpu, "With TICKTREE_CPU, in a program that has OpenMP threads")
{
    setenv("OMP_NUM_THREADS", "2", 1);
    compare_cpu();
}
#endif

BENCH_PART(31, probe_memory, "With TICKTREE_MEMORY")
{
    compare(TT_PROBE_MEMORY, "memory", "on");
}

BENCH_PART(32, probe_counters, "With two software events in TICKTREE_COUNTERS")
{
    compare(TT_PROBE_COUNTERS, "counters", "perf::PAGE-FAULTS, perf::TASK-CLOCK");
}
