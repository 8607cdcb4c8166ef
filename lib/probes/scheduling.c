#include "probes/scheduling.h"

#include "base/file.h"

#include <stdatomic.h>
#include <time.h>

static _Atomic int64_t first_running;
static _Atomic int64_t first_queued;
static _Atomic int64_t first_asleep;

static int64_t next_number(const char **text)
{
    int64_t number = 0;
    for (; **text >= '0' && **text <= '9'; (*text)++) {
        number = 10 * number + (**text - '0');
    }
    *text += **text == ' ';
    return number;
}

/* `asleep` counts from the machine's start, so only its differences mean anything. */
static tt_scheduling read_sums(void)
{
    char line[80] = "";
    tt_read_file_head("/proc/self/schedstat", line, sizeof line);
    const char *text = line;
    int64_t running = next_number(&text);
    int64_t queued = next_number(&text);
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (tt_scheduling){running, queued,
                           (int64_t)now.tv_sec * 1000000000 + now.tv_nsec - running - queued};
}

void tt_scheduling_set_origin(void)
{
    tt_scheduling sums = read_sums();
    first_running = sums.running;
    first_queued = sums.queued;
    first_asleep = sums.asleep;
}

tt_scheduling *tt_scheduling_since_origin(tt_arena *arena)
{
    tt_scheduling sums = read_sums();
    if (sums.running <= first_running) {
        return NULL;
    }
    tt_scheduling *since = TT_NEW(arena, tt_scheduling, 1);
    *since = (tt_scheduling){sums.running - first_running, tt_max(sums.queued - first_queued, 0),
                             tt_max(sums.asleep - first_asleep, 0)};
    return since;
}
