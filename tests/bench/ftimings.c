/* The cost of timer%start and timer%stop. */
#include "bench.h"

void bench_ftimings_run(const bench_event *events, int count, int passes);

static int64_t through_timer_t(void)
{
    bench_ftimings_run(bench_model(), BENCH_EVENTS, BENCH_PASSES);
    return (int64_t)BENCH_PASSES * BENCH_NAMES;
}

/* The original takes 5.4 times the floor, and the goal is a third of that. */
BENCH_PART(34, ftimings, "A start and a stop through ftimings' timer_t")
{
    bench_case cases[] = {
        {.name = "two bare clock reads", .batch = bench_floor},
        {.name = "timer%start, timer%stop",
         .batch = through_timer_t,
         .goal = 1.8,
         .count_instructions = true},
    };
    BENCH_COMPARE(cases);
}
