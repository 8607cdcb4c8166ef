#include "runtime/launched.h"

#include "base/file.h"
#include "base/message.h"

#include <link.h>
#include <sys/prctl.h>
#include <unistd.h>

static tt_launch_state launch; /* as the gate left it, if that was for this process */

// NOLINTBEGIN: glibc's means for C++'s thread_local, whose destructors exit calls before all its handlers
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *in_library);
// NOLINTEND

/* GNU's tools close standard error in a handler. */
static void keep_stderr(void *unused)
{
    (void)unused;
    tt_keep_spare_stderr();
}

tt_launch_stage tt_take_over_from_gate(void)
{
    tt_launch_state state = tt_launch_state_get();
    tt_launch_stage role = (tt_launch_stage)state.stage;
    if ((role != TT_IS_PROGRAM && role != TT_MAY_BE_PROGRAM) || state.process != getpid()) {
        return TT_NOT_LAUNCHED;
    }
    launch = state;
    __cxa_thread_atexit_impl(keep_stderr, NULL, &launch);
    prctl(PR_SET_NAME, getenv(TT_LAUNCH_NAME));
    unsetenv(TT_LAUNCH_NAME);
    tt_launch_put_back("LD_PRELOAD", TT_LAUNCH_SAVED "LD_PRELOAD");
    tt_launch_put_back("LD_AUDIT", TT_LAUNCH_SAVED "LD_AUDIT");
    state.stage = TT_HAS_PROGRAM;
    state.process = role == TT_IS_PROGRAM ? state.process : 0;
    tt_launch_state_set(state);
    return role;
}

void tt_tell_script_of_program(void)
{
    tt_launch_set_mark(launch);
}

static int note_mpi(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    const char **first = context;
    if (!tt_is_mpi_library(object->dlpi_name)) {
        return 0;
    }
    if (*first) {
        tt_say(
            "the program has loaded %s, and this ticktree was built for %s, so it is likely to crash; build "
            "ticktree with the program's MPI",
            object->dlpi_name, *first);
        return 1;
    }
    *first = object->dlpi_name;
    return 0;
}

void tt_warn_of_second_mpi(void)
{
    static bool has_looked;
    if (launch.stage != TT_NOT_LAUNCHED && launch.rank == 0 && !has_looked) {
        has_looked = true;
        dl_iterate_phdr(note_mpi, (void *)&(const char *){NULL});
    }
}
