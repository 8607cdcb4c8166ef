#include "runtime/sampler.h"

#include "base/folder.h"
#include "base/message.h"
#include "base/text.h"
#include "record/code_samples.h"
#include "record/threads.h"
#include "runtime/runtime.h"

#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    FIRST_PERIOD_NS = 4000000, /* the kernel fires at most once a tick, and many tick at this rate */
    HALF_RATE_AFTER_MS = 4000, /* a signal can cost 25 us, and a long run has samples to spare */
    QUARTER_RATE_AFTER_MS = 32000,
    MOST_THREADS = 2048,
    SIGNALS_LEFT_TO_TOOLS = 4, /* Valgrind and MPI libraries take the highest */
    SHORTEST_PAUSE_MS = 5,
    LONGEST_PAUSE_MS = 200,
    AGE_PER_PAUSE = 50 /* so a new thread goes unseen for 2% of the run at most */
};

typedef struct {
    int thread;
    int timer;
    bool is_alive;
} sampled_thread;

static int signal_number; /* 0 unless it is sampling */
static _Atomic long period_ns = FIRST_PERIOD_NS;
static sampled_thread threads[MOST_THREADS];
static int thread_count;

static uintptr_t program_counter(const ucontext_t *context)
{
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return context->uc_mcontext.pc;
#elif defined(__powerpc64__)
    return context->uc_mcontext.regs->nip;
#else
    (void)context;
    return 0;
#endif
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    if (info->si_code == SI_TIMER) {
        tt_code_samples_add(program_counter(context), TT_PEEK(period_ns) * (1 + (int64_t)info->si_overrun));
    } else { /* someone else sent it, and gets what they would have got */
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

static bool is_unused(int number)
{
    struct sigaction action;
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL &&
           !sigismember(&blocked, number);
}

/* The kernel's name for another thread's CPU clock, as pthread_getcpuclockid makes it. */
static clockid_t cpu_clock_of(int thread)
{
    enum {
        SCHEDULED_TIME_OF_THREAD = 6
    };
    return (clockid_t)(~(unsigned)thread << 3 | SCHEDULED_TIME_OF_THREAD);
}

static void set_timer(int timer)
{
    struct timespec period = {.tv_nsec = TT_PEEK(period_ns)};
    syscall(SYS_timer_settime, timer, 0, &(struct itimerspec){period, period}, NULL);
}

static void slow_down_with_age(int64_t age_ms)
{
    long slowness = age_ms >= QUARTER_RATE_AFTER_MS ? 4 : age_ms >= HALF_RATE_AFTER_MS ? 2 : 1;
    if (slowness * FIRST_PERIOD_NS != TT_PEEK(period_ns)) {
        TT_SET(period_ns, slowness * FIRST_PERIOD_NS);
        for (int i = 0; i < thread_count; i++) {
            set_timer(threads[i].timer);
        }
    }
}

/* Raw system calls, since old glibc's timer_create cannot aim at a thread. */
static void start_timer(int thread)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal_number};
    event._sigev_un._tid = thread;
    int timer = 0;
    if (thread_count < MOST_THREADS && syscall(SYS_timer_create, cpu_clock_of(thread), &event, &timer) == 0) {
        set_timer(timer);
        threads[thread_count++] = (sampled_thread){thread, timer, true};
    }
}

static void meet_thread(int thread)
{
    for (int i = 0; i < thread_count; i++) {
        if (threads[i].thread == thread) {
            threads[i].is_alive = true;
            return;
        }
    }
    start_timer(thread);
}

/* Keeps those that were met since the last call. */
static void stop_other_timers(void)
{
    int kept = 0;
    for (int i = 0; i < thread_count; i++) {
        if (threads[i].is_alive) {
            threads[kept++] = (sampled_thread){threads[i].thread, threads[i].timer, false};
        } else {
            syscall(SYS_timer_delete, threads[i].timer);
        }
    }
    thread_count = kept;
}

/* `except` is the background thread, which blocks all signals. */
static void meet_threads(tt_arena *scratch, void *except)
{
    tt_entries names = tt_list_folder(scratch, "/proc/self/task");
    TT_EACH (const char *, name, names) {
        if (tt_leading_number(*name) != *(const long *)except) {
            meet_thread((int)tt_leading_number(*name));
        }
    }
    if (names.count > 0) {
        stop_other_timers();
    }
}

static void give_up(const char *reason)
{
    stop_other_timers();
    signal_number = 0;
    if (tt_whoami()->rank == 0) {
        tt_say("hot spots are not sampled: %s", reason);
    }
}

void tt_sampler_start(void)
{
    int number = SIGRTMAX - SIGNALS_LEFT_TO_TOOLS;
    while (number >= SIGRTMIN && !is_unused(number)) {
        number--;
    }
    if (number < SIGRTMIN) {
        give_up("the program uses or blocks every real-time signal");
        return;
    }
    if (!tt_thread_adopt() || !tt_code_samples_prepare()) {
        give_up(strerror(ENOMEM));
        return;
    }
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
    signal_number = number;
    tt_run_in_scratch(meet_threads, &(long){0});
    if (thread_count == 0) {
        give_up("the kernel gives no timer on a thread's CPU clock");
    }
}

int64_t tt_sampler_follow_threads(int64_t age_ms)
{
    struct sigaction action;
    if (signal_number && sigaction(signal_number, NULL, &action) == 0 && action.sa_sigaction != on_signal) {
        give_up("the program has taken their signal");
    }
    if (!signal_number) {
        return INT64_MAX;
    }
    tt_run_in_scratch(meet_threads, &(long){syscall(SYS_gettid)});
    slow_down_with_age(age_ms);
    return tt_min(tt_max(age_ms / AGE_PER_PAUSE, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
}
