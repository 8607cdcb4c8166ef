/* Start-up at the first call, fork, and the end of a rank that never called. */
#include "base/message.h"
#include "base/options.h"
#include "calls/file_calls.h"
#include "mpi/link.h"
#include "probes/counters.h"
#include "probes/launcher.h"
#include "probes/openmp.h"
#include "record/capture.h"
#include "record/clock.h"
#include "record/detours.h"
#include "record/reserve.h"
#include "record/threads.h"
#include "runtime/background.h"
#include "runtime/description.h"
#include "runtime/exit.h"
#include "runtime/files.h"
#include "runtime/identity.h"
#include "runtime/job.h"
#include "runtime/launched.h"
#include "runtime/life.h"
#include "runtime/sampler.h"
#include "runtime/signals.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static pid_t loaded_in;
static int64_t loaded_at;
static tt_launch_stage role;

__attribute__((constructor(101))) static void at_load(void)
{
    loaded_in = getpid();
    loaded_at = tt_unix_time_ns();
    role = tt_take_over_from_gate();
    if (role == TT_IS_PROGRAM) {
        tt_ensure_started();
    }
}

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
    tt_life_pass(tt_life_now(), TT_OFF);
}

static void in_forked_child(void)
{
    int saved_errno = errno;
    switch_off();
    tt_identity_leave_to_parent();
    errno = saved_errno;
}

static void start(void)
{
    int saved_errno = errno;
    bool was_own_work = tt_set_own_work(true);
    tt_ensure_options();
    tt_tell_script_of_program();
    tt_clock_choose();
    tt_identity_guess(loaded_in != 0 && loaded_in != getpid(), loaded_at);
    if (tt_option_number(TT_OPTION_ENABLE)) {
        pthread_atfork(NULL, NULL, in_forked_child);
        tt_reserve_restore();
        tt_prepare_for_team_exit();
        tt_describe_process();
        tt_apply_probe_options();
        tt_allow_block_reads();
        if (tt_option_number(TT_OPTION_TRACE)) {
            tt_take_care_in_stops();
        }
        tt_take_care((tt_slow_clock ? TT_CARE_FOR_CLOCK : 0U) |
                     (tt_openmp_expects_teams() ? TT_CARE_FOR_THREADS : 0U));
        tt_set_detour(TT_DETOUR_AWAITS_MPI, tt_mpi_is_built_in() && !tt_mpi_was_started());
        if (tt_file_calls_wrapped()) {
            tt_thread_adopt(); /* which a file call cannot do */
        }
        if (tt_option_number(TT_OPTION_SAMPLE)) {
            tt_sampler_start();
        }
        /* Before main, handlers would be overwritten by gfortran's, and keep Python and MPI from setting
         * theirs. */
        bool is_before_main = role == TT_IS_PROGRAM;
        if (!is_before_main) {
            tt_signals_install();
        }
        if (tt_mpi_was_started()) {
            tt_job_attach(); /* before the run's time starts, since claiming the folder takes some */
        }
        tt_capture_set_origin();
        tt_life_pass(TT_UNSTARTED, TT_RECORDING);
        tt_background_start(is_before_main);
    } else {
        switch_off();
    }
    tt_set_own_work(was_own_work);
    errno = saved_errno;
}

bool tt_ensure_started(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (TT_UNLIKELY(tt_life_now() == TT_UNSTARTED)) {
        pthread_once(&once, start);
    }
    return tt_life_now() != TT_OFF;
}

void tt_mpi_has_started(void)
{
    if (tt_ensure_started()) {
        tt_signals_install();
        tt_runtime_poll();
    }
}

bool tt_may_be_helper_tool(void)
{
    return role == TT_MAY_BE_PROGRAM && tt_life_now() == TT_UNSTARTED;
}

bool tt_speaks_for_job(void)
{
    tt_ensure_options();
    return tt_option_number(TT_OPTION_ENABLE) && tt_launcher_read().rank == 0 && getpid() == loaded_in;
}

void tt_wrappers_were_bypassed(void)
{
    if (tt_speaks_for_job()) {
        tt_say("MPI_Init did not go through ticktree-pmpi, so waiting was not measured: link or preload "
               "ticktree-pmpi ahead of the MPI library and of other MPI tools");
    }
}

static bool is_idle_rank(void)
{
    return tt_life_now() == TT_UNSTARTED && getpid() == loaded_in && tt_mpi_was_started() &&
           tt_launcher_read().ranks > 1;
}

static bool has_only_used_files(void)
{
    return tt_life_now() == TT_UNSTARTED && getpid() == loaded_in && tt_has_early_file_calls() &&
           !tt_may_be_helper_tool();
}

static void finish(int status, void *unused)
{
    (void)status, (void)unused;
    tt_file_calls_take_last_look();
    tt_finish_at_exit();
    if (getpid() == loaded_in) {
        tt_print_closing_lines();
    }
}

/* A destructor runs after the program's atexit handlers, which may still time things. */
__attribute__((destructor(101))) static void at_exit(void)
{
    int64_t elapsed = tt_unix_time_ns() - loaded_at;
    bool is_idle = is_idle_rank();
    if (has_only_used_files() && tt_ensure_started()) {
        tt_book_early_file_calls(elapsed);
    }
    /* An idle rank leaves an empty file, or the summary would take it for lost. */
    if (is_idle && (!tt_ensure_started() || tt_is_beside_components())) {
        return;
    }
    /* Fortran's open units are written out by a later destructor. A handler added now comes after all. */
    if (!tt_file_calls_wrapped() || on_exit(finish, NULL) != 0) {
        finish(0, NULL);
    }
}
