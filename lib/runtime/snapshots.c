/* TICKTREE_SNAPSHOT: a thread of its own, so that a program that hangs is still written. */
#include "base/file.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/options.h"
#include "runtime/finish.h"
#include "runtime/runtime.h"
#include "runtime/signals.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LONELINESS_CHECK_MS = 1000
};

/* After pthread_exit in main, the process ends with its last thread. The initial one stays as a zombie, and
 * the task folder has a link for each thread and two more. */
static bool is_last_thread(void)
{
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 4 &&
           tt_file_head_has("/proc/self/stat", ") Z ");
}

/* Returns false if there is to be no next snapshot. */
static bool await_next_snapshot(void)
{
    for (int64_t left = tt_option_number(TT_OPTION_SNAPSHOT); left > 0; left -= LONELINESS_CHECK_MS) {
        tt_sleep_ms(tt_min(left, LONELINESS_CHECK_MS));
        if (is_last_thread()) {
            return false;
        }
    }
    return !tt_signal_is_ending_process();
}

static void *write_snapshots(void *unused)
{
    fesetenv(FE_DFL_ENV); /* not the program's traps */
    while (await_next_snapshot()) {
        tt_write_unfinished(TT_ENDING_SNAPSHOT, 0);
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
    } else if (tt_whoami()->rank == 0) {
        tt_say("there will be no snapshots, as their thread cannot start: %s", strerror(error));
    }
}
