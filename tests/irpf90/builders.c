/* Makes the calls that generated builders and the generated main program make. The argument names a case. */
#include "support/fake_clock.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

double irp_rdtsc_(void);
void irp_init_timer_(void);
void irp_set_timer_(const int *index, const double *cycles);
void irp_print_timer_(void);

enum {
    THREADS = 4
};

static void build(int index, int64_t cycles)
{
    double before = irp_rdtsc_();
    fake_now += cycles;
    double spent = irp_rdtsc_() - before;
    irp_set_timer_(&index, &spent);
}

static void *build_many(void *unused)
{
    for (int i = 0; i < 10000; i++) {
        build(1 + 2 * (i % 2), 2);
    }
    return unused;
}

static void build_on_threads(void)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        pthread_create(&threads[i], NULL, build_many, NULL);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
}

int main(int argc, char **argv)
{
    const char *which = argc > 1 ? argv[1] : "";
    tt_clock_inject(read_fake_clock, 2e9);
    if (strcmp(which, "table") == 0) {
        fake_now = INT64_C(1) << 60; /* where a double cannot hold single cycles */
    }
    irp_init_timer_();
    if (strcmp(which, "table") == 0) {
        for (int i = 0; i < 4; i++) {
            build(3, 665639);
        }
        build(1, 27);
    } else if (strcmp(which, "wide") == 0) {
        build(4, INT64_C(4000000000000000));
    } else if (strcmp(which, "odd") == 0) {
        build(3, 100);
        irp_init_timer_();
        build(0, 1);
        build(-5, 1);
        build(1, -3);
        irp_set_timer_(&(int){1}, &(double){NAN});
    } else {
        build_on_threads();
    }
    irp_print_timer_();
    return 0;
}
