/* The cost of a start and a stop. */
#include "bench.h"

#include <ticktree/ticktree.h>

#include <stdio.h>
#include <stdlib.h>

static const bench_gptl *gptl;
static ticktree_handle handles[BENCH_NAMES];
static int gptl_handles[BENCH_NAMES];

static int64_t by_name(void)
{
    BENCH_RUN_MODEL(ticktree_start(event->name), ticktree_stop(event->name));
}

static int64_t by_length(void)
{
    BENCH_RUN_MODEL(ticktree_start_n(event->name, (size_t)event->length),
                    ticktree_stop_n(event->name, (size_t)event->length));
}

static int64_t by_handle(void)
{
    BENCH_RUN_MODEL(ticktree_start_handle(handles[event->index]),
                    ticktree_stop_handle(handles[event->index]));
}

static int64_t gptl_by_name(void)
{
    BENCH_RUN_MODEL(gptl->start(event->name), gptl->stop(event->name));
}

static int64_t gptl_by_handle(void)
{
    BENCH_RUN_MODEL(gptl->start_handle(event->name, &gptl_handles[event->index]),
                    gptl->stop_handle(event->name, &gptl_handles[event->index]));
}

static void compare_pairs(void)
{
    gptl = bench_real_gptl();
    for (const bench_event *event = bench_model(); event < bench_model() + BENCH_EVENTS; event++) {
        ticktree_register(event->name, &handles[event->index]);
    }
    bench_case cases[] = {
        {.name = "floor: two clock reads", .batch = bench_floor, .count_instructions = true},
        {.name = "by name (goal: 130 instructions)",
         .batch = by_name,
         .goal = 1.05,
         .count_instructions = true},
        {.name = "by name and length", .batch = by_length, .goal = 1.05, .count_instructions = true},
        {.name = "by handle (goal: 85 instructions)",
         .batch = by_handle,
         .goal = 1.02,
         .count_instructions = true},
        {.name = "GPTL by name", .batch = gptl ? gptl_by_name : NULL, .count_instructions = true},
        {.name = "GPTL by handle", .batch = gptl ? gptl_by_handle : NULL, .count_instructions = true},
    };
    BENCH_COMPARE(cases);
}

BENCH_PART(10, pairs, "A start and a stop, on the model workload")
{
    compare_pairs();
}

BENCH_PART(13, trace, "The same with TICKTREE_TRACE")
{
    ticktree_set_option("trace", "on");
    bench_case cases[] = {
        {.name = "floor: two clock reads", .batch = bench_floor},
        {.name = "by name", .batch = by_name, .goal = 1.3, .count_instructions = true},
    };
    BENCH_COMPARE(cases);
}

#ifdef _OPENMP
BENCH_PART(11, hybrid, "The same in a program that has OpenMP threads")
{
    setenv("OMP_NUM_THREADS", "2", 1);
    compare_pairs();
}

/* Inside a serial region, so that the worker has to follow the initial thread. */
static int64_t in_team(int threads, int64_t (*batch)(void))
{
    int64_t pairs = 0;
    ticktree_start("serial");
#pragma omp parallel num_threads(threads) reduction(+ : pairs)
    for (int i = 0; i < 4; i++) {
        pairs += batch();
    }
    ticktree_stop("serial");
    return pairs / threads;
}

static int64_t one_thread(void)
{
    return in_team(1, by_name);
}

static int64_t two_threads(void)
{
    return in_team(2, by_name);
}

static int64_t gptl_one_thread(void)
{
    return in_team(1, gptl_by_name);
}

static int64_t gptl_two_threads(void)
{
    return in_team(2, gptl_by_name);
}

BENCH_PART(12, threads, "The same on two OpenMP threads at once")
{
    gptl = bench_real_gptl();
    bench_model();
    bench_case cases[] = {
        {.name = "1 thread", .batch = one_thread},
        {.name = "2 threads", .batch = two_threads, .goal = 1.10},
        {.name = "GPTL, 1 thread", .batch = gptl ? gptl_one_thread : NULL, .base = 2},
        {.name = "GPTL, 2 threads", .batch = gptl ? gptl_two_threads : NULL, .base = 2},
    };
    BENCH_COMPARE(cases);
}
#endif

enum {
    MOST_SIBLINGS = 10000,
    DRAWS = 60000
};

static char sibling_names[MOST_SIBLINGS][32];
static int draws[DRAWS];

static int64_t among(const char *parent, int siblings, int count, int (*start)(const char *),
                     int (*stop)(const char *))
{
    start(parent);
    for (int i = 0; i < count; i++) {
        const char *name = sibling_names[(int64_t)draws[i] * siblings >> 31];
        start(name);
        stop(name);
    }
    stop(parent);
    return count;
}

static int64_t among_1000(void)
{
    return among("few", 1000, DRAWS, ticktree_start, ticktree_stop);
}

static int64_t among_10000(void)
{
    return among("many", MOST_SIBLINGS, DRAWS, ticktree_start, ticktree_stop);
}

static int64_t gptl_among_1000(void)
{
    return among("few", 1000, DRAWS / 10, gptl->start, gptl->stop);
}

static int64_t gptl_among_10000(void)
{
    return among("many", MOST_SIBLINGS, DRAWS / 10, gptl->start, gptl->stop);
}

BENCH_PART(14, siblings, "Siblings with a shared prefix, in random order")
{
    gptl = bench_real_gptl();
    for (int i = 0; i < MOST_SIBLINGS; i++) {
        (void)snprintf(sibling_names[i], sizeof sibling_names[i], "ocean_tracer_advection_%05d", i);
    }
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < DRAWS; i++) {
        draws[i] = (int)nrand48(seed);
    }
    bench_case cases[] = {
        {.name = "floor: two clock reads", .batch = bench_floor},
        {.name = "1,000 siblings", .batch = among_1000, .goal = 1.4, .count_instructions = true},
        {.name = "10,000 siblings", .batch = among_10000, .goal = 2.2},
    };
    BENCH_COMPARE(cases);
    /* Apart, and the smaller first, since GPTL has one table for all names. */
    for (int i = 0; gptl && i < 2; i++) {
        bench_case theirs[] = {
            {.name = "floor: two clock reads", .batch = bench_floor},
            {.name = i == 0 ? "GPTL, 1,000 siblings" : "GPTL, 10,000 siblings",
             .batch = i == 0 ? gptl_among_1000 : gptl_among_10000},
        };
        BENCH_COMPARE(theirs);
    }
}

static int work_length = 100;

/* A short stencil sweep, as in a model's inner loop. */
static __attribute__((noinline)) void work(void)
{
    static volatile double seed = 1;
    static double field[4096];
    double carried = seed;
    for (int i = 0; i < work_length; i++) {
        carried = 0.5 * carried + field[i];
        field[i] = 0.25 * carried + 1;
    }
    seed = carried;
}

static int64_t bare_work(void)
{
    BENCH_RUN_MODEL(work(), (void)0);
}

static int64_t timed_work(void)
{
    BENCH_RUN_MODEL((ticktree_start(event->name), work()), ticktree_stop(event->name));
}

static int64_t gptl_timed_work(void)
{
    BENCH_RUN_MODEL((gptl->start(event->name), work()), gptl->stop(event->name));
}

BENCH_PART(16, work, "Time added round 150 ns of work")
{
    gptl = bench_real_gptl();
    for (int round = 0; round < 3; round++) {
        double best = 1;
        for (int i = 0; i < 10; i++) {
            double begin = bench_seconds();
            double calls = (double)bare_work();
            double each = (bench_seconds() - begin) / calls;
            best = each < best ? each : best;
        }
        work_length = (int)(work_length * 150e-9 / best) % 4096 + 1;
    }
    bench_case cases[] = {
        {.name = "the work alone", .batch = bare_work},
        {.name = "timed by name", .batch = timed_work},
        {.name = "timed by GPTL", .batch = gptl ? gptl_timed_work : NULL},
    };
    BENCH_COMPARE(cases);
    double added = cases[1].ns - cases[0].ns;
    bench_figure("added by ticktree", added, "ns", 0, false);
    if (gptl) {
        bench_figure("as a share of what GPTL adds", added / (cases[2].ns - cases[0].ns), "x", 0.333, false);
    }
}
