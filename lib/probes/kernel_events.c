#include "probes/kernel_events.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <strings.h>
#include <sys/syscall.h>
#include <unistd.h>

static const struct {
    const char *name;
    uint64_t config;
} software_events[] = {
    {"perf::TASK-CLOCK", PERF_COUNT_SW_TASK_CLOCK},
    {"perf::CPU-CLOCK", PERF_COUNT_SW_CPU_CLOCK},
    {"perf::PAGE-FAULTS", PERF_COUNT_SW_PAGE_FAULTS},
    {"perf::MINOR-FAULTS", PERF_COUNT_SW_PAGE_FAULTS_MIN},
    {"perf::MAJOR-FAULTS", PERF_COUNT_SW_PAGE_FAULTS_MAJ},
};

int tt_kernel_event_open(const char *event)
{
    for (int64_t i = 0; i < TT_COUNT_OF(software_events); i++) {
        if (strcasecmp(event, software_events[i].name) == 0) {
            /* In user mode only, as PAPI counts them. */
            struct perf_event_attr attributes = {
                .type = PERF_TYPE_SOFTWARE,
                .size = sizeof attributes,
                .config = software_events[i].config,
                .exclude_kernel = 1,
                .exclude_hv = 1,
            };
            return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
        }
    }
    errno = ENOENT;
    return -1;
}

bool tt_kernel_event_read(int descriptor, int64_t *count)
{
    return read(descriptor, count, sizeof *count) == sizeof *count;
}
