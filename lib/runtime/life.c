/* Start-up at the first call, meeting MPI, and fork. */
#include "runtime/life.h"

#include "base/lock.h"
#include "base/message.h"
#include "base/options.h"
#include "mpi/link.h"
#include "probes/counters.h"
#include "probes/launcher.h"
#include "record/capture.h"
#include "record/clock.h"
#include "record/detours.h"
#include "runtime/exit.h"
#include "runtime/finish.h"
#include "runtime/identity.h"
#include "runtime/runtime.h"
#include "runtime/signals.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

enum {
    /* The first calls all take the general path, to see MPI start. Later only new call paths do. */
    CALLS_THAT_AWAIT_MPI = 4096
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

void tt_apply_probe_options(void)
{
    const char *counters = tt_option_text(TT_OPTION_COUNTERS);
    tt_set_detour(TT_PROBE_CPU, tt_option_number(TT_OPTION_CPU));
    tt_set_detour(TT_PROBE_MEMORY, tt_option_number(TT_OPTION_MEMORY));
    tt_set_detour(TT_PROBE_COUNTERS, *counters && tt_counters_request(counters));
}

static void switch_off(void)
{
    tt_set_detour(TT_DETOUR_OFF, true);
    atomic_store(&state, OFF);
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
        tt_prepare_for_team_exit();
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
    if (atomic_load(&has_met_mpi) || !tt_lock_try(&polling, 0)) {
        return;
    }
    bool attached = tt_mpi_attach();
    if (attached || ++polls == CALLS_THAT_AWAIT_MPI) {
        tt_signals_install(false);
        tt_set_detour(TT_DETOUR_AWAITS_MPI, false);
    }
    atomic_store(&has_met_mpi, attached);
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

bool tt_is_idle_rank(void)
{
    return !tt_has_started() && getpid() == loaded_in && tt_mpi_was_started() && tt_launcher_read().ranks > 1;
}
