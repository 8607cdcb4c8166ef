#include "record/cpu_clock.h"

enum {
    SHORTEST_GAP_NS = 3000, /* leaving a core and coming back takes longer */
    LONGEST_GAP_NS = 48000,
    WORTH_A_FENCE_NS = 700, /* round shorter calls, fences would be much of the cost */
    NOTABLE_ABSENCE = 64,   /* one part in so many of the time since the last reading */
    MOST_TRIES = 3
};

TT_THREAD_LOCAL struct tt_cpu_clock tt_cpu_clock;

static int64_t ticks_of(int64_t nanoseconds)
{
    return (nanoseconds << TT_SCALE_BITS) / tt_cpu_clock.ns_per_tick;
}

static void read_kernel(void)
{
    int64_t values[TT_SLOT_COUNT];
    if (tt_cpu_read(values)) {
        tt_cpu_clock.user = values[TT_SLOT_USER];
        tt_cpu_clock.system = values[TT_SLOT_SYSTEM];
    }
}

/* A thread that keeps its core earns longer gaps, and one that sleeps briefly or shares it loses them at
 * once. */
static void adapt_gap(int64_t ticks, int64_t cpu_ns)
{
    double absence = (double)ticks - (double)cpu_ns * (1 << TT_SCALE_BITS) / (double)tt_cpu_clock.ns_per_tick;
    bool was_absent = absence > (double)ticks / NOTABLE_ABSENCE + (double)ticks_of(SHORTEST_GAP_NS);
    int64_t longer = tt_min(2 * tt_cpu_clock.gap, ticks_of(LONGEST_GAP_NS));
    tt_cpu_clock.gap = tt_max(was_absent ? 0 : longer, ticks_of(SHORTEST_GAP_NS));
}

int64_t tt_cpu_clock_catch_up(int64_t now)
{
    if (!tt_cpu_clock.ns_per_tick) {
        tt_cpu_clock.ns_per_tick = tt_round(1e9 * (1 << TT_SCALE_BITS) / tt_ticks_per_second());
        tt_cpu_clock.worth_a_fence = ticks_of(WORTH_A_FENCE_NS);
    }
    int64_t cpu_before = tt_cpu_clock.user + tt_cpu_clock.system;
    /* A slow call may have lost the core after the kernel had read the clock. */
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        int64_t asked_at = now;
        read_kernel();
        now = tt_ticks();
        if (now - asked_at < ticks_of(LONGEST_GAP_NS)) {
            break;
        }
    }
    adapt_gap(now - tt_cpu_clock.read_at, tt_cpu_clock.user + tt_cpu_clock.system - cpu_before);
    tt_cpu_clock.read_at = now;
    tt_cpu_clock.trusted_until = now + tt_cpu_clock.gap;
    /* So the region that is running then gets the system time, and not the next one that sleeps. */
    int64_t until_split = TT_CPU_SPLIT_NS - (tt_cpu_clock.user + tt_cpu_clock.system) % TT_CPU_SPLIT_NS;
    tt_cpu_clock.due = now + ticks_of(until_split + SHORTEST_GAP_NS);
    return now;
}
