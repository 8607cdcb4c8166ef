#include "dropin/tapenade/calls.h"

#include "dropin/dropin.h"
#include "dropin/tapenade/event_log.h"

#include <errno.h>
#include <signal.h>

#define SNAPSHOT_SUFFIX " (snapshot)"

enum {
    LONGEST_SNAPSHOT_NAME = 1024
};

static size_t length_of(const char *name, int length)
{
    return name && length > 0 ? strnlen(name, (size_t)length) : 0;
}

static void log_event(tt_tapenade_kind kind, const char *name, int length)
{
    int saved_errno = errno;
    tt_tapenade_log(kind, name, length_of(name, length));
    errno = saved_errno;
}

static size_t region_length(const char *name, int length)
{
    return tt_trimmed_length(name, length_of(name, length));
}

static void time_snapshot(int (*start_or_stop)(const char *, size_t), const char *name, int length)
{
    char region[LONGEST_SNAPSHOT_NAME + sizeof SNAPSHOT_SUFFIX];
    size_t used = (size_t)tt_min((int64_t)region_length(name, length), LONGEST_SNAPSHOT_NAME);
    if (used == 0) {
        start_or_stop(NULL, 0);
        return;
    }
    memcpy(mempcpy(region, name, used), SNAPSHOT_SUFFIX, sizeof SNAPSHOT_SUFFIX);
    start_or_stop(region, used + strlen(SNAPSHOT_SUFFIX));
}

void profilebegin_(const char *name, int length)
{
    log_event(TT_TAPENADE_BEGIN, name, length);
    ticktree_start_n(name, region_length(name, length));
}

void profileend_(const char *name, int length)
{
    ticktree_stop_n(name, region_length(name, length));
    log_event(TT_TAPENADE_END, name, length);
}

void profilebeginsnapshot_(const char *name, int length)
{
    log_event(TT_TAPENADE_BEGIN_SNAPSHOT, name, length);
    time_snapshot(ticktree_start_n, name, length);
}

void profileendsnapshot_(const char *name, int length)
{
    time_snapshot(ticktree_stop_n, name, length);
    log_event(TT_TAPENADE_END_SNAPSHOT, name, length);
}

void profileendfwd_(const char *name, int length)
{
    log_event(TT_TAPENADE_END_FORWARD, name, length);
}

void profileendorig_(const char *name, int length)
{
    log_event(TT_TAPENADE_END_ORIGINAL, name, length);
}

void printprofile_(void)
{
    int saved_errno = errno;
    tt_tapenade_write_logs();
    errno = saved_errno;
}

void profileline_(const int *line)
{
    (void)line;
}

/* These two are weak, since a model may well have routines of the same names. */

__attribute__((weak)) uint64_t mytime_(void)
{
    tt_ensure_started();
    return (uint64_t)tt_clock_read();
}

__attribute__((weak)) void halt_(void)
{
    raise(SIGTRAP);
}
