/* The calling thread's user and system time.
 *
 * getrusage(RUSAGE_THREAD) alone will not do: it only moves at ticks and when the thread yields, so short
 * regions between MPI's waits would get next to nothing. The thread's CPU clock gives the exact sum. The
 * kernel only samples the split, so getrusage is asked for that when the sum has passed a whole millisecond.
 * A region is thus given system time as often as it uses the processor, not as often as it reads the clock.
 */
#include "probes/probes.h"

#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static TT_THREAD_LOCAL struct {
    int64_t total; /* at the last split */
    int64_t system;
} split;

/* System time grows no faster than the sum; the rest of a tick's worth follows at the next splits. */
static void ask_for_split(int64_t total)
{
    struct rusage usage;
    if (getrusage(RUSAGE_THREAD, &usage) == 0) {
        int64_t system = (int64_t)usage.ru_stime.tv_sec * 1000000000 + (int64_t)usage.ru_stime.tv_usec * 1000;
        split.system = tt_min(system, split.system + total - split.total);
    }
    split.total = total;
}

tt_slot_set tt_cpu_read(int64_t *values)
{
    struct timespec now;
    /* The vDSO does not serve this clock, so clock_gettime would only be a longer way here. */
    if (syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now) != 0) {
        return 0;
    }
    int64_t total = (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
    if (TT_UNLIKELY(total / TT_CPU_SPLIT_NS != split.total / TT_CPU_SPLIT_NS)) {
        ask_for_split(total);
    }
    values[TT_SLOT_USER] = total - split.system;
    values[TT_SLOT_SYSTEM] = split.system;
    return 1U << TT_SLOT_USER | 1U << TT_SLOT_SYSTEM;
}
