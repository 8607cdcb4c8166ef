#include "runtime/launched.h"

#include <unistd.h>

static void put_back(const char *name, const char *saved_as)
{
    const char *value = getenv(saved_as);
    if (value && *value) {
        setenv(name, value, 1);
    } else {
        unsetenv(name);
    }
    unsetenv(saved_as);
}

tt_launch_stage tt_take_over_from_gate(void)
{
    tt_launch_state state = tt_launch_state_get();
    tt_launch_stage role = (tt_launch_stage)state.stage;
    if ((role != TT_IS_PROGRAM && role != TT_MAY_BE_PROGRAM) || state.process != getpid()) {
        return TT_NOT_LAUNCHED;
    }
    put_back("LD_PRELOAD", TT_LAUNCH_SAVED "LD_PRELOAD");
    put_back("LD_AUDIT", TT_LAUNCH_SAVED "LD_AUDIT");
    state.stage = TT_HAS_PROGRAM;
    state.process = role == TT_IS_PROGRAM ? state.process : 0;
    tt_launch_state_set(state);
    return role;
}
