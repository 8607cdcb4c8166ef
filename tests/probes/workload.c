/* Does what its arguments say, in order. An argument is a word, or WORD=VALUE. */
#include <ticktree/ticktree.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#ifdef WITH_PAPI
#include <papi.h>
#endif

enum {
    MOST_THREADS = 8,
    BURN_NS = 40000000
};

static long pages;

static void touch(long count)
{
    size_t page = (size_t)getpagesize();
    size_t size = (size_t)count * page;
    volatile char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise((void *)memory, size, MADV_NOHUGEPAGE);
    for (size_t at = 0; at < size; at += page) {
        memory[at] = 1;
    }
}

static void *touch_in_region(void *barrier)
{
    ticktree_start("touch");
    touch(pages);
    ticktree_stop("touch");
    pthread_barrier_wait(barrier);
    return NULL;
}

/* As a pool's thread does, it stays to the end. */
static void *burn_silently(void *barrier)
{
    struct timespec used = {0};
    while (used.tv_nsec < BURN_NS) {
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    }
    pthread_barrier_wait(barrier);
    pause();
    return NULL;
}

static void *idle(void *barrier)
{
    pthread_barrier_wait(barrier);
    pause();
    return NULL;
}

static void run_threads(void *(*work)(void *), long count)
{
    static pthread_barrier_t barrier;
    pthread_t threads[MOST_THREADS];
    pthread_barrier_init(&barrier, NULL, (unsigned)count + 1);
    for (long i = 0; i < count; i++) {
        pthread_create(&threads[i], NULL, work, &barrier);
    }
    pthread_barrier_wait(&barrier);
    for (long i = 0; i < count && work == touch_in_region; i++) {
        pthread_join(threads[i], NULL);
    }
    pthread_barrier_destroy(&barrier);
}

static void use_papi(const char *what)
{
#ifdef WITH_PAPI
    static int set = PAPI_NULL;
    long long faults = 0;
    if (strcmp(what, "start") == 0) {
        set = PAPI_NULL;
        if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
            PAPI_create_eventset(&set) != PAPI_OK ||
            PAPI_add_named_event(set, "perf::PAGE-FAULTS") != PAPI_OK || PAPI_start(set) != PAPI_OK) {
            exit(3);
        }
    } else if (strcmp(what, "stop") == 0) {
        printf("%lld\n", PAPI_stop(set, &faults) == PAPI_OK ? faults : -1);
    } else {
        PAPI_shutdown();
    }
#else
    (void)what;
#endif
}

static void obey(const char *word, const char *value)
{
    long number = strtol(value, NULL, 10);
    if (strcmp(word, "start") == 0) {
        ticktree_start(value);
    } else if (strcmp(word, "stop") == 0) {
        ticktree_stop(value);
    } else if (strcmp(word, "counters") == 0) {
        ticktree_set_option(word, value);
    } else if (strcmp(word, "touch") == 0) {
        touch(pages = number);
    } else if (strcmp(word, "touching-threads") == 0) {
        run_threads(touch_in_region, number);
    } else if (strcmp(word, "busy-threads") == 0) {
        run_threads(burn_silently, number);
    } else if (strcmp(word, "idle-threads") == 0) {
        run_threads(idle, number);
    } else if (strcmp(word, "papi") == 0) {
        use_papi(value);
    } else {
        exit(2);
    }
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        char *value = argv[i];
        const char *word = strsep(&value, "=");
        obey(word, value ? value : "");
    }
    return 0;
}
