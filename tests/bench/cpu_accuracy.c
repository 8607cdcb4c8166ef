/* A region's CPU time, beside the kernel's figure for the same work without timers. */
#include "bench.h"

#include "record/capture.h"

#include <ticktree/ticktree.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

enum {
    TURNS = 400, /* short ones, since the machine's speed drifts */
    ROUNDS_IN_A_TURN = 200000
};

static double cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

/* Each round waits for the last, which gives a clock read the most to overtake. */
static TT_NOINLINE void compute(int rounds)
{
    static volatile double value = 1;
    for (int i = 0; i < rounds; i++) {
        value = value * 0.9999999 + 1e-7;
    }
}

static void add_up_readings(tt_arena *arena, void *total)
{
    const tt_profile *profile = tt_capture_for(arena, TT_FRONT_END_NATIVE);
    TT_EACH (const tt_row, row, profile->threads.items[0].rows) {
        TT_EACH (const tt_reading, reading, row->readings) {
            *(double *)total += (double)reading->total;
        }
    }
}

static void compare(int rounds)
{
    int calls = ROUNDS_IN_A_TURN / rounds;
    double untimed = 0;
    ticktree_reset();
    for (int turn = 0; turn < TURNS; turn++) {
        double begin = cpu_ns();
        for (int call = 0; call < calls; call++) {
            compute(rounds);
        }
        untimed += cpu_ns() - begin;
        for (int call = 0; call < calls; call++) {
            ticktree_start("work");
            compute(rounds);
            ticktree_stop("work");
        }
    }
    double recorded = 0;
    tt_run_in_scratch(add_up_readings, &recorded);
    char name[64];
    (void)snprintf(name, sizeof name, "calls of %.2f us: too %s by", untimed / TURNS / calls / 1000,
                   recorded < untimed ? "low" : "high");
    bench_figure(name, 100 * fabs(recorded / untimed - 1), "%", 2, false);
}

BENCH_PART(30, cpu_accuracy, "User plus system time, beside the kernel's for the same work without timers")
{
    static const int rounds[] = {50, 200, 400, 2000, 20000};
    ticktree_set_option("cpu", "on");
    for (int i = 0; i < TT_COUNT_OF(rounds); i++) {
        compare(rounds[i]);
    }
}
