/* The calling thread's CPU time, without a system call in each start and stop.
 *
 * A thread whose last start or stop was a moment ago cannot have left its core since, so its CPU time has
 * grown as the wall clock has. The kernel is asked only after a longer gap, and once a millisecond. */
#ifndef TT_RECORD_CPU_CLOCK_H
#define TT_RECORD_CPU_CLOCK_H

#include "probes/probes.h"
#include "record/clock.h"

enum {
    TT_CPU_SLOTS = 1U << TT_SLOT_USER | 1U << TT_SLOT_SYSTEM,
    TT_SCALE_BITS = 24
};

/* Times are ticks, but for `user` and `system`. {0} has never been read. */
extern TT_HIDDEN TT_THREAD_LOCAL struct tt_cpu_clock {
    int64_t trusted_until; /* the last use, plus `gap` */
    int64_t gap;
    int64_t due; /* the next reading, however short the gaps */
    int64_t read_at;
    int64_t worth_a_fence; /* calls from this length on get one */
    int64_t ns_per_tick;   /* times 2^TT_SCALE_BITS */
    int64_t user;          /* as the kernel gave them then */
    int64_t system;
} tt_cpu_clock;

/* Asks the kernel. Returns the time afterwards. Not for an injected clock, which it never serves. */
int64_t tt_cpu_clock_catch_up(int64_t now);

/* The scheduler likes to strike in that call. So it is made on the side of a start or stop where the time has
 * passed, and only stops make those that are merely due: a parent then gains none of its children's time. */
TT_INLINE bool tt_cpu_clock_serves_start(int64_t now)
{
    return TT_LIKELY(now < tt_cpu_clock.trusted_until);
}

TT_INLINE bool tt_cpu_clock_serves_stop(int64_t now)
{
    return tt_cpu_clock_serves_start(now) && TT_LIKELY(now < tt_cpu_clock.due);
}

/* Before the clock is read for a call that will be about so long. Work that the read overtakes would count
 * for the next region, which is several percent of a call of a microsecond. */
TT_INLINE void tt_sharpen_edge_of_call(int64_t ticks)
{
    if (TT_UNLIKELY(ticks >= tt_cpu_clock.worth_a_fence)) {
        tt_finish_work_in_flight();
    }
}

/* At a time that the clock serves, or that it has just returned. It may step back when the kernel corrects
 * it. */
TT_INLINE int64_t tt_user_time_at(int64_t now)
{
    tt_cpu_clock.trusted_until = now + tt_cpu_clock.gap;
    return tt_cpu_clock.user + ((now - tt_cpu_clock.read_at) * tt_cpu_clock.ns_per_tick >> TT_SCALE_BITS);
}

#endif
