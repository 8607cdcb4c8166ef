/* Compiled with -finstrument-functions. The argument names a case. Most functions are external, so that they
 * have names without libdw too. */
#include "cases.h"

#include <ticktree/ticktree.h>

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

enum {
    THREADS = 4,
    HOT_CALLS = 30000,
    SLOW_NS = 5000
};

static jmp_buf escape;
static pthread_barrier_t meeting;

static void helper(void)
{
    spend_ns(1);
}

static void only_here(void)
{
    spend_ns(2);
}

void wave(int height) __asm__("_ZN3sea4waveEi");
void wave(int height)
{
    spend_ns(height);
}

void leaf(void)
{
    spend_ns(SLOW_NS);
}

void names(void)
{
    errno = EDOM;
    helper();
    only_here();
    other_file();
    wave(8);
#ifdef HAS_FORTRAN
    run_ocean_();
#endif
    TICKTREE_SCOPE("by hand");
    leaf();
    if (errno != EDOM) {
        abort();
    }
}

void descend(int levels, int nanoseconds)
{
    spend_ns(nanoseconds);
    for (int branch = 0; levels > 1 && branch < 2; branch++) {
        descend(levels - 1, nanoseconds);
    }
}

void slow_recursion(void)
{
    descend(15, SLOW_NS);
    leaf();
}

void tiny_recursion(void)
{
    descend(15, 1);
    leaf();
}

void tiny(bool waits)
{
    spend_ns(10);
    if (waits) {
        pthread_barrier_wait(&meeting);
        pthread_barrier_wait(&meeting);
    }
}

void *hot_loop(void *unused)
{
    for (int i = 0; i < HOT_CALLS; i++) {
        tiny(false);
        leaf();
    }
    return unused;
}

void *wait_inside(void *unused)
{
    tiny(true);
    leaf();
    return unused;
}

/* One thread is inside `tiny` while the others get it dropped. */
void dropping(void)
{
    pthread_t waiter;
    pthread_t threads[THREADS];
    pthread_barrier_init(&meeting, NULL, 2);
    pthread_create(&waiter, NULL, wait_inside, NULL);
    pthread_barrier_wait(&meeting);
    for (int i = 0; i < THREADS; i++) {
        pthread_create(&threads[i], NULL, hot_loop, NULL);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    pthread_barrier_wait(&meeting);
    pthread_join(waiter, NULL);
}

APART void jump(void)
{
    longjmp(escape, 1);
}

APART void middle(void)
{
    jump();
}

APART void large_frame(void)
{
    volatile char space[4096];
    space[0] = 1;
    spend_ns(space[0]);
}

APART void jumps(void)
{
    for (volatile int i = 0; i < 3; i++) {
        if (!setjmp(escape)) {
            middle();
        }
    }
#ifdef __x86_64__
    large_frame();
#endif
    if (!setjmp(escape)) {
        middle();
    }
}

void jumps_and_leaf(void)
{
    jumps();
    leaf();
}

void handler(int signal_number)
{
    spend_ns(signal_number);
}

/* The handler's stack lies above the frames of the functions that it interrupts. */
void *interrupted(void *stack)
{
    stack_t old;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = 1 << 18}, &old);
    sigaction(SIGUSR2, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
    raise(SIGUSR2);
    sigaltstack(&old, NULL);
    leaf();
    return NULL;
}

void signals(void)
{
    char stack[1 << 18];
    pthread_t thread;
    pthread_create(&thread, NULL, interrupted, stack);
    pthread_join(thread, NULL);
}

void late_call(void)
{
    if (setjmp(escape) == 0) {
        middle();
    }
    spend_ns(SLOW_NS);
    TICKTREE_SCOPE("by hand");
}

void quit(void)
{
    leaf();
    exit(0);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"names", names},
                 {"slow_recursion", slow_recursion},
                 {"tiny_recursion", tiny_recursion},
                 {"dropping", dropping},
                 {"jumps", jumps_and_leaf},
                 {"signals", signals},
                 {"quit", quit},
                 {"late_call", late_call}};
    for (size_t i = 0; argc > 1 && i < sizeof cases / sizeof cases[0]; i++) {
        if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].run();
            return 0;
        }
    }
    return 2;
}
