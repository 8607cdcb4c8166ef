/* Runs the parts, and measures and prints for them. */
#include "bench.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_PARTS = 32,
    ROUNDS = 200,
    FEW_BATCHES = 2,
    MORE_BATCHES = 4
};

static struct part {
    int order;
    const char *name;
    const char *title;
    void (*run)(void);
} parts[MAX_PARTS];
static int part_count;
static const struct part *current_part;

void bench_register(int order, const char *name, const char *title, void (*run)(void))
{
    int at = part_count++;
    for (; at > 0 && parts[at - 1].order > order; at--) {
        parts[at] = parts[at - 1];
    }
    parts[at] = (struct part){order, name, title, run};
}

double bench_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

const char *bench_program(const char *name)
{
    static char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", BENCH_PROGRAMS, name);
    return path;
}

static const char *verdict(double value, double goal, bool at_least)
{
    return (at_least ? value >= goal : value <= goal) ? "met" : "MISSED";
}

void bench_read_numbers(const char *command, double *numbers, int count)
{
    char line[256];
    FILE *output = popen(command, "r"); // NOLINT(cert-env33-c): our own programs
    if (!output || !fgets(line, sizeof line, output) || pclose(output) != 0) {
        printf("  failed: %s\n", command);
        _exit(1);
    }
    char *rest = line;
    for (int i = 0; i < count; i++) {
        numbers[i] = strtod(rest, &rest);
    }
}

void bench_figure(const char *name, double value, const char *unit, double goal, bool at_least)
{
    printf("  %-52s %9.2f %s", name, value, unit);
    if (goal > 0) {
        printf("  goal %s %g: %s", at_least ? ">=" : "<=", goal, verdict(value, goal, at_least));
    }
    printf("\n");
}

/* The instructions of this whole program when it runs only so many batches of one case; 0 without valgrind.
 */
static double count_run(const char *name, int batches)
{
    char command[2 * PATH_MAX];
    (void)snprintf(command, sizeof command,
                   "BENCH_CASE='%s' BENCH_BATCHES=%d TICKTREE_CLOCK=tsc valgrind --tool=callgrind "
                   "--callgrind-out-file=/dev/null '%s' %s 2>&1",
                   name, batches, bench_program("bench"), current_part->name);
    FILE *output = popen(command, "r"); // NOLINT(cert-env33-c): our own program and names
    double instructions = 0;
    char line[512];
    while (output && fgets(line, sizeof line, output)) {
        const char *collected = strstr(line, "Collected : ");
        instructions = collected ? strtod(collected + strlen("Collected : "), NULL) : instructions;
    }
    if (output) {
        pclose(output);
    }
    return instructions;
}

static void run_only_counted_case(const bench_case *cases, int count, const char *name, const char *batches)
{
    for (const bench_case *one = cases; one < cases + count; one++) {
        if (one->batch && strcmp(one->name, name) == 0) {
            for (long batch = strtol(batches, NULL, 10); batch > 0; batch--) {
                one->batch();
            }
            _exit(0);
        }
    }
}

static void print_case(const bench_case *one, const bench_case *base)
{
    printf("  %-52s %9.2f ns", one->name, one->ns);
    if (one != base) {
        printf(" %6.2f x", one->ns / base->ns);
    }
    if (one->count_instructions) {
        double extra = count_run(one->name, MORE_BATCHES) - count_run(one->name, FEW_BATCHES);
        if (extra > 0) {
            printf(" %5.0f instructions", extra / (MORE_BATCHES - FEW_BATCHES) / (double)one->batch());
        }
    }
    if (one->goal > 0) {
        printf("  goal <= %.2f x: %s", one->goal, verdict(one->ns / base->ns, one->goal, false));
    }
    printf("\n");
}

void bench_compare(bench_case *cases, int count)
{
    const char *counted = getenv("BENCH_CASE");
    const char *batches = getenv("BENCH_BATCHES");
    if (counted && batches) {
        run_only_counted_case(cases, count, counted, batches);
        return;
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (bench_case *one = cases; one < cases + count; one++) {
            if (one->batch) {
                double begin = bench_seconds();
                double operations = (double)one->batch();
                double ns = 1e9 * (bench_seconds() - begin) / operations;
                one->ns = round == 0 || ns < one->ns ? ns : one->ns;
            }
        }
    }
    for (const bench_case *one = cases; one < cases + count; one++) {
        if (one->batch) {
            print_case(one, &cases[one->base]);
        }
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void show_messages(FILE *messages)
{
    rewind(messages);
    for (int byte; (byte = fgetc(messages)) != EOF;) {
        (void)fputc(byte, stderr);
    }
}

/* Standard error is shown only after a failure, since the library says of every child where it writes. */
static bool run_apart(const struct part *part)
{
    char folder[] = "/tmp/ticktree-bench-XXXXXX";
    FILE *messages = tmpfile();
    if (!messages || !mkdtemp(folder)) {
        perror(folder);
        return false;
    }
    printf("\n%s\n", part->title);
    pid_t child = fork();
    if (child == 0) {
        if (dup2(fileno(messages), STDERR_FILENO) >= 0 && chdir(folder) == 0) {
            part->run();
        }
        _exit(0);
    }
    int status = 1;
    waitpid(child, &status, 0);
    if (status != 0) {
        show_messages(messages);
    }
    (void)fclose(messages);
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return status == 0;
}

static bool is_wanted(const struct part *part, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], part->name) == 0) {
            return true;
        }
    }
    return argc == 1;
}

int main(int argc, char **argv)
{
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("OMP_NUM_THREADS", "1", 1); /* parts that want teams say so */
    int ran = 0;
    bool all_ended_well = true;
    for (current_part = parts; current_part < parts + part_count; current_part++) {
        if (!is_wanted(current_part, argc, argv)) {
            continue;
        }
        ran++;
        if (getenv("BENCH_CASE")) {
            current_part->run();
        } else {
            all_ended_well &= run_apart(current_part);
        }
    }
    if (ran < (argc > 1 ? argc - 1 : 1)) {
        printf("\nThe parts are:");
        for (int i = 0; i < part_count; i++) {
            printf(" %s", parts[i].name);
        }
        printf("\n");
        return 2;
    }
    return all_ended_well ? 0 : 1;
}
