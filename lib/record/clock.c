#include "record/clock.h"

#include "base/file.h"
#include "base/options.h"
#include "record/detours.h"

#include <stdatomic.h>
#include <string.h>
#include <time.h>

enum {
    CALIBRATION_NS = 2000000, /* gives the rate to better than one part in a million */
    PAIRING_TRIES = 8
};

typedef struct {
    int64_t ticks;
    int64_t ns;
} clock_pair;

tt_clock_reader tt_slow_clock;

static const char *clock_name;
static bool injected;
static clock_pair origin;
static _Atomic double rate; /* 0 until measured */

#if defined(__x86_64__)
#include <cpuid.h>

static const char *const counter_name = "tsc";

static bool kernel_uses_tsc(void)
{
    char source[8];
    tt_read_file_head("/sys/devices/system/clocksource/clocksource0/current_clocksource", source,
                      sizeof source);
    return strcmp(source, "tsc\n") == 0;
}

static bool counter_is_safe(void)
{
    unsigned unused = 0;
    unsigned power_features = 0;
    bool invariant =
        __get_cpuid(0x80000007, &unused, &unused, &unused, &power_features) && (power_features & (1U << 8));
    return invariant && kernel_uses_tsc();
}
#else
#if defined(__aarch64__)
static const char *const counter_name = "cntvct";
#else
static const char *const counter_name = NULL;
#endif

static bool counter_is_safe(void)
{
    return true; /* aarch64's is steady and common to all cores by the architecture */
}
#endif

static int64_t read_system_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t tt_monotonic_ns(void)
{
    return read_system_clock(CLOCK_MONOTONIC);
}

int64_t tt_unix_time_ns(void)
{
    return read_system_clock(CLOCK_REALTIME);
}

/* The tightest of several tries, since the thread may be interrupted between the reads. */
static clock_pair read_both_clocks(void)
{
    clock_pair best = {0};
    int64_t tightest = INT64_MAX;
    for (int i = 0; i < PAIRING_TRIES; i++) {
        int64_t before = tt_cycle_counter();
        int64_t ns = read_system_clock(CLOCK_MONOTONIC_RAW);
        int64_t gap = tt_cycle_counter() - before;
        if (gap < tightest) {
            tightest = gap;
            best = (clock_pair){before + gap / 2, ns};
        }
    }
    return best;
}

void tt_clock_choose(void)
{
    if (injected) {
        return;
    }
    int64_t choice = tt_option_number(TT_OPTION_CLOCK);
    if (counter_name && (choice == TT_CLOCK_TSC || (choice == TT_CLOCK_AUTO && counter_is_safe()))) {
        clock_name = counter_name;
        origin = read_both_clocks();
    } else {
        clock_name = "monotonic";
        tt_slow_clock = tt_monotonic_ns;
        atomic_store(&rate, 1e9);
    }
}

void tt_clock_inject(tt_clock_reader reader, double ticks_per_second)
{
    tt_take_care(TT_CARE_FOR_CLOCK);
    injected = true;
    clock_name = "injected";
    tt_slow_clock = reader;
    atomic_store(&rate, ticks_per_second);
}

bool tt_clock_is_injected(void)
{
    return injected;
}

int64_t tt_read_slow_clock(void)
{
    return tt_slow_clock();
}

int64_t tt_clock_read(void)
{
    return tt_ticks();
}

double tt_ticks_per_second(void)
{
    double known = atomic_load(&rate);
    if (known > 0) {
        return known;
    }
    clock_pair now = read_both_clocks();
    while (now.ns - origin.ns < CALIBRATION_NS) {
        now = read_both_clocks();
    }
    double measured = 1e9 * tt_ratio(tt_max(now.ticks - origin.ticks, 1), now.ns - origin.ns);
    return atomic_compare_exchange_strong(&rate, &known, measured) ? measured : known;
}

int64_t tt_ticks_to_ns(int64_t ticks)
{
    return ticks == 0 ? 0 : tt_scale_ticks(ticks, 1e9 / tt_ticks_per_second());
}

double tt_ticks_to_seconds(int64_t ticks)
{
    return (double)ticks / tt_ticks_per_second();
}

int64_t tt_seconds_to_ticks(double seconds)
{
    return tt_round(seconds * tt_ticks_per_second());
}

const char *tt_clock_name(void)
{
    return clock_name;
}
