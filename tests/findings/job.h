/* A simulated parallel job with exact times. It goes through the real recording, merge and analysis.
 *
 * A step function describes what all ranks do, with the calls below. It is run once for each rank, in a
 * process of its own that records only that rank's part, so it must do the same every time. */
#ifndef TT_TESTS_JOB_H
#define TT_TESTS_JOB_H

#include "profile/summary.h"

#define US INT64_C(1000)
#define MS INT64_C(1000000)

enum {
    MOST_RANKS = 160,
    MOST_THREADS = 4,
    MOST_COMPONENTS = 4,
    ALL_RANKS = -1,
    NO_RANK = -2
};

typedef struct job {
    void (*step)(int number); /* from 1 */
    int ranks;
    int steps;
    bool without_wrappers;
    bool with_io;
    bool without_steps;      /* ticktree_step is not called */
    const char *step_region; /* TICKTREE_STEP */
    int threads;             /* above 1, all of them enter every region, and the first makes the MPI calls */
    bool with_openmp;        /* or, under ticktree-openmp, the others are only in teams: see run_team */
    int ranks_per_host;      /* 0 for a single host */
    int64_t (*time_queued)(int rank, int64_t elapsed); /* for a core; null if that is not measured */
    /* The ranks of each component that has a communicator, from rank 0 on. They are named a, b, c and d. */
    int split[MOST_COMPONENTS];
    const char *component_regions; /* TICKTREE_COMPONENTS */
} job;

/* The result lasts until the next call. */
const tt_summary *simulate(job description);

/* The elapsed time of the longest rank, with nothing recorded. */
int64_t time_of(job description);

/* Of the last job: the mean time for which a rank really waited, and the bytes of its packed merge. */
int64_t true_waiting(void);
size_t merge_size(void);

int job_ranks(void);

/* Of a job that is `split`. */
int first_rank_of(int component);
int ranks_of(int component);

/* These take a rank or ALL_RANKS. */
void enter(int rank, const char *name);
void leave(int rank, const char *name);
void spend(int rank, int64_t time);
void work(int rank, const char *name, int64_t time);

/* For a job `with_io`. The bytes and the time are those of each call. */
void write_file(int rank, int64_t calls, int64_t bytes, int64_t time);

/* For a job with `threads`: time passes for one thread alone; and the others wait for the slowest. */
void spend_on_thread(int rank, int thread, int64_t time);
void join_threads(int rank);

/* For a job `with_openmp`: a parallel construct. Once it has started, each thread works, and then takes its
 * turn in a critical section. */
typedef struct team_times {
    int64_t start;
    int64_t work[MOST_THREADS];
    int64_t critical;
} team_times;

void run_team(int rank, team_times times);

/* On all ranks, beside the first thread, whose time does not pass for it. */
void work_on_second_thread(const char *name, int64_t time);
void listen_on_second_thread(int64_t time); /* in MPI_Recv */

/* With ticktree_add; no time passes. */
void hand_over(int rank, const char *name, int64_t time);

/* With recording disabled. */
void pause_for(int rank, int64_t time);

/* All ranks work for `time`, and one of them for `extra` more. */
void uneven_work(const char *name, int64_t time, int slow_rank, int64_t extra);

/* Each takes `transfer` once the partners are there. */
void allreduce(int64_t transfer);
void allreduce_among(int first_rank, int count, int64_t bytes, int64_t transfer);
void exchange_in_ring(int64_t transfer);
void exchange_among(int count, bool is_ring, int64_t bytes, int64_t transfer); /* the first ranks, in a row */
void reduce_and_broadcast(int count, int64_t transfer);                        /* through rank 0 */
void send_and_receive(int sender, int receiver, int64_t transfer);

/* allreduce in a region. */
void reduce_in(const char *name, int64_t transfer);

/* The test fails if there is no such region: "step > halo". */
const tt_summary_region *region_at(const tt_summary *summary, const char *path);

/* The test fails unless the findings are exactly these, as "kind: path" with "; " between. */
void assert_findings(const tt_summary *summary, const char *expected);
void assert_says(const tt_summary *summary, const char *words);

#define assert_near(value, expected, percent)                                                                \
    assert_in_range(value, (expected) - (expected) * (percent) / 100,                                        \
                    (expected) + (expected) * (percent) / 100)

#endif
