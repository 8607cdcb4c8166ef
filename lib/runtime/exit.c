#include "runtime/exit.h"

#include "base/lock.h"
#include "probes/openmp.h"
#include "runtime/finish.h"
#include "runtime/identity.h"
#include "runtime/life.h"
#include "runtime/runtime.h"
#include "runtime/signals.h"

#include <stdlib.h>

enum {
    DYING_MS = 5000,
    STRAGGLERS_MS = 100,
    THREADS_THAT_EXIT_AT_ONCE = 1024
};

static void finish_at_exit(void)
{
    static atomic_flag has_finished = ATOMIC_FLAG_INIT;
    if (!tt_runtime_is_on() || atomic_flag_test_and_set(&has_finished)) {
        return;
    }
    if (tt_signal_is_ending_process()) {
        tt_sleep_ms(DYING_MS); /* another thread's handler is about to end the process, with its own status */
    }
    if (!tt_write_if_in_handler()) {
        tt_finish(TT_AT_EXIT);
    }
}

/* The first thread goes on to end the process; the others stay here. */
static void finish_if_in_team(void)
{
    static tt_lock never_released;
    tt_openmp_query in_parallel = tt_openmp_in_parallel();
    if (in_parallel() && tt_runtime_is_on() && tt_lock_try(&never_released, INT64_MAX)) {
        finish_at_exit();
        /* The others free the list of handlers as they use it up. Let them come to rest, and make exit read
         * it anew, as it does after an addition. */
        tt_sleep_ms(STRAGGLERS_MS);
        (void)atexit(finish_if_in_team);
    }
}

/* On STOP in a parallel region, the team's threads share out the exit handlers, and the first to find none
 * left ends the process. So there must be one to hold each thread until the results are written. */
void tt_prepare_for_team_exit(void)
{
    if (!tt_openmp_in_parallel()) {
        return; /* the program has no OpenMP runtime */
    }
    for (int i = 0; i < THREADS_THAT_EXIT_AT_ONCE; i++) {
        (void)atexit(finish_if_in_team);
    }
}

/* A destructor runs after the program's atexit handlers, which may still time things. */
__attribute__((destructor(101))) static void at_exit(void)
{
    /* An idle rank leaves an empty file, or the summary would take it for lost. */
    if (tt_is_idle_rank() && (!tt_ensure_started() || tt_folder_is_claimed())) {
        return;
    }
    finish_at_exit();
}
