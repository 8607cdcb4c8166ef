#include "runtime/life.h"

#include <stdatomic.h>
#include <unistd.h>

static _Atomic tt_life state;
static _Atomic pid_t process;

tt_life tt_life_now(void)
{
    return atomic_load(&state);
}

bool tt_life_pass(tt_life from, tt_life to)
{
    if (from == TT_UNSTARTED) {
        atomic_store(&process, getpid());
    }
    return atomic_compare_exchange_strong(&state, &from, to);
}

/* A child of vfork or clone has run no fork handler. */
bool tt_runtime_is_on(void)
{
    tt_life now = tt_life_now();
    return now != TT_UNSTARTED && now != TT_OFF && getpid() == atomic_load(&process);
}
