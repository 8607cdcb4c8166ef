/* Stands in front of the routines to which fiat's own yomhook passes every call. They go on to fiat only if
 * the user has switched its DrHook on. */
#include "dropin/drhook/hook.h"
#include "record/node.h"
#include "runtime/runtime.h"
#include "symbols/seen_from.h"

#include <dlfcn.h>
#include <string.h>

typedef void init_routine(void);
typedef void hook_routine(const int *is_on, const char *name, const int *action, void *handle,
                          const char *file, const int *size, size_t name_length, size_t file_length);
typedef void team_hook_routine(const int *is_on, const char *name, const int *action, void *handles,
                               const int *handle_count, const char *file, const int *size, size_t name_length,
                               size_t file_length);

TT_SHARED init_routine dr_hook_init_;
TT_SHARED hook_routine dr_hook_util_;
TT_SHARED team_hook_routine dr_hook_util_multi_;

static _Atomic bool has_met_fiat;
static _Atomic bool is_alone; /* fiat has started, with its DrHook off */
static _Atomic(hook_routine *) next_hook;
static _Atomic(team_hook_routine *) next_team_hook;
static _Atomic bool is_in_team_hook;

static init_routine *find_next(const char *symbol, const void *caller)
{
    void *address = dlsym(RTLD_NEXT, symbol);
    address = address ? address : tt_symbol_seen_from(caller, symbol);
    init_routine *next = NULL;
    if (address != dlsym(RTLD_DEFAULT, symbol)) { /* which is our own */
        memcpy((void *)&next, (const void *)&address, sizeof next);
    }
    return next;
}

/* As gfortran, Intel's compilers and Flang spell it. */
static int *find_lhook(const void *caller)
{
    static const char *const symbols[] = {"__yomhook_MOD_lhook", "yomhook_mp_lhook_", "_QMyomhookElhook"};
    int *lhook = NULL;
    for (int i = 0; !lhook && i < TT_COUNT_OF(symbols); i++) {
        lhook = dlsym(RTLD_DEFAULT, symbols[i]);
        lhook = lhook ? lhook : tt_symbol_seen_from(caller, symbols[i]);
    }
    return lhook;
}

/* fiat's start-up does more than DrHook's, so it must run. Unless DR_HOOK is set it clears lhook, which would
 * silence every caller. */
static void meet_fiat(const void *caller)
{
    if (TT_GET(has_met_fiat) || atomic_exchange(&has_met_fiat, true)) {
        return;
    }
    int *lhook = find_lhook(caller);
    int before = lhook ? *lhook : 0;
    init_routine *start_fiat = find_next("dr_hook_init_", caller);
    TT_SET(next_hook, (hook_routine *)find_next("dr_hook_util_", caller));
    TT_SET(next_team_hook, (team_hook_routine *)find_next("dr_hook_util_multi_", caller));
    (void)dlerror(); /* or the program would find our error */
    if (start_fiat) {
        start_fiat();
    }
    if (lhook && !*lhook) {
        TT_SET(is_alone, true);
        *lhook = tt_ensure_started() ? before : 0;
    }
}

void dr_hook_init_(void)
{
    meet_fiat(__builtin_return_address(0));
}

static TT_NOINLINE void hook_beside_fiat(const int *is_on, const char *name, const int *action, void *handle,
                                         const char *file, const int *size, size_t name_length,
                                         size_t file_length, const void *caller)
{
    meet_fiat(caller);
    if (*is_on && !TT_GET(is_in_team_hook)) {
        tt_drhook(name, name_length, *action, handle);
    }
    hook_routine *next = TT_GET(next_hook);
    if (next && !TT_GET(is_alone)) {
        next(is_on, name, action, handle, file, size, name_length, file_length);
    }
}

void dr_hook_util_(const int *is_on, const char *name, const int *action, void *handle, const char *file,
                   const int *size, size_t name_length, size_t file_length)
{
    if (TT_LIKELY(TT_GET(is_alone) && *is_on)) {
        tt_drhook(name, name_length, *action, handle);
    } else {
        hook_beside_fiat(is_on, name, action, handle, file, size, name_length, file_length,
                         __builtin_return_address(0));
    }
}

/* fiat repeats this call on every thread of a new team, through dr_hook_util_. Here workers are under the
 * calling thread's region anyway. */
void dr_hook_util_multi_(const int *is_on, const char *name, const int *action, void *handles,
                         const int *handle_count, const char *file, const int *size, size_t name_length,
                         size_t file_length)
{
    meet_fiat(__builtin_return_address(0));
    if (*is_on) {
        tt_drhook(name, name_length, *action, handles);
    }
    team_hook_routine *next = TT_GET(next_team_hook);
    if (next && !TT_GET(is_alone)) {
        TT_SET(is_in_team_hook, true);
        next(is_on, name, action, handles, handle_count, file, size, name_length, file_length);
        TT_SET(is_in_team_hook, false);
    }
}
