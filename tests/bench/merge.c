/* ticktree report on 4,096 rank files of 1,000 regions, beside merely parsing them. The files take about
 * 1.2 GB for a minute or two; BENCH_MERGE_RANKS sets a smaller number. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    double seconds; /* of the processor, as the files are in the page cache */
    double megabytes;
} cost;

static cost run(const char *program, char *const *arguments)
{
    const char *path = bench_program(program);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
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
    return (cost){(double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) + microseconds / 1e6,
                  (double)usage.ru_maxrss * 1024 / 1e6};
}

static cost handle_files(char *action, int ranks)
{
    char count[16];
    snprintf(count, sizeof count, "%d", ranks);
    return run("merge_files", (char *[]){"merge_files", action, count, NULL});
}

static cost report(void)
{
    return run("../bin/ticktree", (char *[]){"ticktree", "report", ".", "-o", "report.txt", NULL});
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
    double few_parsing = handle_files("parse", ranks / 8).seconds;
    double few_ratio = report().seconds / few_parsing;
    remove_files(ranks / 8);

    handle_files("write", ranks);
    cost parsing = handle_files("parse", ranks);
    cost all = report();
    double megabytes = remove_files(ranks);

    bench_figure("Files", ranks, "", 0, false);
    bench_figure("Their size", megabytes, "MB", 0, false);
    bench_figure("Parsing them with jansson", megabytes / parsing.seconds, "MB/s", 0, true);
    bench_figure("ticktree report", megabytes / all.seconds, "MB/s", 0, true);
    bench_figure("  time over parsing alone", all.seconds / parsing.seconds, "x", 1.3, false);
    /* Parsing is linear, so like ratios at both sizes show that the merge is, even as the machine's speed
     * drifts. */
    bench_figure("  the same on an eighth of the files", few_ratio, "x", 1.3, false);
    bench_figure("  peak memory", all.megabytes, "MB", 100, false);
}
