#include "runtime/snapshots.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/options.h"
#include "record/clock.h"
#include "runtime/interim.h"
#include "runtime/runtime.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LAST_THREAD_CHECK_MS = 1000,
    MOST_RANKS = 256,
    FIRST_MS = 20000, /* to twice that, by rank */
    SHORTEST_INTERVAL_MS = 30000,
    LONGEST_INTERVAL_MS = 30 * 60000,
    AGE_PER_INTERVAL = 4, /* so a fifth of the run is lost at most */
    INTERVAL_PER_COST = 200
};

int64_t tt_next_snapshot_ms(int64_t rank, int64_t ranks, int64_t last_ms, int64_t cost_ms)
{
    int64_t stride = (ranks + MOST_RANKS - 1) / MOST_RANKS;
    if (rank % stride != 0) {
        return 0;
    }
    if (last_ms == 0) {
        uint64_t turn = (uint64_t)(rank / stride) * TT_GOLDEN_RATIO; /* a fraction of 2^64, evenly spread */
        return FIRST_MS + (int64_t)((tt_uint128)turn * FIRST_MS >> 64);
    }
    int64_t interval = tt_min(tt_max(last_ms / AGE_PER_INTERVAL, SHORTEST_INTERVAL_MS), LONGEST_INTERVAL_MS);
    return last_ms + tt_max(interval, cost_ms * INTERVAL_PER_COST);
}

/* After pthread_exit in main, the process ends with its last thread. The initial one stays as a zombie, and
 * the task folder has a link for each thread and two more. */
static bool is_last_thread(void)
{
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 4 &&
           tt_file_head_has("/proc/self/stat", ") Z ");
}

static int64_t now_ms(void)
{
    return tt_monotonic_ns() / 1000000;
}

/* Asked again and again, since MPI may yet tell the rank. */
static int64_t next_snapshot_ms(int64_t last_ms, int64_t cost_ms)
{
    int64_t interval = tt_option_number(TT_OPTION_SNAPSHOT);
    if (interval != TT_SECONDS_AUTO) {
        return last_ms + interval;
    }
    int64_t next = tt_next_snapshot_ms(tt_whoami()->rank, tt_whoami()->ranks, last_ms, cost_ms);
    return next ? next : INT64_MAX;
}

static void *write_snapshots(void *unused)
{
    fesetenv(FE_DFL_ENV); /* not the program's traps */
    int64_t origin = now_ms();
    int64_t last_ms = 0;
    int64_t cost_ms = 0;
    while (!is_last_thread()) {
        int64_t age = now_ms() - origin;
        int64_t left = next_snapshot_ms(last_ms, cost_ms) - age;
        if (left > 0) {
            tt_sleep_ms(tt_min(left, LAST_THREAD_CHECK_MS));
        } else {
            tt_write_interim(TT_ENDING_SNAPSHOT, 0);
            last_ms = now_ms() - origin;
            cost_ms = last_ms - age;
        }
    }
    return unused;
}

void tt_snapshots_start(void)
{
    if (tt_option_number(TT_OPTION_SNAPSHOT) == 0) {
        return;
    }
    /* The thread inherits this mask, so the program's signals keep going to the program's threads. */
    sigset_t all;
    sigset_t programs;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &programs);
    pthread_t thread;
    int error = pthread_create(&thread, NULL, write_snapshots, NULL);
    pthread_sigmask(SIG_SETMASK, &programs, NULL);
    if (!error) {
        pthread_detach(thread);
    } else if (tt_whoami()->rank == 0 && tt_option_was_given(TT_OPTION_SNAPSHOT)) {
        tt_say("there will be no snapshots, as their thread cannot start: %s", strerror(error));
    }
}
