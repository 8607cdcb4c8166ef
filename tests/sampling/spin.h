/* Work that stays in the function that does it, and lasts for a set CPU time however busy the machine is. */
#ifndef TT_TESTS_SPIN_H
#define TT_TESTS_SPIN_H

#include <time.h>

static inline double thread_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

#define SPIN(ms)                                                                                             \
    for (double end = thread_ms() + (ms); thread_ms() < end;) {                                              \
        for (volatile int turn = 0; turn < 200000; turn = turn + 1) {                                        \
        }                                                                                                    \
    }

#define SPINNER(name)                                                                                        \
    __attribute__((noinline)) void name(double ms)                                                           \
    {                                                                                                        \
        static volatile int calls; /* or the optimiser would make one function of them all */                \
        calls = calls + 1;                                                                                   \
        SPIN(ms)                                                                                             \
    }

#endif
