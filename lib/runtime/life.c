/* Start-up at the first call, fork and exit. */
#include "base/lock.h"
#include "base/message.h"
#include "base/options.h"
#include "mpi/link.h"
#include "probes/launcher.h"
#include "record/calls.h"
#include "record/capture.h"
#include "record/hooks.h"
#include "runtime/control.h"
#include "runtime/finish.h"
#include "runtime/identity.h"
#include "runtime/signals.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* The first calls all take the general path, to see MPI start. Later only new call paths do. */
    CALLS_THAT_AWAIT_MPI = 4096,
    DYING_MS = 5000,
    STRAGGLERS_MS = 100,
    THREADS_THAT_EXIT_AT_ONCE = 1024
};

typedef enum {
    NOT_STARTED,
    ON,
    OFF
} life;

static _Atomic life state;
static pid_t loaded_in;
static pid_t process;
static tt_lock polling;
static _Atomic bool has_met_mpi;

void tt_ensure_options(void)
{
    static _Atomic bool loaded;
    if (!atomic_load(&loaded)) {
        tt_options_load(tt_launcher_read().rank == 0);
        atomic_store(&loaded, true);
    }
}

static void switch_off(void)
{
    tt_set_detour(TT_DETOUR_OFF, true);
    atomic_store(&state, OFF);
}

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
    if (tt_openmp_in_parallel()() && tt_runtime_is_on() && tt_lock_try(&never_released, INT64_MAX)) {
        finish_at_exit();
        /* The others free the list of handlers as they use it up. Let them come to rest, and make exit read
         * it anew, as it does after an addition. */
        tt_sleep_ms(STRAGGLERS_MS);
        (void)atexit(finish_if_in_team);
    }
}

/* On STOP in a parallel region, the team's threads share out the exit handlers, and the first to find none
 * left ends the process. So there must be one to hold each thread until the results are written. */
static void prepare_for_team_exit(void)
{
    for (int i = 0; tt_openmp_in_parallel() && i < THREADS_THAT_EXIT_AT_ONCE; i++) {
        (void)atexit(finish_if_in_team);
    }
}

static void start(void)
{
    int saved_errno = errno;
    tt_ensure_options();
    tt_clock_choose();
    tt_identity_guess(loaded_in != 0 && loaded_in != getpid());
    if (tt_option_number(TT_OPTION_ENABLE)) {
        process = getpid();
        pthread_atfork(NULL, NULL, switch_off);
        prepare_for_team_exit();
        tt_apply_probe_options();
        bool awaits_mpi = tt_mpi_is_built_in() && !tt_mpi_was_started();
        tt_set_detour(TT_DETOUR_AWAITS_MPI, awaits_mpi);
        tt_signals_install(awaits_mpi && tt_launcher_read().open_mpi);
        tt_capture_set_origin();
        atomic_store(&state, ON);
        tt_snapshots_start();
    } else {
        switch_off();
    }
    errno = saved_errno;
}

bool tt_ensure_started(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (TT_UNLIKELY(atomic_load(&state) == NOT_STARTED)) {
        pthread_once(&once, start);
    }
    return atomic_load(&state) == ON;
}

bool tt_has_started(void)
{
    return atomic_load(&state) != NOT_STARTED;
}

bool tt_runtime_is_on(void)
{
    return atomic_load(&state) == ON && getpid() == process;
}

void tt_runtime_poll(void)
{
    static int64_t polls;
    if (TT_GET(has_met_mpi) || !tt_lock_try(&polling, 0)) {
        return;
    }
    bool attached = tt_mpi_attach();
    if (attached || ++polls == CALLS_THAT_AWAIT_MPI) {
        tt_signals_install(false);
        tt_set_detour(TT_DETOUR_AWAITS_MPI, false);
    }
    TT_SET(has_met_mpi, attached);
    tt_lock_release(&polling);
}

void tt_mpi_has_started(void)
{
    if (tt_ensure_started()) {
        tt_runtime_poll();
    }
}

void tt_wrappers_were_bypassed(void)
{
    tt_ensure_options();
    if (tt_option_number(TT_OPTION_ENABLE) && tt_launcher_read().rank == 0) {
        tt_say("MPI_Init did not go through ticktree-pmpi, so waiting was not measured: link or preload "
               "ticktree-pmpi ahead of the MPI library and of other MPI tools");
    }
}

void tt_write_before_abort(void)
{
    if (tt_runtime_is_on()) {
        tt_write_unfinished(TT_ENDING_ABORT, 0);
    }
}

__attribute__((constructor)) static void at_load(void)
{
    loaded_in = getpid();
}

/* A rank that never called ticktree leaves an empty file, or the summary would take it for lost. */
static bool is_idle_rank(void)
{
    return !tt_has_started() && getpid() == loaded_in && tt_mpi_was_started() && tt_launcher_read().ranks > 1;
}

/* A destructor runs after the program's atexit handlers, which may still time things. */
__attribute__((destructor(101))) static void at_exit(void)
{
    if (is_idle_rank() && (!tt_ensure_started() || tt_folder_is_claimed())) {
        return;
    }
    finish_at_exit();
}
