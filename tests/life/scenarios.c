/* Whole programs for test_life.py and test_signals.py: `scenarios NAME`. */
#include "record/threads.h"

#include <ticktree/ticktree.h>

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void call(const char *name)
{
    ticktree_start(name);
    usleep(1500);
    ticktree_stop(name);
}

static int plain(void)
{
    TICKTREE_SCOPE("run");
    call("work");
    call("work");
    return 0;
}

static int finalize_twice(void)
{
    call("early");
    printf("%d\n", ticktree_finalize());
    printf("%d\n", access("timing/summary.json", F_OK));
    call("late");
    return 0;
}

static void call_at_exit(void)
{
    call("handler");
}

static int time_in_atexit(void)
{
    int status = atexit(call_at_exit);
    call("main");
    return status;
}

static int change_folder(void)
{
    call("before");
    int status = chdir("elsewhere");
    call("after");
    return status;
}

/* The child ends after its parent has written, and says so on standard output, which the test waits for. */
static int fork_child(void)
{
    call("parent");
    int parent_has_ended[2];
    if (pipe(parent_has_ended) != 0) {
        return 1;
    }
    if (fork() == 0) {
        char nothing = 0;
        close(parent_has_ended[1]);
        printf("%zd\n", read(parent_has_ended[0], &nothing, 1));
        call("child");
        exit(ticktree_finalize());
    }
    call("parent");
    return 0;
}

static int odd_names(void)
{
    const char *const names[] = {
        " blanks ",     "\"quotes\\\"", "a,b;c",       "new\nline", "%s%n%d", "\xe6\xb5\xb7\xe6\xb4\x8b",
        "bad \xff\xfe", "bad \xfe",     "trailing 12", "\x1b[31m"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        call(names[i]);
    }
    ticktree_stop("stray %n\xff");
    return 0;
}

static int many_mistakes(void)
{
    for (int i = 0; i < 2000; i++) {
        char name[] = {'s', (char)('a' + i % 20), '\0'};
        ticktree_stop(name);
    }
    puts("went on");
    return 0;
}

static int comma_locale(void)
{
    if (!setlocale(LC_ALL, "")) {
        return 1;
    }
    plain();
    ticktree_finalize();
    printf("%.1f\n", 1.5);
    return 0;
}

static int floating_point_traps(void)
{
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    ticktree_add("nothing", 0);
    ticktree_step();
    ticktree_step();
    int before = fegetexcept();
    return ticktree_finalize() || fegetexcept() != before;
}

static int run_out_of_memory(void)
{
    const rlim_t limit = 400 << 20;
    call("first");
    setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit});
    ticktree_start("outer");
    char name[32];
    int status = 0;
    int regions = 0;
    for (; status == TICKTREE_OK; regions++) {
        if (regions == 20000) {
            static void *volatile hoard;
            do {
                hoard = malloc(1 << 16);
            } while (hoard);
        }
        (void)snprintf(name, sizeof name, "region %d", regions);
        status = ticktree_start(name);
        ticktree_stop(name);
    }
    int outer = ticktree_stop("outer");
    (void)fprintf(stderr, "status %d after %d, outer %d\n", status, regions - 1, outer);
    return 0;
}

static void enter_regions(void)
{
    call("done");
    ticktree_start("run");
    ticktree_start("stuck");
}

static void say_ready(void)
{
    puts("ready");
    (void)fflush(stdout);
}

static int hang(void)
{
    enter_regions();
    say_ready();
    for (;;) {
        pause();
    }
    return 0;
}

static volatile sig_atomic_t signals_seen;

static void count_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    signals_seen = signals_seen + (info->si_signo == number && info->si_pid == getppid());
}

static int own_handler(void)
{
    sigaction(SIGTERM, &(struct sigaction){.sa_sigaction = count_signal, .sa_flags = SA_SIGINFO}, NULL);
    enter_regions();
    for (int seen = 0; seen < 2; seen++) {
        say_ready();
        while (signals_seen == seen) {
            usleep(1000);
        }
    }
    ticktree_stop("stuck");
    ticktree_stop("run");
    return 42;
}

static int ignore_hangup(void)
{
    (void)signal(SIGHUP, SIG_IGN);
    plain();
    return raise(SIGHUP);
}

static int fault(void)
{
    static int *volatile nowhere;
    return *nowhere; // NOLINT(clang-analyzer-core.NullDereference)
}

static int segfault(void)
{
    enter_regions();
    return fault();
}

static void exit_quietly(int number)
{
    _exit(100 + number);
}

static int own_fault_handler(void)
{
    (void)signal(SIGSEGV, exit_quietly);
    return segfault();
}

static int call_abort(void)
{
    enter_regions();
    abort();
}

static int recurse(int depth)
{
    volatile char frame[1024] = {(char)depth};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

static void *overflow_stack(void *unused)
{
    enter_regions();
    return recurse(0) ? unused : NULL;
}

static int overflow_on_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, overflow_stack, NULL);
    return pthread_join(thread, NULL);
}

static void *stay_idle(void *unused)
{
    for (;;) {
        pause();
    }
    return unused;
}

/* malloc takes its lock only in a process that has a second thread. */
static void make_malloc_lock(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); /* signals must strike the thread that has the lock */
    pthread_t thread;
    pthread_create(&thread, NULL, stay_idle, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static int hang_in_malloc(void)
{
    make_malloc_lock();
    enter_regions();
    say_ready();
    for (;;) {
        void *volatile block = malloc(100000);
        free(block);
    }
    return 0;
}

static int free_twice(void)
{
    make_malloc_lock();
    enter_regions();
    void *volatile block = malloc(4000);
    void *volatile neighbour = malloc(4000);
    free(block);
    free(block); // NOLINT(clang-analyzer-unix.Malloc): aborts, with the lock held
    return neighbour != NULL;
}

static int corrupt_heap(void)
{
    enter_regions();
    char *volatile block = malloc(5000);
    ((volatile size_t *)(void *)block)[-1] = 0xABABABA1; /* its size */
    free(block);                                         /* aborts */
    return 0;
}

/* The handler follows this link, and faults. */
static int corrupt_tables(void)
{
    enter_regions();
    memset((void *)&tt_first_thread()->tree.root->next_created, 0x40, sizeof(void *));
    abort();
}

#define SCENARIO(name)                                                                                       \
    {                                                                                                        \
#name, name                                                                                          \
    }

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(void);
    } scenarios[] = {
        SCENARIO(plain),
        SCENARIO(finalize_twice),
        SCENARIO(time_in_atexit),
        SCENARIO(change_folder),
        SCENARIO(fork_child),
        SCENARIO(odd_names),
        SCENARIO(many_mistakes),
        SCENARIO(comma_locale),
        SCENARIO(floating_point_traps),
        SCENARIO(run_out_of_memory),
        SCENARIO(hang),
        SCENARIO(own_handler),
        SCENARIO(ignore_hangup),
        SCENARIO(segfault),
        SCENARIO(own_fault_handler),
        SCENARIO(call_abort),
        SCENARIO(overflow_on_thread),
        SCENARIO(hang_in_malloc),
        SCENARIO(free_twice),
        SCENARIO(corrupt_heap),
        SCENARIO(corrupt_tables),
    };
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (size_t i = 0; argc == 2 && i < sizeof scenarios / sizeof scenarios[0]; i++) {
        if (strcmp(argv[1], scenarios[i].name) == 0) {
            return scenarios[i].run();
        }
    }
    return 99;
}
