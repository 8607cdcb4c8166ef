/* Regions whose CPU time the program knows, for test_cpu_time.py. Prints "NAME NANOSECONDS" for each. */
#include <ticktree/ticktree.h>

#include <stdint.h>
#include <stdio.h>
#include <time.h>

static int64_t cpu_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void compute(int rounds)
{
    static volatile double value = 1;
    for (int i = 0; i < rounds; i++) {
        value = value * 1.0000001 + 1e-9;
    }
}

static void timed(const char *name, int rounds, long sleep_ns)
{
    ticktree_start(name);
    compute(rounds);
    if (sleep_ns > 0) {
        nanosleep(&(struct timespec){0, sleep_ns}, NULL);
    }
    ticktree_stop(name);
}

/* The clock is read only outside a phase, so that it does not change what is measured. */
static void phase(const char *name, int calls, int rounds, long sleep_ns)
{
    int64_t before = cpu_time();
    for (int i = 0; i < calls; i++) {
        timed(name, rounds, sleep_ns);
    }
    printf("%s %lld\n", name, (long long)(cpu_time() - before));
}

/* The naps take next to no CPU time, though the kernel is asked at each. */
static void call_the_kernel_between_naps(void)
{
    ticktree_start("napping");
    for (int nap = 0; nap < 400; nap++) {
        for (int64_t until = cpu_time() + 300000; cpu_time() < until;) {
            ticktree_start("kernel");
            for (int call = 0; call < 10; call++) {
                cpu_time();
            }
            ticktree_stop("kernel");
        }
        timed("nap", 0, 50000);
    }
    ticktree_stop("napping");
}

int main(void)
{
    ticktree_set_option("cpu", "on");
    timed("start-up", 1, 0);
    phase("short", 30000, 500, 0);
    phase("middling", 3000, 5000, 0);
    phase("long", 15, 1000000, 0);
    phase("dozing", 300, 20000, 50000);

    /* Alike in their work, and next to each other, while only one of them sleeps. */
    int64_t before = cpu_time();
    ticktree_start("parent");
    for (int i = 0; i < 100; i++) {
        timed("awake", 100000, 0);
        timed("asleep", 100000, 1000000);
    }
    ticktree_stop("parent");
    printf("parent %lld\n", (long long)(cpu_time() - before));

    call_the_kernel_between_naps();
    return 0;
}
