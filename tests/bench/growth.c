/* Memory for each call path, and how time and memory grow with the number of regions. */
#include "bench.h"

#include <ticktree/ticktree.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NAME_BYTES = 29,
    TRIES = 5
};

typedef struct {
    double create_ns; /* all three for each region */
    double write_ns;
    double bytes;
} growth;

static double resident_bytes(void)
{
    char text[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(text, sizeof text, file)) {
        exit(1);
    }
    (void)fclose(file);
    char *rest = text;
    (void)strtod(rest, &rest);
    return strtod(rest, NULL) * getpagesize();
}

static void grow(int regions, growth *best)
{
    char name[NAME_BYTES + 8];
    (void)snprintf(name, sizeof name, "all %d", regions);
    ticktree_start("all");
    resident_bytes();
    double before = resident_bytes();
    double begin = bench_seconds();
    for (int i = 0; i < regions; i++) {
        (void)snprintf(name, sizeof name, "ocean_tracer_advection_%06d", i);
        ticktree_start(name);
        ticktree_stop(name);
    }
    double create_ns = 1e9 * (bench_seconds() - begin) / regions;
    best->bytes = (resident_bytes() - before) / regions - NAME_BYTES;
    ticktree_stop("all");
    begin = bench_seconds();
    ticktree_finalize();
    double write_ns = 1e9 * (bench_seconds() - begin) / regions;
    best->create_ns = best->create_ns == 0 || create_ns < best->create_ns ? create_ns : best->create_ns;
    best->write_ns = best->write_ns == 0 || write_ns < best->write_ns ? write_ns : best->write_ns;
}

BENCH_PART(18, growth, "Growth with the number of regions")
{
    growth *results =
        mmap(NULL, 2 * sizeof *results, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 2 * TRIES; i++) {
        pid_t child = fork();
        if (child == 0) {
            grow(i % 2 ? 100000 : 10000, &results[i % 2]);
            _exit(0);
        }
        waitpid(child, NULL, 0);
    }
    bench_figure("memory a path, less its name, at 10,000", results[0].bytes, "bytes", 256, false);
    bench_figure("memory a path, less its name, at 100,000", results[1].bytes, "bytes", 256, false);
    bench_figure("first start and stop, at 10,000", results[0].create_ns, "ns", 0, false);
    bench_figure("first start and stop, at 100,000", results[1].create_ns, "ns", 0, false);
    bench_figure("writing all four files, a region, at 10,000", results[0].write_ns, "ns", 0, false);
    bench_figure("writing all four files, a region, at 100,000", results[1].write_ns, "ns", 0, false);
}
