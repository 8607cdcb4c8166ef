#include "runtime/signals.h"

#include "base/lock.h"
#include "base/options.h"
#include "runtime/guarded_write.h"
#include "runtime/runtime.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>

enum {
    GRACE_MS = 1000 /* mpirun kills a node's ranks as soon as the first has died */
};

static struct handled {
    int number;
    bool is_fault;
    bool mpi_takes_it;
    bool installed;
    struct sigaction previous;
} handled[] = {
    {.number = SIGTERM},
    {.number = SIGINT},
    {.number = SIGHUP},
    {.number = SIGQUIT},
    {.number = SIGXCPU},
    {.number = SIGILL, .is_fault = true},
    {.number = SIGSEGV, .is_fault = true, .mpi_takes_it = true},
    {.number = SIGBUS, .is_fault = true, .mpi_takes_it = true},
    {.number = SIGFPE, .is_fault = true, .mpi_takes_it = true},
    {.number = SIGABRT, .is_fault = true, .mpi_takes_it = true},
};

static _Atomic bool is_ending;
static _Atomic int with_program; /* the signal for which the program's handler was called, until it returns */

bool tt_signal_is_ending_process(void)
{
    return atomic_load(&is_ending);
}

/* Does what the kernel would have done before calling the program's handler. */
static void prepare_for_previous(const struct handled *entry, const ucontext_t *context)
{
    const struct sigaction *previous = &entry->previous;
    if ((unsigned)previous->sa_flags & SA_RESETHAND) {
        sigaction(entry->number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    }
    /* The mask that the kernel would have given it, since it may never return. */
    sigset_t mask;
    sigorset(&mask, &context->uc_sigmask, &previous->sa_mask);
    if (!(previous->sa_flags & SA_NODEFER)) {
        sigaddset(&mask, entry->number);
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

static void call_previous(const struct handled *entry, siginfo_t *info, void *context)
{
    const struct sigaction *previous = &entry->previous;
    if (previous->sa_flags & SA_SIGINFO) {
        previous->sa_sigaction(entry->number, info, context);
    } else {
        previous->sa_handler(entry->number);
    }
}

static void on_signal(int number, siginfo_t *info, void *context);

typedef enum {
    WITH_INFO,
    WITHOUT_INFO, /* the program put our handler back with signal(), which drops SA_SIGINFO */
    PASSED_ON     /* by a handler that the program set later, with any arguments that it liked */
} arrival;

static arrival arrival_of(int number)
{
    struct sigaction current;
    if (sigaction(number, NULL, &current) != 0 || current.sa_sigaction != on_signal) {
        return PASSED_ON;
    }
    return current.sa_flags & SA_SIGINFO ? WITH_INFO : WITHOUT_INFO;
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    const struct handled *entry = handled;
    while (entry->number != number) {
        entry++;
    }
    bool is_ours = tt_runtime_is_on();
    bool is_locked = is_ours && tt_guarded_write_lock();
    /* Without the lock, the action in place may be tt_guarded_write's. */
    arrival how = is_ours && !is_locked ? WITHOUT_INFO : arrival_of(number);
    bool has_handler = entry->previous.sa_handler != SIG_DFL;
    /* A fault that was passed on to us would only come again, for ever. */
    bool ends_process = !has_handler && (how != PASSED_ON || entry->is_fault);
    bool steps_aside = ends_process || (how != PASSED_ON && entry->is_fault);
    if (is_locked && !atomic_load(&is_ending) && tt_has_stack_to_write()) {
        atomic_store(&is_ending, ends_process);
        tt_guarded_write(number);
    }
    if (steps_aside) {
        sigaction(number, &entry->previous, NULL);
    }
    if (is_locked) {
        tt_guarded_write_unlock();
    }

    if (ends_process && is_ours && !entry->is_fault && tt_whoami()->ranks > 1) {
        tt_sleep_ms(GRACE_MS);
    }
    errno = saved_errno;
    if (steps_aside) {
        /* A real fault happens again on return, so backtraces and core files show its own place. */
        if (!entry->is_fault || how != WITH_INFO || info->si_code <= 0) {
            (void)raise(number);
        }
    } else if (has_handler) {
        if (how != PASSED_ON) {
            prepare_for_previous(entry, context);
        }
        atomic_store(&with_program, number);
        call_previous(entry, info, context);
        atomic_store(&with_program, 0);
    }
}

static bool program_handles(const struct handled *entry)
{
    struct sigaction action = {.sa_handler = SIG_DFL};
    sigaction(entry->number, NULL, &action);
    return action.sa_sigaction != on_signal && action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

/* The signal whose handler the caller is in, or 0. It is blocked there. For a handler that did not come
 * through ours that is the only sign, and it counts only if no other signal is blocked too. */
static int signal_being_handled(void)
{
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    int number = atomic_load(&with_program);
    if (number && sigismember(&mask, number)) {
        return number;
    }
    const struct handled *blocked = NULL;
    for (const struct handled *entry = handled; entry < handled + TT_COUNT_OF(handled); entry++) {
        if (sigismember(&mask, entry->number)) {
            if (blocked) {
                return 0;
            }
            blocked = entry;
        }
    }
    return blocked && program_handles(blocked) ? blocked->number : 0;
}

bool tt_write_if_in_handler(void)
{
    int number = tt_option_number(TT_OPTION_SIGNALS) ? signal_being_handled() : 0;
    if (number && tt_has_stack_to_write() && tt_guarded_write_lock()) {
        tt_guarded_write(number);
        tt_guarded_write_unlock();
    }
    return number != 0;
}

void tt_signals_install(bool spare_mpis)
{
    if (!tt_option_number(TT_OPTION_SIGNALS)) {
        return;
    }
    struct sigaction action = {.sa_sigaction = on_signal};
    sigemptyset(&action.sa_mask);
    for (int i = 0; i < TT_COUNT_OF(handled); i++) {
        sigaddset(&action.sa_mask, handled[i].number);
    }
    for (struct handled *entry = handled; entry < handled + TT_COUNT_OF(handled); entry++) {
        if (entry->installed || sigaction(entry->number, NULL, &entry->previous) != 0) {
            continue;
        }
        bool is_default = entry->previous.sa_handler == SIG_DFL;
        if (entry->previous.sa_handler == SIG_IGN || (spare_mpis && entry->mpi_takes_it && is_default)) {
            continue;
        }
        action.sa_flags = SA_SIGINFO | (entry->previous.sa_flags & (SA_RESTART | SA_ONSTACK)) |
                          (entry->is_fault ? SA_ONSTACK : 0);
        entry->installed = sigaction(entry->number, &action, NULL) == 0;
    }
}
