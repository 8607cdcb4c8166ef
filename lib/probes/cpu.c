/* The calling thread's user and system time. */
#include "probes/probes.h"

#include <sys/resource.h>

static int64_t nanoseconds(struct timeval time)
{
    return (int64_t)time.tv_sec * 1000000000 + (int64_t)time.tv_usec * 1000;
}

tt_slot_set tt_cpu_read(int64_t *values)
{
    struct rusage usage;
    if (getrusage(RUSAGE_THREAD, &usage) != 0) {
        return 0;
    }
    values[TT_SLOT_USER] = nanoseconds(usage.ru_utime);
    values[TT_SLOT_SYSTEM] = nanoseconds(usage.ru_stime);
    return 1U << TT_SLOT_USER | 1U << TT_SLOT_SYSTEM;
}
