/* What ticktree-io adds to a call. */
#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NS = 100
};

BENCH_PART(47, io, "File I/O wrappers: the time added to a call")
{
    FILE *results = popen(bench_program("bench_io"), "r"); // NOLINT(cert-env33-c): our own program
    char line[128];
    while (results && fgets(line, sizeof line, results)) {
        char *rest = line;
        line[strcspn(line, "\n")] = '\0';
        double bare = strtod(rest, &rest);
        double wrapped = strtod(rest, &rest);
        bench_figure(rest + 1, wrapped - bare, "ns added", MOST_NS, false);
    }
    if (results) {
        pclose(results);
    }
}
