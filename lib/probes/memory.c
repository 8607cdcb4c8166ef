/* The process's resident size, virtual size and high-water mark. */
#include "probes/probes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

int64_t tt_peak_resident_bytes(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (int64_t)usage.ru_maxrss * 1024 : 0;
}

tt_slot_set tt_memory_read(int64_t *values)
{
    int saved_errno = errno;
    char text[128] = {0};
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    bool was_read = file >= 0 && read(file, text, sizeof text - 1) > 0;
    if (file >= 0) {
        close(file);
    }
    char *rest = text;
    values[TT_SLOT_VIRTUAL] = strtoll(rest, &rest, 10) * getpagesize();
    values[TT_SLOT_RESIDENT] = strtoll(rest, &rest, 10) * getpagesize();
    values[TT_SLOT_HIGH_WATER] = tt_peak_resident_bytes();
    errno = saved_errno;
    return (was_read ? 1U << TT_SLOT_VIRTUAL | 1U << TT_SLOT_RESIDENT : 0) | 1U << TT_SLOT_HIGH_WATER;
}
