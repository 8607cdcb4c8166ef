/* A start and a stop from Fortran: through the module, and through MITgcm's routines. */
#include "bench.h"

#include <ticktree/ticktree.h>

_Static_assert(BENCH_EVENTS == 128, "fortran_model.f90 has room for exactly these");

/* In fortran_model.f90. Each run is one pass. */
void fortran_set_event(int position, const char *name, int length, bool is_start);
void fortran_run_by_name(void);
void fortran_run_padded(void);
void fortran_run_by_handle(void);
void fortran_run_timers(void);

static void hand_over_model(void)
{
    const bench_event *events = bench_model();
    for (int i = 0; i < BENCH_EVENTS; i++) {
        fortran_set_event(i + 1, events[i].name, events[i].length, events[i].is_start);
    }
}

static int64_t repeat(void (*run)(void), int passes)
{
    for (int pass = 0; pass < passes; pass++) {
        run();
    }
    return (int64_t)passes * BENCH_NAMES;
}

static int64_t by_name(void)
{
    return repeat(fortran_run_by_name, BENCH_PASSES);
}

static int64_t padded(void)
{
    return repeat(fortran_run_padded, BENCH_PASSES);
}

static int64_t by_handle(void)
{
    return repeat(fortran_run_by_handle, BENCH_PASSES);
}

static int64_t timers(void)
{
    return repeat(fortran_run_timers, BENCH_PASSES);
}

BENCH_PART(20, fortran, "A start and a stop from Fortran, on the model workload")
{
    ticktree_set_option("cpu", "off");
    hand_over_model();
    bench_case cases[] = {
        {.name = "two clock reads", .batch = bench_floor},
        {.name = "by name (goal: 150 instructions)",
         .batch = by_name,
         .goal = 1.05,
         .count_instructions = true},
        {.name = "padded with blanks (goal: 200 instructions)",
         .batch = padded,
         .goal = 1.15,
         .count_instructions = true},
        {.name = "by handle", .batch = by_handle, .goal = 1.05, .count_instructions = true},
        {.name = "TIMER_START/STOP, CPU time off", .batch = timers, .count_instructions = true},
    };
    BENCH_COMPARE(cases);
}

BENCH_PART(21, mitgcm, "TIMER_START and TIMER_STOP with CPU time, as they are by default")
{
    hand_over_model();
    bench_case cases[] = {
        {.name = "a pair by name, from Fortran", .batch = by_name},
        {.name = "TIMER_START/STOP", .batch = timers, .goal = 1.5, .count_instructions = true},
    };
    BENCH_COMPARE(cases);
}
