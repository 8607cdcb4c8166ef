/* Programs that use signals, threads and processes in their own ways, for test_hosts.py: `hosts NAME`. */
#include "calls/calls.h"

#include <ticktree/ticktree.h>

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static int fault(void)
{
    static int *volatile nowhere;
    return *nowhere; // NOLINT(clang-analyzer-core.NullDereference)
}

/* signal() drops the flags of the handler that it puts back. */
static void ignore_for_a_moment(int number)
{
    ticktree_start("run");
    (void)signal(number, signal(number, SIG_IGN));
}

static int restore_then_terminate(void)
{
    ignore_for_a_moment(SIGTERM);
    return raise(SIGTERM);
}

static int restore_then_fault(void)
{
    ignore_for_a_moment(SIGSEGV);
    return fault();
}

static struct sigaction replaced;

static void pass_on(int number, siginfo_t *info, void *context)
{
    if (replaced.sa_handler == SIG_DFL) {
        sigaction(number, &replaced, NULL);
    } else {
        replaced.sa_sigaction(number, info, context);
    }
}

static int pass_fault_on(void)
{
    ticktree_start("run");
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO}, &replaced);
    return fault();
}

static void leave(int number)
{
    exit(number); // NOLINT(bugprone-signal-handler,cert-sig30-c)
}

static int exit_in_earlier_handler(void)
{
    struct sigaction action = {.sa_handler = leave};
    sigfillset(&action.sa_mask);
    sigaction(SIGTERM, &action, NULL);
    ticktree_start("run");
    return raise(SIGTERM);
}

static int exit_in_later_handler(void)
{
    ticktree_start("run");
    (void)signal(SIGTERM, leave);
    return raise(SIGTERM);
}

static int exit_with_signals_blocked(void)
{
    sigset_t all;
    sigfillset(&all);
    (void)signal(SIGTERM, leave);
    ticktree_add("work", 1);
    return pthread_sigmask(SIG_BLOCK, &all, NULL);
}

static int exit_with_handled_signal_blocked(void)
{
    sigset_t termination;
    sigemptyset(&termination);
    sigaddset(&termination, SIGTERM);
    ticktree_add("work", 1);
    (void)signal(SIGTERM, leave);
    return pthread_sigmask(SIG_BLOCK, &termination, NULL);
}

static void go_on(int number)
{
    (void)number;
}

/* One handler from before the first call, and a later one that passes its signal on, as profilers do. */
static int use_signals(void)
{
    (void)signal(SIGALRM, go_on);
    ticktree_start("run");
    sigaction(SIGPROF, &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO}, &replaced);
    return raise(SIGALRM) || raise(SIGPROF) || access("timing/rank-000000.json", F_OK) == 0;
}

static int reuse_standard_error(void)
{
    close(STDERR_FILENO);
    int data = open("data", O_WRONLY | O_CREAT | O_TRUNC, 0666);
    ticktree_stop("stray");
    return data != STDERR_FILENO || write(data, "DATA", 4) != 4;
}

/* A checkpoint uses the memory that was set aside. */
static int exhaust_memory(void)
{
    for (int i = 0; getenv("MANY_REGIONS") && i < 50000; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "region %d", i);
        ticktree_add(name, 0);
    }
    for (int step = 0; step < 300; step++) {
        TICKTREE_SCOPE("work");
        ticktree_step();
        if (step == 100 && getenv("CHECKPOINT")) {
            ticktree_finalize();
        }
    }
    static void *volatile last;
    do {
        last = malloc(4096);
    } while (last);
    return 5;
}

static int abort_on_small_stack(void)
{
    const size_t guard = 1 << 16;
    const size_t size = 8192; /* the traditional SIGSTKSZ */
    char *pages = mmap(NULL, guard + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mprotect(pages, guard, PROT_NONE) != 0 ||
        sigaltstack(&(stack_t){.ss_sp = pages + guard, .ss_size = size}, NULL) != 0) {
        return 1;
    }
    ticktree_start("run");
    abort();
}

static int lose_reader_of_errors(void)
{
    int ends[2];
    if (pipe(ends) != 0 || close(ends[0]) != 0 || dup2(ends[1], STDERR_FILENO) < 0) {
        return 1;
    }
    ticktree_stop("stray");
    return puts("still buffered") < 0;
}

static int end_initial_thread(void)
{
    ticktree_add("work", 1);
    pthread_exit(NULL);
}

static int exit_on_every_thread(void)
{
    ticktree_start("run");
#ifdef _OPENMP
#pragma omp parallel num_threads(4)
    {
#pragma omp barrier
        exit(3);
    }
#endif
    return 77;
}

/* The child records once its parent has ended. */
static int fork_before_first_call(void)
{
    int parent_has_ended[2];
    if (pipe(parent_has_ended) != 0) {
        return 1;
    }
    if (fork() != 0) {
        return ticktree_add("parent", 1);
    }
    char nothing = 0;
    close(parent_has_ended[1]);
    return (int)read(parent_has_ended[0], &nothing, 1) + ticktree_add("child", 1);
}

static void *call_often(void *unused)
{
    for (int i = 0; i < 10000; i++) {
        TICKTREE_SCOPE("work");
    }
    return unused;
}

/* Returns the reasons why starts still avoid the fast path. */
static int record_on_worker_only(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, call_often, NULL);
    pthread_join(thread, NULL);
    return (int)TT_PEEK(tt_detours.reasons);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(void);
    } hosts[] = {
        {"restore_then_terminate", restore_then_terminate},
        {"restore_then_fault", restore_then_fault},
        {"pass_fault_on", pass_fault_on},
        {"exit_in_earlier_handler", exit_in_earlier_handler},
        {"exit_in_later_handler", exit_in_later_handler},
        {"exit_with_signals_blocked", exit_with_signals_blocked},
        {"exit_with_handled_signal_blocked", exit_with_handled_signal_blocked},
        {"use_signals", use_signals},
        {"reuse_standard_error", reuse_standard_error},
        {"exhaust_memory", exhaust_memory},
        {"abort_on_small_stack", abort_on_small_stack},
        {"lose_reader_of_errors", lose_reader_of_errors},
        {"end_initial_thread", end_initial_thread},
        {"exit_on_every_thread", exit_on_every_thread},
        {"fork_before_first_call", fork_before_first_call},
        {"record_on_worker_only", record_on_worker_only},
    };
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int64_t i = 0; argc == 2 && i < TT_COUNT_OF(hosts); i++) {
        if (strcmp(argv[1], hosts[i].name) == 0) {
            return hosts[i].run();
        }
    }
    return 99;
}
