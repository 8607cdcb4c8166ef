#include "runtime/guarded_write.h"

#include "base/lock.h"
#include "runtime/finish.h"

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

static bool start_watchdog(timer_t *timer)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGSEGV};
    event._sigev_un._tid = (pid_t)syscall(SYS_gettid);
    if (timer_create(CLOCK_MONOTONIC, &event, timer) != 0) {
        return false;
    }
    timer_settime(*timer, 0, &(struct itimerspec){.it_value.tv_sec = WATCHDOG_SECONDS}, NULL);
    return true;
}

static void write_unless_it_faults(int number)
{
    if (sigsetjmp(give_up, 1) == 0) {
        tt_write_unfinished(TT_ENDING_SIGNAL, number);
    }
}

/* The program may have overwritten our tables, and the file system may be stuck. */
void tt_guarded_write(int signal_number)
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
    timer_t watchdog = {0};
    bool is_watched = start_watchdog(&watchdog);

    write_unless_it_faults(signal_number);

    if (is_watched) {
        timer_delete(watchdog);
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    for (int i = 0; i < TT_COUNT_OF(faults); i++) {
        sigaction(faults[i], &before[i], NULL);
    }
}
