/* The rank file's keys. Released ones never change: see docs/file-formats.md. */
#include "profile/fields.h"
#include "profile/profile.h"

static const char *const ending_words[] = {"exit", "finalize", "snapshot", "signal", "abort", NULL};

static const char *const note_words[TT_NOTE_KIND_COUNT + 1] = {
    [TT_NOTE_STRAY_STOP] = "stray-stop",
    [TT_NOTE_NEVER_STOPPED] = "never-stopped",
    [TT_NOTE_OVERLAP] = "overlap",
    [TT_NOTE_BAD_CALL] = "bad-call",
    [TT_NOTE_LIMIT] = "limit",
    [TT_NOTE_COUNTER_UNAVAILABLE] = "counter-unavailable",
    [TT_NOTE_FUNCTION_DROPPED] = "function-dropped",
    [TT_NOTE_SHARED_CORE] = "shared-core",
    [TT_NOTE_NO_STEP_REGION] = "no-step-region",
};

#define TT_STRUCT tt_run_identity
static const tt_field run_fields[] = {
    {TT_FIELD("id", id, TEXT)},
    {TT_FIELD("program", program, TEXT)},
    {TT_FIELD("ranks", ranks, COUNT)},
};
static const tt_shape run_shape = TT_SHAPE(run_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_fact
static const tt_field fact_fields[] = {
    {TT_FIELD("key", key, TEXT)},
    {TT_FIELD("value", value, TEXT)},
};
const tt_shape tt_fact_shape = TT_SHAPE(fact_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_job_member
static const tt_field job_fields[] = {
    {TT_FIELD("id", id, TEXT)},
    {TT_FIELD("ranks", ranks, COUNT)},
    {TT_FIELD("rank", rank, COUNT)},
    {TT_OPTIONAL("component", component, TEXT)},
    {TT_OPTIONAL("program_bytes", program_bytes, COUNT)},
    {TT_OPTIONAL("has_communicator", has_communicator, COUNT)},
    {TT_OPTIONAL("has_several_programs", has_several_programs, COUNT)},
};
static const tt_shape job_shape = TT_SHAPE(job_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_region
static const tt_field region_fields[] = {
    {TT_FIELD("name", name, TEXT)},
    {TT_FIELD("parent", parent, INDEX)},
    {TT_OPTIONAL("mpi", kind, CHOICE), .choices = tt_mpi_words},
    {TT_OPTIONAL("kind", kind, CHOICE), .choices = tt_kind_words},
};
static const tt_shape region_shape = TT_SHAPE(region_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_row
static const tt_field row_fields[] = {
    {TT_FIELD("region", region, COUNT)},
    {TT_FIELD("starts", starts, COUNT)},
    {TT_FIELD("stops", stops, COUNT)},
    {TT_FIELD("calls", calls, COUNT)},
    {TT_OPTIONAL("recursive", recursive, COUNT)},
    {TT_OPTIONAL("open", open, COUNT)},
    {TT_OPTIONAL("pending", pending, COUNT)},
    {TT_FIELD("wall_ns", wall, COUNT)},
    {TT_OPTIONAL("unstopped_ns", unstopped, COUNT)},
    {TT_FIELD("self_ns", self, COUNT)},
    {TT_OPTIONAL("paused_ns", paused, COUNT)},
    {TT_OPTIONAL("mpi_startup_ns", mpi_startup, COUNT)},
    {TT_OPTIONAL("handed_over_ns", handed_over, COUNT)},
    {TT_OPTIONAL("barrier_ns", barrier, COUNT)},
    {TT_OPTIONAL("lock_ns", lock, COUNT)},
    {TT_OPTIONAL("runtime_ns", runtime, COUNT)},
    {TT_OPTIONAL("team_ns", team, COUNT)},
    {TT_FIELD("shortest_ns", shortest, COUNT)},
    {TT_FIELD("longest_ns", longest, COUNT)},
    {TT_FIELD("stddev_ns", deviation, COUNT)},
    {TT_FIELD("ticks", ticks, COUNT)},
    {TT_OPTIONAL("bytes", bytes, COUNT)},
    {TT_OPTIONAL("readings", readings, READINGS)},
};
static const tt_shape row_shape = TT_SHAPE(row_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_calls
static const tt_field calls_fields[] = {
    {TT_FIELD("regions", regions, INTEGERS)},        {TT_FIELD("starts_ns", starts, INTEGERS)},
    {TT_FIELD("durations_ns", durations, INTEGERS)}, {TT_OPTIONAL("open", open, COUNT)},
    {TT_OPTIONAL("meetings", meetings, INTEGERS)},   {TT_OPTIONAL("keys", keys, INTEGERS)},
};
static const tt_shape calls_shape = TT_SHAPE(calls_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_traced_step
static const tt_field traced_step_fields[] = {
    {TT_FIELD("number", number, COUNT)},
    {TT_FIELD("start_ns", start, COUNT)},
    {TT_FIELD("ns", duration, COUNT)},
    {TT_OPTIONAL("left_out", left_out, COUNT)},
    {TT_OPTIONAL("is_sampled", is_sampled, COUNT)},
};
static const tt_shape traced_step_shape = TT_SHAPE(traced_step_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_trace
static const tt_field trace_fields[] = {
    {TT_FIELD("origin_ns", origin, COUNT)},
    {TT_OPTIONAL("left_out", left_out, COUNT)},
    {TT_OPTIONAL("whole_until_ns", whole_until, COUNT)},
    {TT_OPTIONAL("whole_from_ns", whole_from, COUNT)},
    {TT_OPTIONAL("step_thread", step_thread, COUNT)},
    {TT_OPTIONAL("steps", steps, LIST), .shape = &traced_step_shape},
};
static const tt_shape trace_shape = TT_SHAPE(trace_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_thread_profile
static const tt_field thread_fields[] = {
    {TT_FIELD("number", number, COUNT)},
    {TT_FIELD("cpu", place.cpu, INDEX)},
    {TT_FIELD("core", place.core, INDEX)},
    {TT_FIELD("numa_node", place.numa_node, INDEX)},
    {TT_FIELD("package", place.package, INDEX)},
    {TT_OPTIONAL("binding", place.binding, TEXT)},
    {TT_FIELD("rows", rows, LIST), .shape = &row_shape},
    {TT_FIELD("trace", calls, POINTER), .shape = &calls_shape},
};
static const tt_shape thread_shape = TT_SHAPE(thread_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_placement
static const tt_field placement_fields[] = {
    {TT_OPTIONAL("busy_threads", busy_threads, COUNT)},
    {TT_OPTIONAL("cpus", cpus, COUNT)},
    {TT_OPTIONAL("numa_nodes", numa_nodes, COUNT)},
    {TT_OPTIONAL("host_cpus", host_cpus, COUNT)},
    {TT_OPTIONAL("host_cores", host_cores, COUNT)},
    {TT_OPTIONAL("host_numa_nodes", host_numa_nodes, COUNT)},
    {TT_OPTIONAL("host_packages", host_packages, COUNT)},
    {TT_OPTIONAL("cores", cores, INTEGERS)},
    {TT_OPTIONAL("full_cores", full_cores, INTEGERS)},
};
static const tt_shape placement_shape = TT_SHAPE(placement_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_scheduling
static const tt_field scheduling_fields[] = {
    {TT_FIELD("running_ns", running, COUNT)},
    {TT_FIELD("queued_ns", queued, COUNT)},
    {TT_FIELD("asleep_ns", asleep, COUNT)},
};
static const tt_shape scheduling_shape = TT_SHAPE(scheduling_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_note
static const tt_field note_fields[] = {
    {TT_FIELD("kind", kind, CHOICE), .choices = note_words},
    {TT_FIELD("subject", subject, TEXT)},
    {TT_OPTIONAL("detail", detail, TEXT)},
    {TT_FIELD("region", region, INDEX)},
    {TT_FIELD("count", count, COUNT)},
};
static const tt_shape note_shape = TT_SHAPE(note_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_call_sample
static const tt_field sample_fields[] = {
    {TT_FIELD("key", key, COUNT)},
    {TT_FIELD("region", region, COUNT)},
    {TT_FIELD("ns", duration, COUNT)},
    {TT_OPTIONAL("bytes", bytes, COUNT)},
    {TT_OPTIONAL("members", members, COUNT)},
};
static const tt_shape sample_shape = TT_SHAPE(sample_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_series
static const tt_field series_fields[] = {
    {TT_FIELD("region", region, COUNT)},
    {TT_FIELD("mean_ns", mean, COUNT)},
    {TT_FIELD("stddev_ns", deviation, COUNT)},
    {TT_OPTIONAL("times_ns", times, INTEGERS)},
};
static const tt_shape series_shape = TT_SHAPE(series_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_steps
static const tt_field steps_fields[] = {
    {TT_FIELD("count", count, COUNT)},
    {TT_FIELD("mean_ns", mean, COUNT)},
    {TT_FIELD("stddev_ns", deviation, COUNT)},
    {TT_FIELD("sampled", sampled, COUNT)},
    {TT_FIELD("numbers", numbers, INTEGERS)},
    {TT_FIELD("durations_ns", durations, INTEGERS)},
    {TT_FIELD("bucket_width", bucket_width, COUNT)},
    {TT_FIELD("bucket_totals_ns", bucket_totals, INTEGERS)},
    {TT_FIELD("bucket_longest_ns", bucket_longest, INTEGERS)},
    {TT_FIELD("series", series, LIST), .shape = &series_shape},
    {TT_OPTIONAL("loop_steps", loop_steps, COUNT)},
    {TT_OPTIONAL("loop_ns", loop_time, COUNT)},
};
static const tt_shape steps_shape = TT_SHAPE(steps_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_hot_line
static const tt_field hot_line_fields[] = {
    {TT_FIELD("region", region, INDEX)},
    {TT_FIELD("function", function, TEXT)},
    {TT_OPTIONAL("inlined_in", inlined_in, TEXT)},
    {TT_FIELD("object", object, TEXT)},
    {TT_OPTIONAL("file", file, TEXT)},
    {TT_OPTIONAL("line", line, COUNT)},
    {TT_FIELD("ns", time, COUNT)},
    {TT_FIELD("samples", samples, COUNT)},
};
static const tt_shape hot_line_shape = TT_SHAPE(hot_line_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_sampling
static const tt_field sampling_fields[] = {
    {TT_FIELD("lines", lines, LIST), .shape = &hot_line_shape},
};
static const tt_shape sampling_shape = TT_SHAPE(sampling_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_file_use
static const tt_field file_use_fields[] = {
    {TT_FIELD("name", name, TEXT)},
    {TT_FIELD("bytes_read", bytes_read, COUNT)},
    {TT_FIELD("bytes_written", bytes_written, COUNT)},
    {TT_FIELD("ns", time, COUNT)},
    {TT_FIELD("calls", calls, COUNT)},
};
static const tt_shape file_use_shape = TT_SHAPE(file_use_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_profile
static const tt_field profile_fields[] = {
    {TT_FIELD("ending", ending, CHOICE), .choices = ending_words},
    {TT_OPTIONAL("signal", signal, COUNT)},
    {TT_FIELD("run", run, OBJECT), .shape = &run_shape},
    {TT_FIELD("rank", rank, COUNT)},
    {TT_FIELD("job", job, POINTER), .shape = &job_shape},
    {TT_FIELD("host", host, TEXT)},
    {TT_OPTIONAL("started_at_ns", started_at, COUNT)},
    {TT_FIELD("written_at_ns", written_at, COUNT)},
    {TT_FIELD("elapsed_ns", elapsed, COUNT)},
    {TT_OPTIONAL("paused_ns", paused, COUNT)},
    {TT_OPTIONAL("mpi_startup_ns", mpi_startup, COUNT)},
    {TT_FIELD("clock", clock, TEXT)},
    {TT_FIELD("ticks_per_second", ticks_per_second, COUNT)},
    {TT_FIELD("pair_cost_ps", pair_cost_ps, COUNT)},
    {TT_OPTIONAL("probed_pair_cost_ps", probed_pair_cost_ps, COUNT)},
    {TT_OPTIONAL("peak_resident_bytes", peak_resident_bytes, COUNT)},
    {TT_OPTIONAL("mpi_wrapped", mpi_wrapped, COUNT)},
    {TT_OPTIONAL("io_wrapped", io_wrapped, COUNT)},
    {TT_OPTIONAL("openmp_threads", openmp_threads, COUNT)},
    {TT_OPTIONAL("counters_estimated", counters_estimated, COUNT)},
    {TT_OPTIONAL("team_width", team_width, COUNT)},
    {TT_OPTIONAL("step_length_us", step_length, COUNT)},
    {TT_OPTIONAL("description", description, LIST), .shape = &tt_fact_shape},
    {TT_OPTIONAL("component_regions", component_regions, TEXT)},
    {TT_FIELD("placement", placement, OBJECT), .shape = &placement_shape},
    {TT_FIELD("scheduling", scheduling, POINTER), .shape = &scheduling_shape},
    {TT_FIELD("regions", regions, LIST), .shape = &region_shape},
    {TT_FIELD("threads", threads, LIST), .shape = &thread_shape},
    {TT_OPTIONAL("notes", notes, LIST), .shape = &note_shape},
    {TT_OPTIONAL("call_samples", call_samples, LIST), .shape = &sample_shape},
    {TT_OPTIONAL("files", files, LIST), .shape = &file_use_shape},
    {TT_FIELD("steps", steps, POINTER), .shape = &steps_shape},
    {TT_FIELD("sampling", sampling, POINTER), .shape = &sampling_shape},
    {TT_FIELD("trace", trace, POINTER), .shape = &trace_shape},
    {TT_FIELD("traffic", traffic, POINTER), .shape = &tt_traffic_shape},
};
const tt_shape tt_profile_shape = TT_SHAPE(profile_fields);
#undef TT_STRUCT
