/* The process's resident size, virtual size and high-water mark. getrusage will not do for the last: its
 * figure survives exec, and so may be that of the script that launched the program. */
#include "probes/probes.h"

#include "base/file.h"

#include <errno.h>
#include <string.h>

/* Reads a line such as "VmRSS:   1024 kB" into its slot. */
static tt_slot_set read_size(const char *status, const char *key, int64_t *values, tt_slot slot)
{
    const char *at = strstr(status, key);
    if (!at) {
        return 0;
    }
    int64_t kibibytes = 0;
    for (at += strlen(key), at += strspn(at, " \t"); *at >= '0' && *at <= '9'; at++) {
        kibibytes = 10 * kibibytes + (*at - '0');
    }
    values[slot] = 1024 * kibibytes;
    return *at == ' ' ? 1U << slot : 0;
}

tt_slot_set tt_memory_read(int64_t *values)
{
    int saved_errno = errno;
    char status[4096];
    tt_read_file_head("/proc/self/status", status, sizeof status);
    errno = saved_errno;
    return read_size(status, "\nVmSize:", values, TT_SLOT_VIRTUAL) |
           read_size(status, "\nVmRSS:", values, TT_SLOT_RESIDENT) |
           read_size(status, "\nVmHWM:", values, TT_SLOT_HIGH_WATER);
}

int64_t tt_peak_resident_bytes(void)
{
    int64_t values[TT_SLOT_COUNT];
    return tt_memory_read(values) & 1U << TT_SLOT_HIGH_WATER ? values[TT_SLOT_HIGH_WATER] : 0;
}
