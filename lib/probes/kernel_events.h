/* The kernel's software events, without PAPI. A PAPI that is older than the processor turns them off with
 * the hardware events, although they need no knowledge of it. */
#ifndef TT_PROBES_KERNEL_EVENTS_H
#define TT_PROBES_KERNEL_EVENTS_H

#include "base/compiler.h"

/* Starts counting an event such as perf::PAGE-FAULTS on the calling thread. Returns a descriptor to close,
 * or -1 with errno set: ENOENT if it is no such event, or else why the kernel refuses. */
int tt_kernel_event_open(const char *event);

bool tt_kernel_event_read(int descriptor, int64_t *count);

#endif
