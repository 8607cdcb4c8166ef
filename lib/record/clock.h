/* The clock: integer ticks while recording, turned into nanoseconds only when results are wanted. */
#ifndef TT_RECORD_CLOCK_H
#define TT_RECORD_CLOCK_H

#include "base/compiler.h"

typedef int64_t (*tt_clock_reader)(void);

/* Null where the cycle counter is the clock. */
extern TT_HIDDEN tt_clock_reader tt_slow_clock;
int64_t tt_read_slow_clock(void);

/* Unfenced on purpose, since a fence would cost as much again. So it may overtake some 100 ns of work. */
TT_INLINE int64_t tt_cycle_counter(void)
{
#if defined(__x86_64__)
    return (int64_t)__builtin_ia32_rdtsc();
#elif defined(__aarch64__)
    int64_t ticks = 0;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#else
    return 0; /* never chosen */
#endif
}

/* A later read of the cycle counter cannot overtake the work before this. */
TT_INLINE void tt_finish_work_in_flight(void)
{
#if defined(__x86_64__)
    __asm__ volatile("lfence");
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

TT_INLINE int64_t tt_ticks(void)
{
    return TT_LIKELY(!tt_slow_clock) ? tt_cycle_counter() : tt_read_slow_clock();
}

/* Chooses the clock, once, after the options are loaded. */
void tt_clock_choose(void);

/* For tests: makes `reader` the clock. Call it before anything is recorded. */
TT_SHARED void tt_clock_inject(tt_clock_reader reader, double ticks_per_second);
bool tt_clock_is_injected(void);

/* The calls below need the clock chosen (see tt_ensure_started), and are async-signal-safe. */

/* tt_ticks, for ticktree's other libraries. */
TT_SHARED int64_t tt_clock_read(void);

/* Measured at the first call and then fixed. That call may wait until the clock has run for 2 ms. */
TT_SHARED double tt_ticks_per_second(void);
TT_SHARED int64_t tt_ticks_to_ns(int64_t ticks);
TT_SHARED double tt_ticks_to_seconds(int64_t ticks);
int64_t tt_seconds_to_ticks(double seconds);

/* "tsc", "cntvct", "monotonic" or "injected". */
TT_SHARED const char *tt_clock_name(void);

/* The system's clocks in nanoseconds, whatever was chosen or injected. */
int64_t tt_monotonic_ns(void);
TT_SHARED int64_t tt_unix_time_ns(void);

/* tt_ticks_to_ns for many values. A double holds whole nanoseconds only up to 104 days. */
TT_INLINE int64_t tt_scale_ticks(int64_t ticks, double ns_per_tick)
{
    return ticks == 0 || ns_per_tick == 1 ? ticks : tt_round((double)ticks * ns_per_tick);
}

#endif
