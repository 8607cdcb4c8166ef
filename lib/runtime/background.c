#include "runtime/background.h"

#include "base/file.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/options.h"
#include "record/clock.h"
#include "runtime/runtime.h"
#include "runtime/sampler.h"
#include "runtime/signals.h"
#include "runtime/snapshots.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>

enum {
    LONGEST_SLEEP_MS = 1000, /* between looks at whether it is the last thread */
    HANDLERS_AFTER_MS = 1000
};

static bool owes_handlers;

/* After pthread_exit in main, the process ends with its last thread. The initial one stays as a zombie, and
 * the task folder has a link for each thread and two more. */
static bool is_last_thread(void)
{
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 4 &&
           tt_file_head_has("/proc/self/stat", ") Z ");
}

static void *do_chores(void *unused)
{
    fesetenv(FE_DFL_ENV); /* not the program's traps */
    int64_t origin_ms = tt_monotonic_ns() / 1000000;
    while (!is_last_thread()) {
        int64_t age_ms = tt_monotonic_ns() / 1000000 - origin_ms;
        if (owes_handlers && age_ms >= HANDLERS_AFTER_MS) {
            tt_signals_install();
            owes_handlers = false;
        }
        int64_t pause_ms = tt_min(tt_sampler_follow_threads(age_ms), LONGEST_SLEEP_MS);
        tt_sleep_ms(tt_min(tt_snapshot_if_due(age_ms), pause_ms));
    }
    return unused;
}

void tt_background_start(bool installs_handlers)
{
    owes_handlers = installs_handlers;
    if (!tt_option_number(TT_OPTION_SNAPSHOT) && !tt_option_number(TT_OPTION_SAMPLE) && !owes_handlers) {
        return;
    }
    /* The thread inherits this mask, so the program's signals keep going to the program's threads. */
    sigset_t all;
    sigset_t programs;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &programs);
    pthread_t thread;
    int error = pthread_create(&thread, NULL, do_chores, NULL);
    pthread_sigmask(SIG_SETMASK, &programs, NULL);
    if (!error) {
        pthread_detach(thread);
    } else if (tt_whoami()->rank == 0 && tt_option_was_given(TT_OPTION_SNAPSHOT)) {
        tt_say("there will be no snapshots, as their thread cannot start: %s", strerror(error));
    }
}
