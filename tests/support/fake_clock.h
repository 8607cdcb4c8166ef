/* A clock of one tick a nanosecond that moves only when told to. Each thread has its own time. */
#ifndef TT_TESTS_FAKE_CLOCK_H
#define TT_TESTS_FAKE_CLOCK_H

#include "record/clock.h"

static _Thread_local int64_t fake_now;

static inline int64_t read_fake_clock(void)
{
    return fake_now;
}

/* Call this before anything is recorded. */
static inline void use_fake_clock(void)
{
    tt_clock_inject(read_fake_clock, 1e9);
}

static inline void pass_ns(int64_t nanoseconds)
{
    fake_now += nanoseconds;
}

#endif
