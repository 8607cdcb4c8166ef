#include "record/signal_stack.h"

#include "base/arena.h"
#include "base/options.h"

#include <signal.h>

enum {
    SIGNAL_STACK_BYTES = 256 * 1024
};

void tt_signal_stack_enter(void **signal_stack)
{
    stack_t current;
    if (!tt_option_number(TT_OPTION_SIGNALS) || sigaltstack(NULL, &current) != 0 ||
        !(current.ss_flags & SS_DISABLE)) {
        return;
    }
    if (!*signal_stack) {
        *signal_stack = tt_pages_map(SIGNAL_STACK_BYTES);
    }
    if (*signal_stack) {
        sigaltstack(&(stack_t){.ss_sp = *signal_stack, .ss_size = SIGNAL_STACK_BYTES}, NULL);
    }
}

void tt_signal_stack_leave(void *signal_stack)
{
    stack_t current;
    if (signal_stack && sigaltstack(NULL, &current) == 0 && current.ss_sp == signal_stack) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    }
}
