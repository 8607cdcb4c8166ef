/* Exceptions through functions that call the hooks as Clang's do: no exit hook runs while unwinding. */
#include <ticktree/ticktree.h>

#include <string>

extern "C" {
#include "cases.h"

void __cyg_profile_func_enter(void *function, void *call_site);
void __cyg_profile_func_exit(void *function, void *call_site);
void check(void);
void solve(void);
void attempt(void);
}

#define ENTER(function) __cyg_profile_func_enter((void *)function, __builtin_return_address(0))

__attribute__((noinline)) void check(void)
{
    ENTER(check);
    spend_ns(1);
    throw 0;
}

__attribute__((noinline)) void solve(void)
{
    ENTER(solve);
    TICKTREE_SCOPE(("a name too long to lie inside its string, " + std::to_string(1)).c_str());
    check();
}

__attribute__((noinline)) void attempt(void)
{
    ENTER(attempt);
    try {
        solve();
    } catch (int) {
        spend_ns(10);
    }
    {
        TICKTREE_SCOPE("by hand");
        spend_ns(100);
    }
    __cyg_profile_func_exit((void *)attempt, __builtin_return_address(0));
}

int main()
{
    for (int i = 0; i < 3; i++) {
        attempt();
    }
}
