/* ticktree report on 4,096 rank files of 1,000 regions, beside a build without simdjson. The files take about
 * 1.2 GB for a minute or two; BENCH_MERGE_RANKS sets a smaller number. */
#include "bench.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    double seconds; /* of the processor, as the files are in the page cache */
    double elapsed;
    double megabytes;
} cost;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void keep_to_one_core(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
}

static cost run(const char *program, char *const *arguments, bool on_one_core)
{
    const char *path = bench_program(program);
    fflush(NULL);
    double begin = now();
    pid_t child = fork();
    if (child == 0) {
        if (on_one_core) {
            keep_to_one_core();
        }
        execv(path, arguments);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "%s %s failed\n", path, arguments[1]);
        exit(1);
    }
    double microseconds = (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    return (cost){(double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) + microseconds / 1e6, now() - begin,
                  (double)usage.ru_maxrss * 1024 / 1e6};
}

static cost handle_files(char *action, int ranks)
{
    char count[16];
    snprintf(count, sizeof count, "%d", ranks);
    return run("merge_files", (char *[]){"merge_files", action, count, NULL}, true);
}

static cost report(bool on_one_core)
{
    return run("../bin/ticktree", (char *[]){"ticktree", "report", ".", "-o", "report.txt", NULL},
               on_one_core);
}

/* Returns the megabytes that they took. */
static double remove_files(int ranks)
{
    double bytes = 0;
    for (int rank = 0; rank < ranks; rank++) {
        char name[32];
        snprintf(name, sizeof name, "rank-%06d.json", rank);
        struct stat status;
        bytes += stat(name, &status) == 0 ? (double)status.st_size : 0;
        unlink(name);
    }
    unlink("report.txt");
    return bytes / 1e6;
}

BENCH_PART(90, merge, "Merging rank files of 1,000 regions")
{
    const char *setting = getenv("BENCH_MERGE_RANKS");
    int ranks = setting && atoi(setting) >= 8 ? atoi(setting) : 4096;

    handle_files("write", ranks / 8);
    cost few = report(true);
    remove_files(ranks / 8);

    handle_files("write", ranks);
    cost jansson = handle_files("merge", ranks);
    cost one_core = report(true);
    cost all_cores = report(false);
    double megabytes = remove_files(ranks);
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);

    bench_figure("Files", ranks, "", 0, false);
    bench_figure("Their size", megabytes, "MB", 0, false);
    bench_figure("Merging them with jansson alone", megabytes / jansson.seconds, "MB/s", 0, true);
    bench_figure("ticktree report on one core", megabytes / one_core.seconds, "MB/s", 0, true);
    bench_figure("  as fast as that", jansson.seconds / one_core.seconds, "x", 8, true);
    bench_figure("  peak memory", one_core.megabytes, "MB", 100, false);
    bench_figure("  over that for an eighth of the files", one_core.megabytes / few.megabytes, "x", 1.2,
                 false);
    bench_figure("Cores", CPU_COUNT(&cores), "", 0, false);
    bench_figure("ticktree report on all of them", megabytes / all_cores.elapsed, "MB/s", 0, true);
    bench_figure("  as fast as on one", one_core.elapsed / all_cores.elapsed, "x", 0, true);
    bench_figure("  peak memory", all_cores.megabytes, "MB", 0, false);
}
