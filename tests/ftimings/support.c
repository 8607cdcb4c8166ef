/* For cases.f90: the injected clock, and plain threads. */
#include "support/fake_clock.h"

#include <pthread.h>

enum {
    THREADS = 4
};

void inject_clock(void)
{
    use_fake_clock();
}

void pass_us(int64_t microseconds)
{
    pass_ns(microseconds * 1000);
}

void run_on_threads(void *(*work)(void *))
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        pthread_create(&threads[i], NULL, work, NULL);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
}
