/* A whole run's results as plain data: what summary.json holds, and all that a report needs.
 * Times are nanoseconds, no text is null, and everything lives in one arena. Its size does not grow with
 * the number of ranks, but for the list of missing ones. */
#ifndef TT_PROFILE_SUMMARY_H
#define TT_PROFILE_SUMMARY_H

#include "profile/finding_kinds.h"
#include "profile/profile.h"

/* One quantity over the ranks that have it. Ties go to the lowest rank. */
typedef struct tt_stat {
    int64_t min;
    int64_t min_rank;
    int64_t max;
    int64_t max_rank;
    int64_t mean;
    int64_t stddev; /* of the population */
} tt_stat;

typedef struct tt_counter_stat {
    const char *name;
    int64_t total;
    int64_t ranks;     /* that could count it */
    tt_stat per_rank;  /* each summed over its threads */
    int64_t estimated; /* 1 if any rank multiplexed it */
} tt_counter_stat;

/* The POP metrics, from 0 to 1. One that could not be measured is negative. */
typedef struct tt_efficiency {
    double load_balance;
    double communication;
    double parallel;
    double thread_balance;
    double openmp;
} tt_efficiency;

/* Each account's share of all ranks' counted time. They add up to 1; one that was not measured is negative.
 */
typedef struct tt_ledger {
    double share[TT_ACCOUNT_COUNT];
} tt_ledger;

/* A rank, and its share of the time lost in the sampled calls or steps, by being the last or slowest. */
typedef struct tt_culprit {
    int64_t rank;
    double share;
} tt_culprit;
typedef TT_LIST(tt_culprit) tt_culprits; /* at most three, the largest share first */

/* How uneven a region's work is within each step, estimated from the sampled steps. */
typedef struct tt_step_imbalance {
    int64_t lost; /* the slowest rank's work less the mean, summed over all steps */
    tt_culprits slowest;
} tt_step_imbalance;

enum {
    TT_ENOUGH_SAMPLES = 25 /* with these, a time is typically right to a fifth */
};

typedef struct tt_source_line {
    const char *file;
    int64_t line;
    int64_t time;
} tt_source_line;

/* A function in a region's self time. Times are CPU time, summed over a rank's threads. */
typedef struct tt_hot_spot {
    const char *function;
    const char *inlined_in; /* or empty */
    const char *object;
    const char *file; /* of its hottest line; empty, and `line` 0, without debugging data */
    int64_t line;
    int64_t time; /* the mean over the ranks that entered the region, as are the lines' */
    int64_t max;
    int64_t max_rank;
    int64_t samples;               /* of all ranks */
    TT_LIST(tt_source_line) lines; /* the hottest first */
} tt_hot_spot;
typedef TT_LIST(tt_hot_spot) tt_hot_spots; /* the most time first */

typedef struct tt_summary_region {
    const char *name;
    int64_t parent;     /* TT_NONE or an earlier region; the list is in depth-first order */
    int64_t calls;      /* finished, over all ranks and threads */
    int64_t ranks;      /* that entered */
    int64_t open;       /* threads still inside */
    int64_t threads;    /* the most that entered on one rank */
    int64_t min_thread; /* the slowest thread of TT_WALL's min_rank */
    int64_t max_thread;
    int64_t shortest_call;
    int64_t longest_call;
    int64_t kind;                    /* a tt_kind */
    int64_t bytes;                   /* of a wrapped call, over all ranks */
    tt_stat *stats[TT_METRIC_COUNT]; /* null if not measured; never TT_WALL or TT_SELF */
    TT_LIST(tt_counter_stat) counters;
    tt_efficiency *efficiency;         /* null for a small region */
    tt_ledger *ledger;                 /* of the whole run, with the wrappers; else null */
    tt_step_imbalance *step_imbalance; /* null without steps, and for a small region */
    tt_culprits last_ranks;            /* of a blocking MPI call: who came last */
    tt_integers by_bin;     /* the mean of TT_WALL in each bin of ranks; empty for a small region */
    tt_hot_spots hot_spots; /* of its self time; but the whole run's are of all its time */
} tt_summary_region;

enum {
    TT_MAX_BINS = 64,
    TT_MAX_HOSTS = 1024
};

/* Consecutive ranks: one each up to TT_MAX_BINS ranks. Times are means over the ranks that were merged. */
typedef struct tt_bin {
    int64_t first_rank;
    int64_t last_rank;
    int64_t ranks;       /* merged; 0 if all are missing */
    const char *host;    /* of the lowest of them */
    int64_t mixed_hosts; /* 1 if the others are not all there too */
    int64_t work;
    int64_t wait;
    int64_t transfer;       /* all time in MPI that is not waiting */
    int64_t io;             /* the part of `transfer` in file calls */
    int64_t io_outside_mpi; /* the part of `work` in them */
} tt_bin;

typedef struct tt_host {
    const char *name;
    int64_t ranks;
    const char *rank_list; /* "0-3,8" */
    int64_t first_rank;
    int64_t busy_threads; /* from here to `packages`, 0 if not known */
    int64_t cpus_used;    /* at most; the sum over ranks, cut at `cpus` */
    int64_t cores_used;
    int64_t contested_cores; /* that two ranks each need to themselves */
    int64_t spanning_ranks;  /* whose threads may run on several NUMA nodes */
    int64_t cpus;
    int64_t cores;
    int64_t numa_nodes;
    int64_t packages;
    tt_stat work; /* its ranks' time outside MPI */
} tt_host;

typedef struct tt_slow_step {
    int64_t step;
    int64_t duration;
    int64_t region; /* that grew most in it, or TT_NONE for time outside all regions */
    int64_t rank;
    int64_t excess; /* of that region's self time over its usual */
} tt_slow_step;

/* Work that a region does in every so many steps, such as output. */
typedef struct tt_periodic_work {
    int64_t region; /* or TT_NONE */
    int64_t period;
    int64_t first_step;
    int64_t count; /* of such steps */
    int64_t extra; /* time in each, on the slowest rank */
} tt_periodic_work;

/* From TT_FIRST_MEASURED_STEP on. A step lasts as long as on its slowest rank. */
typedef struct tt_step_summary {
    int64_t count;
    int64_t mean;
    int64_t deviation;
    int64_t median;   /* of the sample, as are the next three */
    int64_t low;      /* the 10th percentile */
    int64_t high;     /* the 90th */
    int64_t drift;    /* the change in a step's time from the first third of the run to the last */
    int64_t ordinary; /* the median of the sampled steps that have no periodic work */
    TT_LIST(tt_periodic_work) periodic; /* the most time first */
    TT_LIST(tt_slow_step) slowest;      /* but for what periodic work explains */
    int64_t bucket_width;
    tt_integers bucket_means; /* the timeline: per step and rank */
    tt_integers bucket_longest;
    tt_integers sample_numbers;    /* rising */
    tt_integers sample_imbalances; /* the slowest rank's work less the mean, in each of those steps */
} tt_step_summary;

typedef struct tt_throughput {
    double sypd;         /* simulated years per day */
    double chsy;         /* core hours per simulated year */
    int64_t step_length; /* a step's model time, in microseconds */
    int64_t step_time;   /* the mean step, without pauses */
    int64_t cores;
} tt_throughput;

typedef struct tt_finding {
    const char *kind;
    int64_t region; /* or TT_NONE */
    int64_t stake;  /* the time at stake, by which findings are ranked */
    const char *text;
    const char *cause; /* which, of a kind that has several; else empty */
    tt_integers ranks; /* that it is laid to, or some of them; rising */
} tt_finding;

/* A run's place in MPI_COMM_WORLD: see tt_job_member. */
typedef struct tt_job_place {
    const char *id;
    int64_t ranks;
    int64_t first_rank;
    const char *rank_list;
    const char *component;
    int64_t has_communicator;
    int64_t has_several_programs;
    int64_t is_mixed; /* 1 if the run's own ranks are of several components */
} tt_job_place;

typedef enum tt_role {
    TT_ROLE_WORKS,
    TT_ROLE_SERVES, /* it idles by design */
    TT_ROLE_NOT_MEASURED
} tt_role;

/* In place of a component's name. */
#define TT_NOT_MEASURED "(not measured here)"
#define TT_THE_OTHERS "(the others)"

typedef struct tt_component {
    const char *name;
    const char *folder; /* of its own results, from the job's; empty for a region of one executable */
    int64_t region;     /* or TT_NONE */
    int64_t ranks;
    const char *rank_list;
    int64_t threads;
    int64_t steps; /* 0 if it counts none */
    int64_t role;  /* a tt_role */
    tt_stat *work; /* null if not measured, as is the next */
    tt_stat *wait;
    int64_t busy;          /* in its own code and messages, and waiting for its own ranks */
    int64_t idle;          /* waiting for other components, or for the job's end */
    double efficiency;     /* its mean work, as a share of the job's time */
    const char *waits_for; /* or empty */
    int64_t group;         /* in the coupling's; TT_NONE if its ranks cannot be moved */
    int64_t suggested_ranks;
} tt_component;

/* Components that share ranks run one after another, and form a group. So does one that has its own. */
typedef struct tt_rank_group {
    int64_t ranks;
    int64_t busy;
    int64_t idle; /* waiting for other groups, as far as that was seen */
} tt_rank_group;
typedef TT_LIST(tt_rank_group) tt_rank_groups;

/* Components that are alike. */
typedef struct tt_ensemble {
    int64_t members;
    tt_stat busy; /* its "ranks" are places in the list of components */
} tt_ensemble;

typedef struct tt_coupling {
    double cost;        /* negative if not measured, as is `in_turn` */
    int64_t predicted;  /* the elapsed time with the suggested ranks; 0 if there is no advice */
    double in_turn;     /* the share of the quicker components' time that does not overlap the slowest's */
    const char *advice; /* a sentence, with its assumption; or empty */
    tt_rank_groups groups;
    tt_ensemble *ensemble; /* or null */
} tt_coupling;

typedef struct tt_summary_run {
    const char *id;
    const char *program;
    int64_t ranks;
    tt_job_place *job; /* or null */
    tt_integers missing_ranks;
    int64_t threads;              /* the most on one rank */
    int64_t openmp_threads;       /* the most that OMP_NUM_THREADS gave one; or 0 */
    int64_t starved;              /* the longest that a rank had work to do and no core; 0 if not known */
    int64_t started_at;           /* as the next; 0 if not known */
    int64_t written_at;           /* the latest of the ranks', since 1970 */
    tt_stat *peak_resident_bytes; /* or null */
    int64_t slowest_rank;         /* with the most time outside MPI */
    const char *slowest_host;
    int64_t fastest_rank;
    int64_t few_rank_files;   /* 1 if only some ranks, or none, were asked to write files */
    int64_t uneven_snapshots; /* 1 if the ranks were cut off at such different times that they cannot be
                                 compared */
    int64_t host_count;       /* an estimate above TT_MAX_HOSTS */
    int64_t samples;          /* of the program counter */
    int64_t traced_ranks;     /* whose rank files have a trace */
} tt_summary_run;

typedef struct tt_summary {
    tt_summary_run run;
    tt_summary_region whole;      /* the run as a region above all others: TT_WALL is the elapsed time */
    TT_LIST(tt_finding) findings; /* the most at stake first */
    tt_files files;               /* the slowest first */
    TT_LIST(tt_summary_region) regions;
    TT_LIST(tt_bin) bins;
    TT_LIST(tt_host) hosts;         /* by first rank; a fair sample of them above TT_MAX_HOSTS */
    tt_step_summary *steps;         /* or null */
    tt_throughput *throughput;      /* or null */
    tt_facts description;           /* the lowest rank's */
    tt_hot_spots untimed_hot_spots; /* of the time outside all regions */
    TT_LIST(tt_component) components;
    tt_coupling *coupling; /* null without components */
    tt_traffic *traffic;   /* or null */
} tt_summary;

/* The elapsed time of the longest rank, which shares are of. */
int64_t tt_summary_elapsed(const tt_summary *summary);

/* The region, or `whole` for TT_NONE. */
const tt_summary_region *tt_summary_at(const tt_summary *summary, int64_t region);

/* A region's time outside MPI: TT_WORK where that was measured, else TT_WALL. */
const tt_stat *tt_work_of(const tt_summary_region *region);

/* The time that a region's efficiencies are of: TT_COUNTED where that differs, else TT_WALL. */
const tt_stat *tt_counted_of(const tt_summary_region *region);

/* The mean rank's counted time by account: the one formula behind the ledger and every table. */
typedef struct tt_accounts {
    int64_t time[TT_ACCOUNT_COUNT]; /* TT_NONE if not measured */
    int64_t idle_at_end;            /* of the waiting */
} tt_accounts;
tt_accounts tt_accounts_of(const tt_summary_region *region);

/* Whether any wrappers divided its time. */
bool tt_has_accounts(const tt_summary_region *region);

/* The same for the run, in which a rank that ends early waits for the last. */
tt_accounts tt_run_accounts(const tt_summary *summary);

/* "run > step > halo"; a long path keeps only its end. */
const char *tt_summary_path(tt_arena *arena, const tt_summary *summary, int64_t region);

/* Whether it has that kind's key and cause. */
bool tt_finding_is(const tt_finding *finding, tt_finding_kind kind);

/* The first finding with that kind's key, or null. */
const tt_finding *tt_finding_of_kind(const tt_summary *summary, tt_finding_kind kind);

/* The bin that a rank of a run belongs to. */
TT_SHARED int64_t tt_bin_of(int64_t rank, int64_t ranks);

/* The other way; one past the last bin gives `ranks`. */
int64_t tt_first_rank_of_bin(int64_t bin, int64_t ranks);

/* "0-3,8" from rising numbers. After some ranges it ends with "and 12 more", counting up to `total`. */
const char *tt_number_list(tt_arena *arena, const int64_t *numbers, int64_t count, int64_t total);

bool tt_has_estimated_counts(const tt_summary_region *region);

/* Whether the run has only some of its job's ranks. */
bool tt_is_one_component(const tt_summary *summary);

/* As opposed to regions, which a component may have as components of its own. */
bool tt_lists_runs_as_components(const tt_summary *summary);

/* Whether it was put together from its components' own summaries, which are in their folders. */
bool tt_is_joined_job(const tt_summary *summary);

/* The CPU time that a region's `hot_spots` are of; 0 without samples. */
int64_t tt_sampled_time(const tt_summary_region *region);

/* The same, and the hot spots, of self time alone. TT_NONE is the time outside all regions. */
int64_t tt_own_sampled_time(const tt_summary *summary, int64_t region);
const tt_hot_spots *tt_own_hot_spots(const tt_summary *summary, int64_t region);

/* "flux, inlined in step"; and "ocean.f90:120", or the object without debugging data. */
const char *tt_hot_spot_name(tt_arena *arena, const tt_hot_spot *spot);
const char *tt_hot_spot_place(tt_arena *arena, const tt_hot_spot *spot);

/* Both, for a sentence. */
const char *tt_hot_spot_phrase(tt_arena *arena, const tt_hot_spot *spot);

#endif
