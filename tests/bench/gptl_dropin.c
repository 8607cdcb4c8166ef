/* The GPTL drop-in beside the real GPTL. */
#include "bench.h"

#include <gptl.h>
#include <ticktree/ticktree.h>

static int our_handles[BENCH_NAMES];
static int their_handles[BENCH_NAMES];

static int64_t ours_by_name(void)
{
    BENCH_RUN_MODEL(GPTLstart(event->name), GPTLstop(event->name));
}

static int64_t ours_by_handle(void)
{
    BENCH_RUN_MODEL(GPTLstart_handle(event->name, &our_handles[event->index]),
                    GPTLstop_handle(event->name, &our_handles[event->index]));
}

static int64_t theirs_by_name(void)
{
    const bench_gptl real = *bench_real_gptl();
    BENCH_RUN_MODEL(real.start(event->name), real.stop(event->name));
}

static int64_t theirs_by_handle(void)
{
    const bench_gptl real = *bench_real_gptl();
    BENCH_RUN_MODEL(real.start_handle(event->name, &their_handles[event->index]),
                    real.stop_handle(event->name, &their_handles[event->index]));
}

BENCH_PART(40, gptl_dropin, "A start and a stop through the GPTL drop-in")
{
    bool has_real = bench_real_gptl();
    bench_case cases[] = {
        {.name = "two bare clock reads", .batch = bench_floor},
        {.name = "ticktree-gptl, by name", .batch = ours_by_name, .count_instructions = true},
        {.name = "ticktree-gptl, by handle",
         .batch = ours_by_handle,
         .goal = 1.10,
         .count_instructions = true},
        {.name = "GPTL with its fastest clock, by name", .batch = has_real ? theirs_by_name : NULL},
        {.name = "GPTL with its fastest clock, by handle", .batch = has_real ? theirs_by_handle : NULL},
    };
    GPTLinitialize();
    BENCH_COMPARE(cases);
    if (has_real) {
        bench_figure("speed over GPTL's, by name", cases[3].ns / cases[1].ns, "x", 1.8, true);
        bench_figure("speed over GPTL's, by handle", cases[4].ns / cases[2].ns, "x", 0, true);
    }
}

static int64_t native_by_name(void)
{
    BENCH_RUN_MODEL(ticktree_start(event->name), ticktree_stop(event->name));
}

BENCH_PART(41, gptl_cpu, "The same with GPTL's option for CPU time")
{
    bench_case cases[] = {
        {.name = "a pair by name", .batch = native_by_name},
        {.name = "ticktree-gptl with GPTLcpu",
         .batch = ours_by_name,
         .goal = 1.5,
         .count_instructions = true},
    };
    GPTLsetoption(GPTLcpu, 1);
    GPTLinitialize();
    BENCH_COMPARE(cases);
}
