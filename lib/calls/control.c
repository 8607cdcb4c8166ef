/* The public calls that steer the library. */
#include "base/message.h"
#include "base/options.h"
#include "calls/calls.h"
#include "calls/file_calls.h"
#include "probes/launcher.h"
#include "record/failures.h"
#include "record/pauses.h"
#include "record/steps.h"
#include "runtime/description.h"
#include "runtime/finish.h"
#include "runtime/launched.h"
#include "runtime/life.h"
#include "runtime/runtime.h"

#include <ticktree/ticktree.h>

#define SPELLED(major, minor, patch) #major "." #minor "." #patch
#define VERSION_TEXT(major, minor, patch) SPELLED(major, minor, patch)

static int change_folder(const char *folder, bool speak)
{
    if (!tt_may_leave_folder()) {
        if (speak) {
            tt_say("the folder can change only before the first call or after ticktree_finalize, so results "
                   "still go to %s",
                   tt_whoami()->folder);
        }
        return TICKTREE_ERROR_STATE;
    }
    return tt_option_set(TT_OPTION_DIR, folder, speak) ? tt_finish(TT_AT_NEW_FOLDER) : TICKTREE_ERROR_MEMORY;
}

int ticktree_set_option(const char *name, const char *value)
{
    if (!name || !value) {
        return TICKTREE_ERROR_ARGUMENT;
    }
    tt_ensure_options();
    bool speak = tt_launcher_read().rank == 0;
    tt_option option = tt_option_find(name, speak);
    if (option == TT_OPTION_COUNT) {
        return TICKTREE_ERROR_ARGUMENT;
    }
    if (option == TT_OPTION_DIR && tt_runtime_is_on()) {
        return change_folder(value, speak);
    }
    if (tt_life_now() != TT_UNSTARTED && tt_option_describe(option)->fixed_at_start) {
        return TICKTREE_ERROR_STATE;
    }
    if (!tt_option_set(option, value, speak)) {
        return TICKTREE_ERROR_ARGUMENT;
    }
    if (tt_runtime_is_on()) {
        tt_apply_probe_options();
    }
    return TICKTREE_OK;
}

int ticktree_label(const char *key, const char *value)
{
    /* In a forked child, a thread that no longer exists may hold the labels' lock. */
    return tt_life_now() == TT_OFF ? TICKTREE_OK : tt_set_label(key, value);
}

static int pause_recording(bool pauses)
{
    tt_set_detour(TT_DETOUR_DISABLED, pauses);
    if (tt_life_now() != TT_OFF) {
        tt_pause_set(TT_PAUSE_BY_USER, pauses);
    }
    return TICKTREE_OK;
}

int ticktree_disable(void)
{
    return pause_recording(true);
}

int ticktree_enable(void)
{
    return pause_recording(false);
}

void tt_mpi_startup_begin(void)
{
    tt_file_calls_note_mpi_startup(true);
    tt_warn_of_second_mpi();
    if (tt_runtime_is_on()) {
        tt_pause_set(TT_PAUSE_IN_MPI_STARTUP, true);
    }
}

void tt_mpi_startup_end(void)
{
    tt_file_calls_note_mpi_startup(false);
    if (tt_runtime_is_on()) {
        tt_pause_set(TT_PAUSE_IN_MPI_STARTUP, false);
    }
}

int ticktree_step(void)
{
    if (!tt_ensure_started()) {
        return TICKTREE_OK;
    }
    tt_thread *thread = tt_thread_adopt();
    return thread ? tt_end_step(thread, TT_STEP_BY_CALL) : tt_fail(TT_FAILURE_MEMORY);
}

int ticktree_finalize(void)
{
    if (!tt_ensure_started()) {
        return TICKTREE_OK;
    }
    tt_runtime_poll();
    return tt_finish(TT_AT_FINALIZE);
}

const char *ticktree_status_text(int status)
{
    static const char *const texts[] = {
        [TICKTREE_OK] = "no error",
        [TICKTREE_ERROR_ARGUMENT] = "a name, handle, option or value is not valid",
        [TICKTREE_ERROR_UNBALANCED] = "the region is not open on this thread",
        [TICKTREE_ERROR_LIMIT] = "a limit on names, depth or call paths was passed",
        [TICKTREE_ERROR_MEMORY] = "memory has run out",
        [TICKTREE_ERROR_NOT_FOUND] = "no region of that name was started",
        [TICKTREE_ERROR_STATE] = "the call is not possible at this point of the run, or on this thread",
        [TICKTREE_ERROR_OUTPUT] = "a file could not be written",
        [TICKTREE_ERROR_MPI] = "an MPI call failed, or a rank did not take part",
    };
    return status >= 0 && status < TT_COUNT_OF(texts) ? texts[status] : "not a status of ticktree";
}

const char *ticktree_version(void)
{
    return VERSION_TEXT(TICKTREE_VERSION_MAJOR, TICKTREE_VERSION_MINOR, TICKTREE_VERSION_PATCH);
}
