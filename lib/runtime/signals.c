#include "runtime/signals.h"

#include "base/lock.h"
#include "base/options.h"
#include "mpi/link.h"
#include "runtime/guarded_write.h"
#include "runtime/life.h"
#include "runtime/runtime.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <unwind.h>

enum {
    GRACE_MS = 1000 /* mpirun kills a node's ranks as soon as the first has died */
};

typedef enum {
    HARMLESS, /* or not to be caught */
    /* These end the process by default, and a program that handles one has a use of its own for it. */
    GENERAL,
    /* For these the files are written even if the program has a handler, which seldom lets it live long. */
    TERMINATION,
    FAULT
} signal_class;

static signal_class class_of(int number)
{
    static const signal_class classes[] = {
        [SIGTERM] = TERMINATION, [SIGINT] = TERMINATION, [SIGHUP] = TERMINATION, [SIGQUIT] = TERMINATION,
        [SIGXCPU] = TERMINATION, [SIGILL] = FAULT,       [SIGSEGV] = FAULT,      [SIGBUS] = FAULT,
        [SIGFPE] = FAULT,        [SIGABRT] = FAULT,      [SIGUSR1] = GENERAL,    [SIGUSR2] = GENERAL,
        [SIGALRM] = GENERAL,     [SIGPIPE] = GENERAL,    [SIGTRAP] = GENERAL,    [SIGSTKFLT] = GENERAL,
        [SIGXFSZ] = GENERAL,     [SIGVTALRM] = GENERAL,  [SIGPROF] = GENERAL,    [SIGIO] = GENERAL,
        [SIGPWR] = GENERAL,      [SIGSYS] = GENERAL,
    };
    if (number < TT_COUNT_OF(classes)) {
        return classes[number];
    }
    return number >= SIGRTMIN ? GENERAL : HARMLESS;
}

static bool is_fault(int number)
{
    return class_of(number) == FAULT;
}

static struct handled {
    int number;
    struct sigaction previous;
} handled[NSIG];

static _Atomic int with_program; /* the signal for which the program's handler was called, until it returns */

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

/* After the last results, nothing more is written. */
static bool may_write(bool ends_process)
{
    tt_life now = tt_life_now();
    if (now != TT_RECORDING && now != TT_EXITING) {
        return false;
    }
    return !ends_process || tt_life_pass(now, TT_DYING);
}

/* They may be another component's. */
static bool job_has_other_ranks(void)
{
    return tt_whoami()->ranks > 1 || tt_whoami()->world_ranks > 1;
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    const struct handled *entry = &handled[number];
    if (class_of(number) == GENERAL && arrival_of(number) == PASSED_ON) {
        return;
    }
    int saved_errno = errno;
    bool is_ours = tt_runtime_is_on();
    bool is_locked = is_ours && tt_guarded_write_lock();
    /* Without the lock, the action in place may be tt_guarded_write's. */
    arrival how = is_ours && !is_locked ? WITHOUT_INFO : arrival_of(number);
    bool has_handler = entry->previous.sa_handler != SIG_DFL;
    /* A fault that was passed on to us would only come again, for ever. */
    bool ends_process = !has_handler && (how != PASSED_ON || is_fault(number));
    bool steps_aside = ends_process || (how != PASSED_ON && is_fault(number));
    if (is_locked && tt_has_stack_to_write() && may_write(ends_process)) {
        tt_guarded_write(TT_ENDING_SIGNAL, number);
    }
    if (steps_aside) {
        sigaction(number, &entry->previous, NULL);
    }
    if (ends_process && is_fault(number)) {
        tt_mpi_offer_backtrace();
    }
    if (is_locked) {
        tt_guarded_write_unlock();
    }

    if (ends_process && is_ours && !is_fault(number) && job_has_other_ranks()) {
        tt_sleep_ms(GRACE_MS);
    }
    errno = saved_errno;
    if (steps_aside) {
        /* A real fault happens again on return, so backtraces and core files show its own place. */
        if (!is_fault(number) || how != WITH_INFO || info->si_code <= 0) {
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

static void write_before(tt_ending ending, int number)
{
    if (tt_runtime_is_on() && tt_has_stack_to_write() && tt_guarded_write_lock()) {
        if (may_write(false)) {
            tt_guarded_write(ending, number);
        }
        tt_guarded_write_unlock();
    }
}

void tt_write_before_abort(void)
{
    write_before(TT_ENDING_ABORT, 0);
    tt_life_pass(TT_RECORDING, TT_EXITED); /* MPICH aborts a lone rank by exit, which is no normal end */
}

void tt_write_before_dying(int number)
{
    if (tt_option_number(TT_OPTION_SIGNALS)) {
        write_before(TT_ENDING_SIGNAL, number);
    }
}

static bool program_handles(int number)
{
    struct sigaction action = {.sa_handler = SIG_DFL};
    sigaction(number, NULL, &action);
    return action.sa_sigaction != on_signal && action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

static _Unwind_Reason_Code stop_at_signal_frame(struct _Unwind_Context *frame, void *is_found)
{
    _Unwind_GetIPInfo(frame, is_found);
    return *(int *)is_found ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static bool has_signal_frame(void)
{
    int is_found = 0;
    _Unwind_Backtrace(stop_at_signal_frame, &is_found);
    return is_found;
}

/* The signal whose handler the caller is in, or 0. It is blocked there; but programs also block signals for
 * good, so only the stack can tell. Where a handler blocks others too, a termination is the likeliest. */
static int signal_being_handled(void)
{
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    int likeliest = atomic_load(&with_program);
    if (likeliest && sigismember(&mask, likeliest)) {
        return has_signal_frame() ? likeliest : 0;
    }
    likeliest = 0;
    for (int number = 1; number < NSIG; number++) {
        if (sigismember(&mask, number) == 1 && program_handles(number) &&
            (!likeliest || class_of(number) == TERMINATION)) {
            likeliest = number;
        }
    }
    return likeliest && has_signal_frame() ? likeliest : 0;
}

bool tt_write_if_in_handler(void)
{
    int number = tt_option_number(TT_OPTION_SIGNALS) ? signal_being_handled() : 0;
    if (number) {
        write_before(TT_ENDING_SIGNAL, number);
    }
    return number != 0;
}

static bool is_wanted(int number, const struct sigaction *previous)
{
    return previous->sa_handler == SIG_DFL ||
           (previous->sa_handler != SIG_IGN && class_of(number) != GENERAL);
}

void tt_signals_install(void)
{
    static atomic_flag is_done = ATOMIC_FLAG_INIT;
    if (!tt_option_number(TT_OPTION_SIGNALS) || atomic_flag_test_and_set(&is_done)) {
        return;
    }
    struct sigaction action = {.sa_sigaction = on_signal};
    sigfillset(&action.sa_mask);
    for (int number = 1; number < NSIG; number++) {
        struct handled *entry = &handled[number];
        if (class_of(number) == HARMLESS || sigaction(number, NULL, &entry->previous) != 0 ||
            !is_wanted(number, &entry->previous)) {
            continue;
        }
        entry->number = number;
        action.sa_flags = SA_SIGINFO | (entry->previous.sa_flags & (SA_RESTART | SA_ONSTACK)) |
                          (is_fault(number) ? SA_ONSTACK : 0);
        sigaction(number, &action, NULL);
    }
}
