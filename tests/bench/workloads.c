/* What all parts compare with: the floor, the model workload and the real GPTL. */
#include "bench.h"

#include "record/clock.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t bench_floor(void)
{
    enum {
        PAIRS = BENCH_PASSES * BENCH_NAMES
    };
    static volatile int64_t total;
    for (int i = 0; i < PAIRS; i++) {
        int64_t begin = tt_cycle_counter();
        total = tt_cycle_counter() - begin;
    }
    (void)total;
    return PAIRS;
}

static bench_event events[BENCH_EVENTS];
static int event_count;
static int name_count;

/* Four trees of 16 regions, with 1, 3, 6 and 6 at their four levels. */
static void add_region(int depth)
{
    static const int children[] = {3, 2, 1, 0};
    static char names[BENCH_NAMES][48];
    int index = name_count++;
    int length = 20 + index * 13 % 21;
    (void)snprintf(names[index], sizeof names[index], "%.*s%02d", length - 2,
                   "OCEAN_DYNAMICS_BAROCLINIC_TENDENCY_TERM_", index);
    events[event_count++] = (bench_event){names[index], length, index, true};
    for (int child = 0; child < children[depth]; child++) {
        add_region(depth + 1);
    }
    events[event_count++] = (bench_event){names[index], length, index, false};
}

const bench_event *bench_model(void)
{
    while (name_count < BENCH_NAMES) {
        add_region(0);
    }
    return events;
}

static void find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, (void *)&address, sizeof address);
}

const bench_gptl *bench_real_gptl(void)
{
    enum {
        NANOTIME = 2
    };
    static bench_gptl gptl;
    const char *root = getenv("GPTL_ROOT");
    if (gptl.start || !root || !*root) {
        return gptl.start ? &gptl : NULL;
    }
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/lib/libgptl.so", root);
    /* Its own symbols first, since our drop-in has the same names. */
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!library) {
        printf("  GPTL is left out: %s\n", dlerror());
        return NULL;
    }
    int (*set_clock)(int) = NULL;
    int (*initialize)(void) = NULL;
    find(library, "GPTLsetutr", (void *)&set_clock);
    find(library, "GPTLinitialize", (void *)&initialize);
    if (!set_clock || !initialize || set_clock(NANOTIME) != 0 || initialize() != 0) {
        return NULL;
    }
    find(library, "GPTLstart", (void *)&gptl.start);
    find(library, "GPTLstop", (void *)&gptl.stop);
    find(library, "GPTLstart_handle", (void *)&gptl.start_handle);
    find(library, "GPTLstop_handle", (void *)&gptl.stop_handle);
    return &gptl;
}
