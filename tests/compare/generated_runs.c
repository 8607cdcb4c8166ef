#include "compare/generated_runs.h"

#include "record/capture.h"
#include "results/summarize.h"
#include "support/fake_clock.h"

#include <ticktree/ticktree.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STEP_NS 2e7
#define EXCHANGE_NS 4e5
#define STALL_TAIL 1.5 /* Pareto's index: stalls have a mean, but no variance */

enum {
    KERNELS_IN_A_PHASE = 4,
    NEW_KERNEL = MOST_KERNELS /* its place among a step's times */
};

static unsigned short state[3];
static char kernel_names[MOST_KERNELS][24];
static char phase_names[MOST_KERNELS][24];

void seed_generator(int seed)
{
    use_fake_clock();
    memcpy(state, (unsigned short[]){0x330e, (unsigned short)seed, (unsigned short)(seed >> 16)},
           sizeof state);
    for (int i = 0; i < MOST_KERNELS; i++) {
        snprintf(kernel_names[i], sizeof *kernel_names, "kernel %d", i);
        snprintf(phase_names[i], sizeof *phase_names, "phase %d", i);
    }
}

double draw_between(double low, double high)
{
    return low + (high - low) * erand48(state);
}

static bool happens(double chance)
{
    return erand48(state) < chance;
}

static double draw_exponential(void)
{
    return -log(1 - erand48(state));
}

/* Student's t with four degrees of freedom, by its quantile function, scaled to a deviation of 1. */
static double draw_heavy_tailed(void)
{
    double p = draw_between(1e-6, 1 - 1e-6);
    double root = sqrt(4 * p * (1 - p));
    return copysign(2 * sqrt(fmax(cos(acos(root) / 3) / root - 1, 0)), p - 0.5) / M_SQRT2;
}

static double draw_factor(double width)
{
    return exp(width * draw_heavy_tailed());
}

machine draw_machine(machine_kind kind)
{
    bool quiet = kind == MACHINE_QUIET;
    machine host = {.load_chance = kind == MACHINE_SHARED ? 0.4 : 0};
    host.run_shift = quiet ? draw_between(0.002, 0.01) : draw_between(0.015, 0.06);
    host.kernel_shift = quiet ? draw_between(0.002, 0.01) : draw_between(0.015, 0.06);
    host.file_shift = quiet ? draw_between(0.005, 0.03) : draw_between(0.05, 0.25);
    host.jitter = quiet ? draw_between(0.005, 0.05) : draw_between(0.02, 0.1);
    host.file_jitter = quiet ? draw_between(0.01, 0.05) : draw_between(0.05, 0.3);
    host.stall_chance = quiet ? 0.003 : 0.02;
    return host;
}

static double step_time(const model *program)
{
    double time = EXCHANGE_NS;
    for (int kernel = 0; kernel < program->kernel_count; kernel++) {
        time += program->kernels[kernel];
    }
    return time;
}

static int writes(const model *program)
{
    return program->steps / program->output_period;
}

static double run_time(const model *program)
{
    return program->start_up + program->steps * step_time(program) + writes(program) * program->write;
}

model draw_model(void)
{
    model program = {.ranks = (int)draw_between(1, MOST_RANKS + 1)};
    program.steps = (int)exp(draw_between(log(30), log(700)));
    program.marks_steps = happens(0.85);
    program.kernel_count = (int)draw_between(2, MOST_KERNELS + 1);
    double total = 0;
    for (int kernel = 0; kernel < program.kernel_count; kernel++) {
        program.kernels[kernel] = pow(draw_exponential(), 2) + 0.01; /* a few take most of the time */
        total += program.kernels[kernel];
    }
    for (int kernel = 0; kernel < program.kernel_count; kernel++) {
        program.kernels[kernel] *= STEP_NS / total;
    }
    double loop = program.steps * STEP_NS;
    program.start_up = loop * exp(draw_between(log(0.003), log(0.3)));
    program.output_period = (int)exp(draw_between(log(3), log(program.steps / 2.0)));
    program.write = happens(0.6) ? loop * draw_between(0.03, 0.5) / writes(&program) : 0;
    program.always_enters_output = happens(0.5);
    return program;
}

model slow_down(model base, place where, double share, const char **region)
{
    double added = share * run_time(&base);
    int kernel = (int)draw_between(0, base.kernel_count);
    double growth = added / base.steps / (step_time(&base) - EXCHANGE_NS);
    *region = NULL;
    switch (where) {
    case IN_ONE_KERNEL:
        base.kernels[kernel] += added / base.steps;
        *region = kernel_names[kernel];
        break;
    case IN_ALL_KERNELS:
        for (kernel = 0; kernel < base.kernel_count; kernel++) {
            base.kernels[kernel] *= 1 + growth;
        }
        break;
    case IN_NEW_KERNEL:
        base.new_kernel = added / base.steps;
        *region = "new kernel";
        break;
    case IN_OUTPUT:
        base.write += added / writes(&base);
        *region = "output";
        break;
    case IN_START_UP:
        base.start_up += added;
        *region = "start-up";
        break;
    default:
        base.drift = 2 * added / base.steps;
        *region = kernel_names[0];
    }
    return base;
}

model speed_up(model base)
{
    base.start_up += draw_between(0.005, 0.05) * run_time(&base);
    double left = draw_between(0.5, 0.8);
    for (int kernel = 0; kernel < base.kernel_count; kernel++) {
        base.kernels[kernel] *= left;
    }
    return base;
}

typedef struct {
    double kernels[MOST_RANKS][MOST_KERNELS + 1];
    double exchange[MOST_RANKS]; /* with the wait for the slowest rank */
    double output;
} step_times;

/* What lasts for one run. */
typedef struct {
    double kernels[MOST_KERNELS + 1];
    double files;
    double load; /* the mean of what other jobs add to a step, from load_start to load_end */
    double load_start;
    double load_end;
} conditions;

static conditions draw_conditions(const model *program, const machine *host)
{
    conditions run = {.files = draw_factor(host->file_shift)};
    double shift = draw_factor(host->run_shift);
    for (int kernel = 0; kernel <= MOST_KERNELS; kernel++) {
        run.kernels[kernel] = shift * draw_factor(host->kernel_shift);
    }
    if (happens(host->load_chance)) {
        run.load = draw_between(0.1, 0.8);
        run.load_start = program->steps * draw_between(-0.5, 0.8);
        run.load_end = run.load_start + program->steps * draw_between(0.2, 1.5);
    }
    return run;
}

static double draw_rank_work(double *times, const model *program, const machine *host, const conditions *run,
                             int step)
{
    bool is_loaded = step >= run->load_start && step < run->load_end;
    double load = 1 + (is_loaded ? run->load * draw_exponential() : 0);
    double work = 0;
    for (int kernel = 0; kernel < program->kernel_count; kernel++) {
        double cost = program->kernels[kernel] + (kernel == 0 ? program->drift * step / program->steps : 0);
        times[kernel] = cost * run->kernels[kernel] * load * draw_factor(host->jitter);
        work += times[kernel];
    }
    times[NEW_KERNEL] = program->new_kernel * run->kernels[NEW_KERNEL] * load * draw_factor(host->jitter);
    if (happens(host->stall_chance / program->ranks)) {
        double stall = STEP_NS / 4 * exp(draw_exponential() / STALL_TAIL);
        times[(int)draw_between(0, program->kernel_count)] += stall;
        work += stall;
    }
    return work + times[NEW_KERNEL];
}

static void draw_step(step_times *times, const model *program, const machine *host, const conditions *run,
                      int step)
{
    double work[MOST_RANKS];
    double slowest = 0;
    for (int rank = 0; rank < program->ranks; rank++) {
        work[rank] = draw_rank_work(times->kernels[rank], program, host, run, step);
        slowest = fmax(slowest, work[rank]);
    }
    for (int rank = 0; rank < program->ranks; rank++) {
        times->exchange[rank] = slowest - work[rank] + EXCHANGE_NS;
    }
    if (step % program->output_period == 0) {
        times->output = program->write * run->files * draw_factor(host->file_jitter);
    }
}

static void spend(const char *name, double nanoseconds)
{
    ticktree_start(name);
    pass_ns(tt_round(nanoseconds));
    ticktree_stop(name);
}

static void record_step(const model *program, const step_times *times, int rank)
{
    ticktree_start("step");
    for (int first = 0; first < program->kernel_count; first += KERNELS_IN_A_PHASE) {
        const char *phase = phase_names[first / KERNELS_IN_A_PHASE];
        ticktree_start(phase);
        for (int kernel = first; kernel < tt_min(first + KERNELS_IN_A_PHASE, program->kernel_count);
             kernel++) {
            spend(kernel_names[kernel], times->kernels[rank][kernel]);
        }
        ticktree_stop(phase);
    }
    if (program->new_kernel > 0) {
        spend("new kernel", times->kernels[rank][NEW_KERNEL]);
    }
    spend("exchange", times->exchange[rank]);
    if (times->output > 0 || program->always_enters_output) {
        spend("output", times->output + 1000);
    }
    ticktree_stop("step");
    if (program->marks_steps) {
        ticktree_step();
    }
}

const tt_summary *record_run(tt_arena *arena, const model *program, const machine *host)
{
    tt_arena scratch = tt_arena_scratch(arena);
    conditions run = draw_conditions(program, host);
    double start_up = program->start_up * run.files * draw_factor(host->file_jitter);
    step_times *times = TT_NEW(&scratch, step_times, program->steps);
    for (int step = 1; step <= program->steps; step++) {
        draw_step(&times[step - 1], program, host, &run, step);
    }
    tt_merge *merge = TT_NEW(arena, tt_merge, 1);
    for (int rank = 0; rank < program->ranks; rank++) {
        ticktree_reset();
        ticktree_start("all");
        spend("start-up", start_up);
        for (int step = 0; step < program->steps; step++) {
            record_step(program, &times[step], rank);
        }
        ticktree_stop("all");
        tt_profile *profile = tt_capture(&scratch, 0);
        profile->run = (tt_run_identity){"id", "model", program->ranks};
        profile->rank = rank;
        tt_merge_add(arena, merge, profile);
    }
    tt_arena_free(&scratch);
    return tt_summarize(arena, merge, NULL);
}
