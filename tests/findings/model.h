/* A made-up model, drawn from a seed: its ranks, threads, regions, meetings and noise, and the causes of lost
 * time that are planted in it. It runs as a job. */
#ifndef TT_TESTS_MODEL_H
#define TT_TESTS_MODEL_H

#include "findings/job.h"

enum {
    MOST_ACTIONS = 128,
    MOST_CAUSES = 2,
    NAME_SIZE = 16
};

typedef enum {
    ENTER,
    LEAVE,
    WORK,
    MEET
} action_kind;

typedef enum {
    BY_ALLREDUCE,
    BY_RING,
    BY_ROW, /* a ring without its last link */
    BY_RING_THEN_ALL,
    BY_PAIRS_THEN_ALL,
    BY_REDUCE_AND_BROADCAST,
    WAYS_TO_MEET
} way_to_meet;

/* A step is a list of these. */
typedef struct action {
    action_kind kind;
    char region[NAME_SIZE]; /* that it lies in, enters or leaves; empty outside all regions */
    int64_t time;           /* of work, or of transfer */
    int calls; /* above 0, the work or meeting has the region to itself, and enters it so often */
    way_to_meet way;
    bool is_output;     /* it takes no time unless a cause gives it some */
    bool skips_if_idle; /* a rank with nothing to do does not enter the region */
} action;

/* Who is doing what, and when. */
typedef struct moment {
    const action *action;
    int step;
    int rank;
    int thread;
} moment;

typedef struct model model;

typedef struct cause {
    const struct cause_type *type;
    bool is_active;
    const action *action; /* that it slows, or null */
    int64_t extra;        /* time, each time that it strikes */
    double factor;
    int step;
    int period;
    bool ranks[MOST_RANKS]; /* that it strikes, if they are always the same */
    int rank_count;
} cause;

typedef struct noise {
    double jitter;      /* of each call, as a share of it */
    double rank_spread; /* of the ranks' speeds */
    double wander;      /* of the machine's speed over the run */
    double stalled;     /* the share of a rank's time that goes to interruptions */
    double stall_tail;  /* the exponent of their Pareto distribution */
    int64_t least_stall;
} noise;

struct model {
    uint64_t seed;
    uint64_t draws;
    job job;
    int workers; /* the other ranks are servers, which only receive */
    action actions[MOST_ACTIONS];
    int action_count;
    int first_action; /* a step need not end where the ranks meet */
    int64_t step_time;
    noise noise;
    bool is_noisy;
    cause causes[MOST_CAUSES];
    int cause_count;
};

/* What a finding must have to name a cause. */
typedef enum {
    IN_ITS_REGION,
    IN_NO_REGION,
    ANYWHERE
} expected_region;

typedef struct cause_type {
    const char *name;
    tt_finding_kind finding;
    expected_region region;
    /* Fills in the cause, which is to add about `extra` to a step. False if the model has no room for it. */
    bool (*plant)(model *, cause *, int64_t extra);
    /* The time that it adds to work or a transfer which takes `time` without it. May be null. */
    int64_t (*delay)(const model *, const cause *, moment, int64_t time);
    /* Whether what the job records can tell this cause from all others. Null if it always can. */
    bool (*can_be_told)(const model *, const cause *);
    bool ranks_take_turns; /* in the cause's action */
    /* What it does to each team of its action, in a job with ticktree-openmp. May be null. */
    void (*hinder_team)(const model *, const cause *, int rank, team_times *);
    bool waits_for_a_core; /* its ranks do, for `factor` times as long as they run */
} cause_type;

extern const cause_type cause_types[];
extern const int cause_type_count;

/* The result lasts until the next call. */
model *draw_model(uint64_t seed);

/* The most that a cause could cost: the run's time with it and the noise, less the time with neither. */
int64_t cost_of(model *drawn, cause *planted);

/* For the causes. Each draw moves on to the next number. */
double draw(model *drawn, double low, double high);
int draw_below(model *drawn, int limit);

/* From 0 to 1, and the same whenever it is asked for. */
double chance_at(const model *drawn, uint64_t first, uint64_t second);

#endif
