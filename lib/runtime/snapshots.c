/* TICKTREE_SNAPSHOT: a thread of its own, so that a program that hangs is still written. */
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

static void *write_snapshots(void *unused)
{
    fesetenv(FE_DFL_ENV); /* not the program's traps */
    for (;;) {
        tt_sleep_ms(tt_option_number(TT_OPTION_SNAPSHOT));
        if (tt_signal_is_ending_process()) {
            return unused;
        }
        tt_write_unfinished(TT_ENDING_SNAPSHOT, 0);
    }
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
