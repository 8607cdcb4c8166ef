/* One rank's results as plain data: what a rank file holds. Times are nanoseconds, names are valid UTF-8,
 * no text is null, and everything lives in one arena. */
#ifndef TT_PROFILE_PROFILE_H
#define TT_PROFILE_PROFILE_H

#include "profile/kinds.h"
#include "profile/metrics.h"
#include "profile/paths.h"
#include "profile/traffic.h"

/* Why the profile was taken. */
typedef enum tt_ending {
    TT_ENDING_EXIT,     /* the process ended normally */
    TT_ENDING_FINALIZE, /* ticktree_finalize or MPI_Finalize */
    TT_ENDING_SNAPSHOT, /* from here on, the run is incomplete */
    TT_ENDING_SIGNAL,
    TT_ENDING_ABORT /* MPI_Abort, or a fatal MPI error */
} tt_ending;

typedef struct tt_region {
    const char *name;
    int64_t parent; /* TT_NONE or an earlier region */
    int64_t kind;   /* a tt_kind */
} tt_region;

/* A probe's change over a row's stopped calls. Its name is a metric's key, or a counter's event. */
typedef struct tt_reading {
    const char *name;
    int64_t total;
} tt_reading;

/* One call path on one thread. */
typedef struct tt_row {
    int64_t region;
    int64_t starts;
    int64_t stops;
    int64_t calls;     /* finished: stopped, or closed where the parent stopped */
    int64_t recursive; /* of `calls`, those inside another call of the name; they are not timed */
    int64_t open;      /* 1 if the thread is inside the region */
    int64_t pending;   /* 1 if its last call was closed by the parent, and may yet be stopped */
    int64_t wall;      /* includes `unstopped` */
    int64_t unstopped; /* the time of the open or pending call */
    int64_t self;
    int64_t paused; /* of `wall`, as are the next two */
    int64_t mpi_startup;
    int64_t handed_over;
    int64_t barrier; /* of `self`, as are the next two: waiting for other threads or for tasks */
    int64_t lock;
    int64_t runtime;  /* OpenMP's own cost */
    int64_t team;     /* on a parallel construct's primary thread: `wall` times the team's size */
    int64_t shortest; /* of the timed calls, as are the next two */
    int64_t longest;
    int64_t deviation;
    int64_t ticks; /* `wall` in the clock's own unit */
    int64_t bytes; /* sent and received by a wrapped MPI call */
    TT_LIST(tt_reading) readings;
} tt_row;

/* Where a thread ran. A number that is not known is TT_NONE. */
typedef struct tt_place {
    int64_t cpu; /* the system's number for the processor that it was last seen on */
    int64_t core;
    int64_t numa_node;
    int64_t package;
    const char *binding; /* the processors that it may use, as "0-3,8"; or empty */
} tt_place;

/* A thread's single calls, as lists of one length, in no order. */
typedef struct tt_calls {
    tt_integers regions;
    tt_integers starts; /* from the trace's origin */
    tt_integers durations;
    int64_t open;         /* the last so many had not stopped */
    tt_integers meetings; /* the places of those that no rank leaves before the last has come */
    tt_integers keys;     /* of those; the same on each rank that took part */
} tt_calls;

typedef struct tt_traced_step {
    int64_t number;
    int64_t start;
    int64_t duration;
    int64_t left_out;   /* calls, on all threads */
    int64_t is_sampled; /* 1 if every rank keeps it, whether it was slow or not */
} tt_traced_step;

typedef struct tt_trace {
    int64_t origin;   /* since 1970, on the host's clock */
    int64_t left_out; /* calls, on all threads; all lie between the next two */
    int64_t whole_until;
    int64_t whole_from;
    int64_t step_thread;
    TT_LIST(tt_traced_step) steps;
} tt_trace;

typedef struct tt_thread_profile {
    int64_t number; /* 0 for the initial thread; an OpenMP worker's own number where that was free */
    tt_place place;
    TT_LIST(tt_row) rows; /* in order of first start; a worker has none for the regions that it sits under */
    tt_calls *calls;      /* with a trace; else null */
} tt_thread_profile;

/* Where the rank's busy threads ran, whether they called ticktree or not. All 0 if not known.
 * Cores have hwloc's logical numbers. */
typedef struct tt_placement {
    int64_t busy_threads;
    int64_t cpus;       /* processors that they may use between them */
    int64_t numa_nodes; /* that those span */
    int64_t host_cpus;
    int64_t host_cores;
    int64_t host_numa_nodes;
    int64_t host_packages;
    tt_integers cores;      /* that they may use between them */
    tt_integers full_cores; /* of those, the ones that the rank needs to itself: it has none to spare */
} tt_placement;

/* What the initial thread's time went to, as the kernel's scheduler saw it. */
typedef struct tt_scheduling {
    int64_t running;
    int64_t queued; /* ready to run, with no core free */
    int64_t asleep;
} tt_scheduling;

typedef enum tt_note_kind {
    TT_NOTE_STRAY_STOP,          /* subject: the name */
    TT_NOTE_NEVER_STOPPED,       /* subject: the name; detail: the region whose stop closed it, if any */
    TT_NOTE_OVERLAP,             /* subject: the name; detail: the region that it outlasted */
    TT_NOTE_BAD_CALL,            /* subject: what was wrong */
    TT_NOTE_LIMIT,               /* subject: which */
    TT_NOTE_COUNTER_UNAVAILABLE, /* subject: the event; detail: the reason and the remedy */
    TT_NOTE_FUNCTION_DROPPED,    /* subject: the function */
    TT_NOTE_SHARED_CORE,    /* subject: how many threads share what; detail: the remedy; count: time lost */
    TT_NOTE_NO_STEP_REGION, /* subject: the value of TICKTREE_STEP */
    TT_NOTE_OPEN_AT_EXIT,   /* made by the merge; subject: the innermost open path */
    TT_NOTE_CUT_SHORT,      /* made by the merge; subject: where the rank was */
    TT_NOTE_ENDING,         /* made by the merge; subject: what cut the run short */
    TT_NOTE_KIND_COUNT
} tt_note_kind;

/* Something that happened on the rank and may become a finding. */
typedef struct tt_note {
    int64_t kind; /* a tt_note_kind */
    const char *subject;
    const char *detail;
    int64_t region; /* or TT_NONE */
    int64_t count;
} tt_note;

enum {
    TT_BARRIER_COST_NS = 5000 /* so much of each wait at a barrier counts as the OpenMP runtime's own */
};

enum {
    TT_SAMPLED_CALLS = 1024, /* of collectives, and as many of exchanges */
    TT_SAMPLED_STEPS = 128,
    TT_SLOWEST_STEPS = 8,
    TT_TIMELINE_BUCKETS = 256,
    TT_FIRST_MEASURED_STEP = 2 /* step 1 has no known start, and holds the warm-up */
};

/* One blocking MPI call. Every rank keeps those with the lowest keys, so all keep the same ones. */
typedef struct tt_call_sample {
    int64_t key; /* the same on each rank that took part in the call */
    int64_t region;
    int64_t duration;
    int64_t bytes;
    int64_t members; /* of a collective call's communicator; else 0 */
} tt_call_sample;

/* A region's time per step, on the thread that counts steps. */
typedef struct tt_series {
    int64_t region;
    int64_t mean;
    int64_t deviation;
    tt_integers times; /* in each kept step; empty for a region too small to matter */
} tt_series;

typedef struct tt_steps {
    int64_t count;
    int64_t mean; /* all that follows is from TT_FIRST_MEASURED_STEP on */
    int64_t deviation;
    int64_t sampled;       /* the first so many kept steps are a fair sample; the rest are the slowest */
    tt_integers numbers;   /* of the kept steps, from 1 */
    tt_integers durations; /* of the kept steps */
    int64_t bucket_width;  /* steps in a bucket of the timeline: a power of two */
    tt_integers bucket_totals;
    tt_integers bucket_longest;
    TT_LIST(tt_series) series;
    int64_t loop_steps; /* those that were not paused throughout */
    int64_t loop_time;  /* theirs, without pauses */
} tt_steps;

#define TT_NO_SYMBOL "(no symbol)" /* in place of a function's name */

/* The samples of the program counter that fell on one line, in one region's self time. */
typedef struct tt_hot_line {
    int64_t region; /* or TT_NONE */
    const char *function;
    const char *inlined_in; /* or empty */
    const char *object;
    const char *file; /* empty, and `line` 0, without debugging data and for a function's smallest lines */
    int64_t line;
    int64_t time; /* CPU time, summed over the threads */
    int64_t samples;
} tt_hot_line;
typedef TT_LIST(tt_hot_line) tt_hot_lines;

typedef struct tt_sampled_code {
    uintptr_t address;
    int64_t region;
    int64_t time;
    int64_t samples;
} tt_sampled_code;

typedef struct tt_sampling {
    tt_hot_lines lines;
    TT_LIST(tt_sampled_code)
    unnamed; /* as captured, and in no file; tt_name_hot_lines makes the lines of it */
} tt_sampling;

/* A part of a run's description: one of the keys below, or a label of the user's. */
typedef struct tt_fact {
    const char *key;
    const char *value;
} tt_fact;
typedef TT_LIST(tt_fact) tt_facts; /* no key comes twice */

#define TT_FACT_COMMAND "command"
#define TT_FACT_JOB "job"
#define TT_FACT_MPI "mpi"
#define TT_FACT_BINDING "binding"
#define TT_FACT_THREADS "OMP_NUM_THREADS"

#define TT_OTHER_FILES "other files" /* in place of a name, which starts with a slash */

/* The calls on one file, summed over the threads; in a summary, over the ranks too. */
typedef struct tt_file_use {
    const char *name;
    int64_t calls;
    int64_t bytes_read;
    int64_t bytes_written;
    int64_t time;
    int64_t ranks; /* in a summary, and not of the other files; else 0 */
} tt_file_use;
typedef TT_LIST(tt_file_use) tt_files;

typedef struct tt_run_identity {
    const char *id; /* files of different runs are never merged */
    const char *program;
    int64_t ranks;
} tt_run_identity;

enum {
    TT_RUN_OF_FIRST_COMPONENT = 2 /* a component's id ends in this plus the world rank of its rank 0 */
};

/* A rank's place in MPI_COMM_WORLD, of which its run may be one component. */
typedef struct tt_job_member {
    const char *id;
    int64_t ranks;
    int64_t rank;
    const char *component;        /* the name that it was given, or empty */
    int64_t program_bytes;        /* tells executables of one name apart */
    int64_t has_communicator;     /* 1 if the program gave one */
    int64_t has_several_programs; /* 1 if the launcher says so of the job */
} tt_job_member;

typedef struct tt_profile {
    tt_run_identity run;
    tt_job_member *job; /* null for a lone process, and in files of release 0.1 */
    int64_t rank;
    const char *host;
    int64_t started_at; /* since 1970, as is the next; 0 if not known */
    int64_t written_at;
    int64_t ending;  /* a tt_ending */
    int64_t signal;  /* its number, with TT_ENDING_SIGNAL */
    int64_t elapsed; /* since the first call, or the last reset */
    int64_t paused;  /* of `elapsed`, as is the next */
    int64_t mpi_startup;
    const char *clock;
    int64_t ticks_per_second;
    int64_t pair_cost_ps;        /* of one start and stop, measured, in picoseconds */
    int64_t probed_pair_cost_ps; /* the same with the probes that were in use; else 0 */
    int64_t peak_resident_bytes;
    int64_t mpi_wrapped;        /* 1 if ticktree-pmpi was at work */
    int64_t io_wrapped;         /* the same for ticktree-io */
    int64_t openmp_threads;     /* that OMP_NUM_THREADS gave a program with OpenMP; else 0 */
    int64_t counters_estimated; /* 1 if the counters were multiplexed */
    int64_t team_width;         /* with ticktree-openmp: the most threads in teams at one time */
    int64_t step_length;        /* a step's model time in microseconds; or 0 */
    tt_facts description;
    tt_placement placement;
    tt_scheduling *scheduling; /* or null */
    TT_LIST(tt_region) regions;
    TT_LIST(tt_thread_profile) threads; /* by number */
    TT_LIST(tt_note) notes;
    TT_LIST(tt_call_sample) call_samples;
    tt_steps *steps;               /* or null */
    const char *component_regions; /* TICKTREE_COMPONENTS; may be null */
    tt_sampling *sampling;         /* or null */
    tt_traffic *traffic;           /* or null */
    tt_files files;
    tt_trace *trace; /* or null */
} tt_profile;

/* The calls below are async-signal-safe. */

/* The same on the ranks of one component, for a profile with a `job`. */
uint64_t tt_component_key(const tt_profile *profile);

/* Returns null if the row has no such reading. */
TT_SHARED const tt_reading *tt_row_reading(const tt_row *row, const char *name);

/* Returns null if there is no such key. */
tt_fact *tt_find_fact(const tt_facts *facts, const char *key);

/* Adds `from` to `into`, as for two paths or two threads of one name. A zeroed row is an empty one. */
TT_SHARED void tt_row_add(tt_arena *arena, tt_row *into, const tt_row *from);

void tt_file_use_add(tt_file_use *into, const tt_file_use *from);

/* What the row's own starts and stops cost. */
TT_SHARED int64_t tt_row_overhead(const tt_profile *profile, const tt_row *row);

typedef TT_LIST(tt_row) tt_rows;

/* A thread's rows added up by name, in order of first start. `region` is the name's first path. Time is
 * not counted twice where a name lies under itself. */
TT_SHARED tt_rows tt_rows_by_name(tt_arena *arena, const tt_profile *profile,
                                  const tt_thread_profile *thread);

/* The name, or its start and "..." if it would swamp a sentence. */
const char *tt_short_name(tt_arena *arena, const char *name);

/* The same with single blanks, for a sentence about a name that was padded to line up in a table. */
const char *tt_spoken_name(tt_arena *arena, const char *name);

/* "run > step > halo"; a long path keeps only its end. `regions` are structs, `stride` bytes apart, that
 * start with a name and a parent as tt_region does. */
const char *tt_join_path(tt_arena *arena, const void *regions, size_t stride, int64_t region);
const char *tt_profile_path(tt_arena *arena, const tt_profile *profile, int64_t region);

/* The thread's innermost open region and the time of that call; or TT_NONE. */
int64_t tt_innermost_open(const tt_thread_profile *thread, int64_t *open_for);

/* Of a rank's `elapsed` time, with `in_mpi` of it in wrapped calls: how long its work was held up for want of
 * a core. */
int64_t tt_starved_time(const tt_profile *profile, int64_t elapsed, int64_t in_mpi);

/* What cut the run short, for an ending from TT_ENDING_SNAPSHOT on: "SIGTERM", "a snapshot". */
#define TT_SNAPSHOT_TEXT "a snapshot"
const char *tt_ending_text(tt_arena *arena, const tt_profile *profile);

/* The order in which steps are sampled, lowest first. Multiples of the golden ratio spread evenly over the
 * run and over every period, so work done on each fourth step gets its true share. */
uint64_t tt_step_key(int64_t step);

#endif
