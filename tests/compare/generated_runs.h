/* Seeded runs of made-up models on made-up machines, recorded by the library itself on the fake clock. */
#ifndef TT_TESTS_GENERATED_RUNS_H
#define TT_TESTS_GENERATED_RUNS_H

#include "profile/summary.h"

enum {
    MOST_KERNELS = 20,
    MOST_RANKS = 4
};

typedef enum machine_kind {
    MACHINE_QUIET,  /* the same node to itself */
    MACHINE_VARIED, /* other nodes each time, and a file system that others use */
    MACHINE_SHARED, /* that, and other jobs that take the processors for a while */
    MACHINE_KINDS
} machine_kind;

/* Widths are relative. A shift lasts for a whole run; jitter is drawn for each call. */
typedef struct machine {
    double run_shift;
    double kernel_shift;
    double file_shift;
    double jitter;
    double file_jitter;
    double stall_chance; /* in a step */
    double load_chance;  /* in a run */
} machine;

/* Times are nanoseconds. */
typedef struct model {
    int ranks;
    int steps;
    bool marks_steps;
    double start_up;
    int kernel_count;
    double kernels[MOST_KERNELS]; /* in a step */
    double new_kernel;            /* one that the baselines lack */
    double drift;                 /* what the first kernel has gained by the last step */
    int output_period;            /* in steps */
    double write;                 /* 0 for no output */
    bool always_enters_output;    /* as MITgcm does, whether or not it writes */
} model;

/* Where a change puts its time. */
typedef enum place {
    IN_ONE_KERNEL,
    IN_ALL_KERNELS,
    IN_NEW_KERNEL,
    IN_OUTPUT,
    IN_START_UP,
    IN_DRIFT,
    PLACES
} place;

void seed_generator(int seed);
double draw_between(double low, double high);
machine draw_machine(machine_kind kind);
model draw_model(void);

/* The same model, with `share` of its time added. Sets *region to the name that gains it, or to null. */
model slow_down(model base, place where, double share, const char **region);

/* The same model, much faster in its steps and a little slower in its start-up. */
model speed_up(model base);

const tt_summary *record_run(tt_arena *arena, const model *program, const machine *host);

#endif
