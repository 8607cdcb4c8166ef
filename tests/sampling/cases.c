/* `sampling_cases CASE` spends known CPU times in known functions. */
#include "spin.h"

#include <ticktree/ticktree.h>

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

SPINNER(large)
SPINNER(small)

static inline __attribute__((always_inline)) void kernel(double ms)
{
    SPIN(ms) /* the kernel's line */
}

__attribute__((noinline)) void caller(double ms)
{
    kernel(ms);
}

static int shares(void)
{
    ticktree_start("solve");
    large(300);
    ticktree_start("inner");
    caller(100);
    ticktree_stop("inner");
    ticktree_stop("solve");
    small(100);
    return 0;
}

static int late(void)
{
    sleep(5);
    large(600);
    return 0;
}

static int pause_and_reset(void)
{
    caller(40);
    ticktree_reset();
    ticktree_disable();
    small(40);
    ticktree_enable();
    large(80);
    return 0;
}

/* Longer than the sampler may take to find the thread, unless the machine is very busy. */
static void *work_beside(void *unused)
{
    small(400);
    return unused;
}

static int plain_thread(void)
{
    TICKTREE_SCOPE("solve");
    pthread_t thread;
    return pthread_create(&thread, NULL, work_beside, NULL) || pthread_join(thread, NULL);
}

static int team(void)
{
    TICKTREE_SCOPE("solve");
#ifdef _OPENMP
#pragma omp parallel num_threads(2)
#endif
    large(200);
    small(120);
    return 0;
}

static int plugin(void)
{
    void (*in_plugin)(double) = NULL;
    void *found = dlsym(dlopen(PLUGIN, RTLD_NOW), "in_plugin");
    memcpy((void *)&in_plugin, (void *)&found, sizeof found);
    in_plugin(80);
    return 0;
}

static volatile sig_atomic_t own_signals;

static void count_signal(int number)
{
    (void)number;
    own_signals++;
}

static int own_timer(void)
{
    (void)signal(SIGPROF, count_signal);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 20000}, {0, 20000}}, NULL);
    large(200);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    printf("%d\n", (int)own_signals);
    return 0;
}

static int sleeps(void)
{
    int interrupted = 0;
    for (int i = 0; i < 200; i++) {
        large(0.3);
        interrupted += nanosleep(&(struct timespec){0, 300000}, NULL) != 0;
    }
    printf("%d\n", interrupted);
    return 0;
}

/* A timer that outlived either call would kill the process. */
static int fork_and_exec(void)
{
    large(20);
    int status = 0;
    if (fork() == 0) {
        small(20);
        _exit(0);
    }
    if (wait(&status) < 0 || status != 0) {
        return 1;
    }
    return execlp("sh", "sh", "-c", "i=0; while [ $i -lt 20000 ]; do i=$((i + 1)); done; exit 5", NULL);
}

static int takes_signals(void)
{
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++) {
        (void)signal(number, count_signal);
    }
    while (pause() < 0) {
    }
    return 1;
}

static int killed(void)
{
    ticktree_start("solve");
    large(80);
    return raise(SIGTERM);
}

static int brief(void)
{
    large(30);
    return 0;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(void);
    } cases[] = {
        {"shares", shares},       {"late", late},     {"reset", pause_and_reset},
        {"thread", plain_thread}, {"team", team},     {"plugin", plugin},
        {"own-timer", own_timer}, {"sleeps", sleeps}, {"exec", fork_and_exec},
        {"killed", killed},       {"brief", brief},   {"takes-signals", takes_signals},
    };
    ticktree_start("first");
    ticktree_stop("first");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (strcmp(argv[argc - 1], cases[i].name) == 0) {
            return cases[i].run();
        }
    }
    return 2;
}
