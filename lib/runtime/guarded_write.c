#include "runtime/guarded_write.h"

#include "base/lock.h"
#include "runtime/interim.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    WRITING_STACK_BYTES = 10 * 1024,
    WATCHDOG_SECONDS = 10
};

static tt_lock writing;
static sigjmp_buf give_up;
static _Atomic bool has_given_up;

bool tt_guarded_write_lock(void)
{
    return tt_lock_try(&writing, 1000 * (int64_t)WATCHDOG_SECONDS);
}

void tt_guarded_write_unlock(void)
{
    tt_lock_release(&writing);
}

bool tt_has_stack_to_write(void)
{
    stack_t stack;
    return sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_ONSTACK) ||
           (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack.ss_sp >= WRITING_STACK_BYTES;
}

/* A fault while writing, or the watchdog: the write is dropped, and the first signal takes its course. */
static void on_second_fault(int number)
{
    (void)number;
    if (atomic_load(&writing.owner) == (uintptr_t)pthread_self()) {
        siglongjmp(give_up, 1);
    }
    tt_sleep_ms(1); /* another thread's fault comes again, and is handled once the write is over */
}

/* By raw system calls: before glibc 2.34, timer_create calls malloc. */
static bool start_watchdog(int *timer)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGSEGV};
    event._sigev_un._tid = (pid_t)syscall(SYS_gettid);
    if (syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, timer) != 0) {
        return false;
    }
    syscall(SYS_timer_settime, *timer, 0, &(struct itimerspec){.it_value.tv_sec = WATCHDOG_SECONDS}, NULL);
    return true;
}

static void write_unless_it_faults(void (*write)(void *), void *context)
{
    tt_locks_watch();
    if (sigsetjmp(give_up, 1) == 0) {
        write(context);
    } else {
        atomic_store(&has_given_up, true);
    }
    tt_locks_release_watched();
}

/* The program may have overwritten our tables, and the file system may be stuck. */
static void guard_write(void (*write)(void *), void *context)
{
    static const int faults[] = {SIGSEGV, SIGBUS};
    struct sigaction guard = {.sa_handler = on_second_fault, .sa_flags = SA_ONSTACK};
    struct sigaction before[TT_COUNT_OF(faults)];
    sigset_t guarded;
    sigset_t mask;
    sigemptyset(&guarded);
    for (int i = 0; i < TT_COUNT_OF(faults); i++) {
        sigaddset(&guarded, faults[i]);
        sigaction(faults[i], &guard, &before[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &guarded, &mask);
    int watchdog = 0;
    bool is_watched = start_watchdog(&watchdog);

    write_unless_it_faults(write, context);

    if (is_watched) {
        syscall(SYS_timer_delete, watchdog);
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    for (int i = 0; i < TT_COUNT_OF(faults); i++) {
        sigaction(faults[i], &before[i], NULL);
    }
}

typedef struct {
    tt_ending ending;
    int signal_number;
} cause;

static void write_interim(void *context)
{
    const cause *of_write = context;
    tt_write_interim(of_write->ending, of_write->signal_number);
}

void tt_guarded_write(tt_ending ending, int signal_number)
{
    guard_write(write_interim, &(cause){ending, signal_number});
}

void tt_write_warily(void (*write)(void *), void *context)
{
    if (atomic_load(&has_given_up) && tt_guarded_write_lock()) {
        guard_write(write, context);
        tt_guarded_write_unlock();
    } else {
        write(context);
    }
}
