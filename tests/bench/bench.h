/* The benchmark: parts that each compare some cases within one run. Speed is always a ratio.
 *
 * A part is a file AREA.c with a BENCH_PART, and an AREA.cmake that adds it to the target `bench` (or adds
 * programs to that target's dependencies). Each part runs in a process of its own, which has not yet called
 * ticktree, in an empty scratch folder. `bench NAME...` runs only those parts. */
#ifndef TT_TESTS_BENCH_H
#define TT_TESTS_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void bench_register(int order, const char *name, const char *title, void (*run)(void));

/* BENCH_PART(50, merge, "Merging rank files") { ... }. Parts run in rising order. */
#define BENCH_PART(order, name, title)                                                                       \
    static void bench_part_##name(void);                                                                     \
    __attribute__((constructor)) static void bench_register_##name(void)                                     \
    {                                                                                                        \
        bench_register(order, #name, title, bench_part_##name);                                              \
    }                                                                                                        \
    static void bench_part_##name(void)

typedef struct bench_case {
    const char *name;
    int64_t (*batch)(void);  /* does about a millisecond of work; returns how many operations that was */
    double goal;             /* the highest ratio that will do; 0 for none */
    int base;                /* the index of the case that the ratio is to: the first, unless set */
    bool count_instructions; /* by running the batch under callgrind */
    double ns;               /* the result: the best batch, for each operation */
} bench_case;

/* Runs the cases' batches in turn, many times over, and prints a row for each. Null batches are left out. */
void bench_compare(bench_case *cases, int count);
#define BENCH_COMPARE(cases) bench_compare(cases, (int)(sizeof(cases) / sizeof((cases)[0])))

/* Prints a figure beside its goal, which is a highest value, or with `at_least` a lowest; 0 for none. */
void bench_figure(const char *name, double value, const char *unit, double goal, bool at_least);

double bench_seconds(void);

/* Runs a command that prints a line of numbers. Its failure ends the part. */
void bench_read_numbers(const char *command, double *numbers, int count);

/* The floor: a batch of pairs of bare clock reads. */
int64_t bench_floor(void);

/* The model workload: 64 names of 20 to 40 bytes with shared prefixes, nested 4 deep. One pass is
 * BENCH_EVENTS starts and stops, and a batch is BENCH_PASSES of them. */
enum {
    BENCH_NAMES = 64,
    BENCH_EVENTS = 2 * BENCH_NAMES,
    BENCH_PASSES = 500
};

typedef struct bench_event {
    const char *name; /* in capitals */
    int length;
    int index; /* of the name */
    bool is_start;
} bench_event;

const bench_event *bench_model(void);

/* The body of a batch on the model workload; START and STOP are expressions of `event`. */
#define BENCH_RUN_MODEL(START, STOP)                                                                         \
    const bench_event *events = bench_model();                                                               \
    for (int pass = 0; pass < BENCH_PASSES; pass++) {                                                        \
        for (const bench_event *event = events; event < events + BENCH_EVENTS; event++) {                    \
            if (event->is_start) {                                                                           \
                START;                                                                                       \
            } else {                                                                                         \
                STOP;                                                                                        \
            }                                                                                                \
        }                                                                                                    \
    }                                                                                                        \
    return (int64_t)BENCH_PASSES * BENCH_NAMES

/* The real GPTL 8, initialised with its fastest clock, from the install that GPTL_ROOT names; or null. */
typedef struct bench_gptl {
    int (*start)(const char *);
    int (*stop)(const char *);
    int (*start_handle)(const char *, int *);
    int (*stop_handle)(const char *, int *);
} bench_gptl;

const bench_gptl *bench_real_gptl(void);

/* Lets Open MPI start more ranks than there are cores, as root too. */
#define BENCH_MPI_SETTINGS                                                                                   \
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 "         \
    "OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo"

/* A program of the build's test-programs folder. The result lasts until the next call. */
const char *bench_program(const char *name);

#endif
