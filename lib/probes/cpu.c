/* The calling thread's user and system time.
 *
 * getrusage(RUSAGE_THREAD) alone will not do: it only moves at ticks and when the thread yields, so short
 * regions between MPI's waits would get next to nothing. The thread's CPU clock gives the exact sum. The
 * kernel only samples the split, so getrusage is asked for that no more than once a millisecond. */
#include "probes/probes.h"

#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    SPLIT_INTERVAL_NS = 1000000
};

static TT_THREAD_LOCAL struct {
    int64_t total; /* at the last read, as is `system` */
    int64_t system;
    int64_t kernel_system;
    int64_t next_split; /* the total at which to ask the kernel again */
} thread_time;

static void ask_for_split(int64_t total)
{
    struct rusage usage;
    if (getrusage(RUSAGE_THREAD, &usage) == 0) {
        thread_time.kernel_system =
            (int64_t)usage.ru_stime.tv_sec * 1000000000 + (int64_t)usage.ru_stime.tv_usec * 1000;
    }
    thread_time.next_split = total + SPLIT_INTERVAL_NS;
}

tt_slot_set tt_cpu_read(int64_t *values)
{
    struct timespec now;
    /* The vDSO does not serve this clock, so clock_gettime would only be a longer way here. */
    if (syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now) != 0) {
        return 0;
    }
    int64_t total = (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
    if (TT_UNLIKELY(total >= thread_time.next_split)) {
        ask_for_split(total);
    }
    /* System time grows no faster than the sum, so that user time never goes back. */
    thread_time.system = tt_min(thread_time.kernel_system, thread_time.system + total - thread_time.total);
    thread_time.total = total;
    values[TT_SLOT_USER] = total - thread_time.system;
    values[TT_SLOT_SYSTEM] = thread_time.system;
    return 1U << TT_SLOT_USER | 1U << TT_SLOT_SYSTEM;
}
