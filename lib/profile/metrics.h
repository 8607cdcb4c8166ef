/* What is known of a region on a rank. This table drives the probes' slots, the merge, summary.json, the CSV,
 * the text tables and the page. Ranks always combine into a tt_stat, over those that have the metric. */
#ifndef TT_PROFILE_METRICS_H
#define TT_PROFILE_METRICS_H

#include "base/units.h"

typedef enum tt_unit {
    TT_UNIT_NS,
    TT_UNIT_BYTES /* a change, which may be negative */
} tt_unit;

typedef enum tt_metric_source {
    TT_SOURCE_MERGE,  /* the merge works it out from the rows, with tt_set_metric */
    TT_SOURCE_RARE,   /* the same, and it is left out where it is 0 */
    TT_SOURCE_THREAD, /* a probe reads it on each thread, and threads are added up */
    TT_SOURCE_PROCESS /* a probe reads it for the process, so only the slowest thread's counts */
} tt_metric_source;

/* The text reports have a table for each group but the first. */
typedef enum tt_metric_group {
    TT_GROUP_NONE,
    TT_GROUP_OPENMP,
    TT_GROUP_APART,
    TT_GROUP_CPU,
    TT_GROUP_MEMORY,
    TT_GROUP_COUNT
} tt_metric_group;

/* X(name, key in the files, CSV column, unit, source, group, heading, meaning)
 * CSV columns come in this order, so new lines go last. */
// clang-format off
#define TT_EACH_METRIC(X) \
    X(WALL, "wall_ns", "wall", NS, MERGE, NONE, "time", "Of the rank's slowest thread") \
    X(SELF, "self_ns", "self", NS, MERGE, NONE, "self", "Time outside the regions under it") \
    X(MPI, "mpi_ns", "mpi", NS, MERGE, NONE, "in MPI", "In wrapped calls, those of the regions under it included") \
    X(WORK, "work_ns", "work", NS, MERGE, NONE, "work", "Counted time outside MPI") \
    X(WAIT, "wait_ns", "wait", NS, MERGE, NONE, "waiting", "In MPI, for other ranks: an estimate") \
    X(THREAD_MEAN, "thread_mean_ns", "thread", NS, MERGE, NONE, "mean thread", "Over the threads that entered") \
    X(CALL_DEVIATION, "call_stddev_ns", "call_stddev", NS, MERGE, NONE, "call stddev", "Of single calls") \
    X(OVERHEAD, "overhead_ns", "overhead", NS, MERGE, NONE, "overhead", "Of the region's own starts and stops") \
    X(STEP_MEAN, "step_ns", "step", NS, MERGE, NONE, "per step", "Time per step, from step 2 on") \
    X(STEP_DEVIATION, "step_stddev_ns", "step_stddev", NS, MERGE, NONE, "step stddev", "Of single steps") \
    X(USER, "user_ns", "user", NS, THREAD, CPU, "user", "CPU time in the program, summed over the threads") \
    X(SYSTEM, "system_ns", "system", NS, THREAD, CPU, "system", "CPU time in the kernel, summed over the threads") \
    X(RESIDENT, "resident_bytes", "resident", BYTES, PROCESS, MEMORY, "resident", "Change in the resident size") \
    X(VIRTUAL, "virtual_bytes", "virtual", BYTES, PROCESS, MEMORY, "virtual", "Change in the virtual size") \
    X(HIGH_WATER, "high_water_bytes", "high_water", BYTES, PROCESS, MEMORY, "high-water", "Rise of the peak size") \
    X(COUNTED, "counted_ns", "counted", NS, MERGE, NONE, "counted", "The time that efficiencies are of") \
    X(IO, "io_ns", "io", NS, MERGE, NONE, "file I/O", "In calls on files; in MPI's, less their waiting") \
    X(PAUSED, "paused_ns", "paused", NS, RARE, APART, "paused", "While recording was paused") \
    X(MPI_STARTUP, "mpi_startup_ns", "mpi_startup", NS, RARE, APART, "MPI start-up", "In MPI_Init and MPI_Finalize") \
    X(HANDED_OVER, "handed_over_ns", "handed_over", NS, RARE, APART, "handed over", "Measured elsewhere") \
    X(SERVICE, "service_ns", "service", NS, RARE, APART, "service threads", "In MPI, beside the threads that work") \
    X(OPENMP, "openmp_ns", "openmp", NS, MERGE, NONE, "lost in OpenMP", "By the mean thread: the next four") \
    X(OPENMP_SERIAL, "openmp_serial_ns", "openmp_serial", NS, MERGE, OPENMP, "serial", "Idle outside the teams") \
    X(OPENMP_BARRIER, "openmp_barrier_ns", "openmp_barrier", NS, MERGE, OPENMP, "barriers", "And at the join") \
    X(OPENMP_LOCK, "openmp_lock_ns", "openmp_lock", NS, MERGE, OPENMP, "locks", "And critical and ordered") \
    X(OPENMP_RUNTIME, "openmp_runtime_ns", "openmp_runtime", NS, MERGE, OPENMP, "runtime", "OpenMP's own cost") \
    X(OPENMP_UNEVEN, "openmp_uneven_ns", "openmp_uneven", NS, MERGE, NONE, "uneven threads", "The busiest one's work less the mean") \
    X(SAMPLED, "sampled_ns", "sampled", NS, MERGE, NONE, "sampled", "CPU time that the hot spots are of") \
    X(IO_OUTSIDE_MPI, "io_outside_mpi_ns", "io_outside_mpi", NS, MERGE, NONE, "I/O outside MPI", "Part of the work too") \
    X(IO_BYTES, "io_bytes", "file", BYTES, RARE, NONE, "file bytes", "Read and written, by all threads")
// clang-format on

#define TT_METRIC_ENUMERATOR(name, ...) TT_##name,
typedef enum tt_metric {
    TT_EACH_METRIC(TT_METRIC_ENUMERATOR) TT_METRIC_COUNT
} tt_metric;

typedef struct tt_metric_info {
    const char *key; /* also the name of a probe's reading in a row */
    const char *column;
    tt_unit unit;
    tt_metric_source source;
    tt_metric_group group;
    const char *heading;
    const char *meaning;
} tt_metric_info;

extern TT_SHARED const tt_metric_info tt_metrics[TT_METRIC_COUNT];
extern const char *const tt_group_titles[TT_GROUP_COUNT];

/* All are async-signal-safe. */
bool tt_is_read_by_probe(tt_metric metric);

/* Returns TT_METRIC_COUNT for the name of a counter's reading. */
tt_metric tt_metric_of_reading(const char *name);

typedef tt_figure (*tt_formatter)(int64_t value);
tt_formatter tt_formatter_of(tt_metric metric);

#endif
