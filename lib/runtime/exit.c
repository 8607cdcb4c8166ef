#include "runtime/exit.h"

#include "base/lock.h"
#include "probes/openmp.h"
#include "runtime/finish.h"
#include "runtime/life.h"
#include "runtime/signals.h"

#include <stdlib.h>

enum {
    DYING_MS = 5000,
    STRAGGLERS_MS = 100,
    THREADS_THAT_EXIT_AT_ONCE = 1024
};

void tt_finish_at_exit(void)
{
    if (!tt_runtime_is_on()) {
        return;
    }
    if (tt_life_pass(TT_RECORDING, TT_EXITING)) {
        if (!tt_write_if_in_handler()) {
            tt_finish(TT_AT_EXIT);
        }
        tt_life_pass(TT_EXITING, TT_EXITED);
    }
    if (tt_life_now() == TT_DYING) {
        tt_sleep_ms(DYING_MS); /* another thread's handler is about to end the process, with its own status */
    }
}

/* The first thread goes on to end the process; the others stay here. */
static void finish_if_in_team(void)
{
    static tt_lock never_released;
    tt_openmp_query in_parallel = tt_openmp_in_parallel();
    if (in_parallel() && tt_runtime_is_on() && tt_lock_try(&never_released, INT64_MAX)) {
        tt_finish_at_exit();
        /* The others free the list of handlers as they use it up. Let them come to rest, and make exit read
         * it anew, as it does after an addition. */
        tt_sleep_ms(STRAGGLERS_MS);
        (void)atexit(finish_if_in_team);
    }
}

/* On STOP in a parallel region, the team's threads share out the exit handlers, and the first to find none
 * left ends the process. So there must be one to hold each thread until the results are written: with only
 * one, a team of four lost them in 20 runs of 20. All of these cost 40 us and 34 KB. */
void tt_prepare_for_team_exit(void)
{
    if (!tt_openmp_in_parallel()) {
        return; /* the program has no OpenMP runtime */
    }
    for (int i = 0; i < THREADS_THAT_EXIT_AT_ONCE; i++) {
        (void)atexit(finish_if_in_team);
    }
}
