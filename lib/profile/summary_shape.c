/* The summary's keys. Released ones never change: see docs/file-formats.md. */
#include "profile/fields.h"
#include "profile/summary.h"

#define TT_STRUCT tt_stat
static const tt_field stat_fields[] = {
    {TT_FIELD("min", min, SIGNED)},   {TT_FIELD("min_rank", min_rank, COUNT)},
    {TT_FIELD("max", max, SIGNED)},   {TT_FIELD("max_rank", max_rank, COUNT)},
    {TT_FIELD("mean", mean, SIGNED)}, {TT_FIELD("stddev", stddev, COUNT)},
};
static const tt_shape stat_shape = TT_SHAPE(stat_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_counter_stat
static const tt_field counter_fields[] = {
    {TT_FIELD("total", total, SIGNED)},
    {TT_FIELD("ranks", ranks, COUNT)},
    {TT_OPTIONAL("estimated", estimated, COUNT)},
    {TT_FIELD("", per_rank, INLINE), .shape = &stat_shape},
};
static const tt_shape counter_shape = TT_SHAPE(counter_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_efficiency
static const tt_field efficiency_fields[] = {
    {TT_FIELD("load_balance", load_balance, RATIO)},
    {TT_FIELD("communication", communication, RATIO)},
    {TT_FIELD("parallel", parallel, RATIO)},
    {TT_FIELD("openmp", openmp, RATIO)},
    {TT_FIELD("thread_balance", thread_balance, RATIO)},
};
static const tt_shape efficiency_shape = TT_SHAPE(efficiency_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_culprit
static const tt_field culprit_fields[] = {
    {TT_FIELD("rank", rank, COUNT)},
    {TT_FIELD("share", share, RATIO)},
};
static const tt_shape culprit_shape = TT_SHAPE(culprit_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_step_imbalance
static const tt_field step_imbalance_fields[] = {
    {TT_FIELD("lost", lost, COUNT)},
    {TT_FIELD("slowest", slowest, LIST), .shape = &culprit_shape},
};
static const tt_shape step_imbalance_shape = TT_SHAPE(step_imbalance_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_ledger
#define ACCOUNT_FIELD(id, word, ...) {TT_FIELD(word, share[TT_ACCOUNT_##id], RATIO)},
static const tt_field ledger_fields[] = {TT_EACH_ACCOUNT(ACCOUNT_FIELD)};
static const tt_shape ledger_shape = TT_SHAPE(ledger_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_source_line
static const tt_field line_fields[] = {
    {TT_FIELD("file", file, TEXT)},
    {TT_FIELD("line", line, COUNT)},
    {TT_FIELD("ns", time, COUNT)},
};
static const tt_shape line_shape = TT_SHAPE(line_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_hot_spot
static const tt_field hot_spot_fields[] = {
    {TT_FIELD("function", function, TEXT)}, {TT_OPTIONAL("inlined_in", inlined_in, TEXT)},
    {TT_FIELD("object", object, TEXT)},     {TT_OPTIONAL("file", file, TEXT)},
    {TT_OPTIONAL("line", line, COUNT)},     {TT_FIELD("ns", time, COUNT)},
    {TT_FIELD("max", max, COUNT)},          {TT_FIELD("max_rank", max_rank, COUNT)},
    {TT_FIELD("samples", samples, COUNT)},  {TT_OPTIONAL("lines", lines, LIST), .shape = &line_shape},
};
static const tt_shape hot_spot_shape = TT_SHAPE(hot_spot_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_summary_region
#define METRIC_FIELD(id, word, ...) {TT_FIELD(word, stats[TT_##id], POINTER), .shape = &stat_shape},
static const tt_field region_fields[] = {
    {TT_FIELD("name", name, TEXT)},
    {TT_FIELD("parent", parent, INDEX)},
    {TT_FIELD("calls", calls, COUNT)},
    {TT_FIELD("ranks", ranks, COUNT)},
    {TT_FIELD("open", open, COUNT)},
    {TT_FIELD("threads", threads, COUNT)},
    {TT_FIELD("min_thread", min_thread, COUNT)},
    {TT_FIELD("max_thread", max_thread, COUNT)},
    {TT_FIELD("shortest_call", shortest_call, COUNT)},
    {TT_FIELD("longest_call", longest_call, COUNT)},
    {TT_OPTIONAL("mpi", kind, CHOICE), .choices = tt_mpi_words},
    {TT_OPTIONAL("kind", kind, CHOICE), .choices = tt_kind_words},
    {TT_OPTIONAL("bytes", bytes, COUNT)},
    TT_EACH_METRIC(METRIC_FIELD) // one for each
    {TT_OPTIONAL("counters", counters, MAP), .shape = &counter_shape},
    {TT_FIELD("efficiency", efficiency, POINTER), .shape = &efficiency_shape},
    {TT_FIELD("ledger", ledger, POINTER), .shape = &ledger_shape},
    {TT_FIELD("step_imbalance", step_imbalance, POINTER), .shape = &step_imbalance_shape},
    {TT_OPTIONAL("last_ranks", last_ranks, LIST), .shape = &culprit_shape},
    {TT_OPTIONAL("by_bin", by_bin, INTEGERS)},
    {TT_OPTIONAL("hot_spots", hot_spots, LIST), .shape = &hot_spot_shape},
};
static const tt_shape region_shape = TT_SHAPE(region_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_bin
static const tt_field bin_fields[] = {
    {TT_FIELD("first_rank", first_rank, COUNT)},
    {TT_FIELD("last_rank", last_rank, COUNT)},
    {TT_FIELD("ranks", ranks, COUNT)},
    {TT_FIELD("host", host, TEXT)},
    {TT_OPTIONAL("mixed_hosts", mixed_hosts, COUNT)},
    {TT_FIELD("work", work, COUNT)},
    {TT_OPTIONAL("wait", wait, COUNT)},
    {TT_OPTIONAL("transfer", transfer, COUNT)},
    {TT_OPTIONAL("io", io, COUNT)},
    {TT_OPTIONAL("io_outside_mpi", io_outside_mpi, COUNT)},
};
static const tt_shape bin_shape = TT_SHAPE(bin_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_host
static const tt_field host_fields[] = {
    {TT_FIELD("name", name, TEXT)},
    {TT_FIELD("ranks", ranks, COUNT)},
    {TT_FIELD("rank_list", rank_list, TEXT)},
    {TT_FIELD("first_rank", first_rank, COUNT)},
    {TT_OPTIONAL("busy_threads", busy_threads, COUNT)},
    {TT_OPTIONAL("cpus_used", cpus_used, COUNT)},
    {TT_OPTIONAL("cores_used", cores_used, COUNT)},
    {TT_OPTIONAL("contested_cores", contested_cores, COUNT)},
    {TT_OPTIONAL("spanning_ranks", spanning_ranks, COUNT)},
    {TT_OPTIONAL("cpus", cpus, COUNT)},
    {TT_OPTIONAL("cores", cores, COUNT)},
    {TT_OPTIONAL("numa_nodes", numa_nodes, COUNT)},
    {TT_OPTIONAL("packages", packages, COUNT)},
    {TT_FIELD("work_ns", work, OBJECT), .shape = &stat_shape},
};
static const tt_shape host_shape = TT_SHAPE(host_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_slow_step
static const tt_field slow_step_fields[] = {
    {TT_FIELD("step", step, COUNT)},     {TT_FIELD("duration", duration, COUNT)},
    {TT_FIELD("region", region, INDEX)}, {TT_FIELD("rank", rank, COUNT)},
    {TT_FIELD("excess", excess, COUNT)},
};
static const tt_shape slow_step_shape = TT_SHAPE(slow_step_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_periodic_work
static const tt_field periodic_fields[] = {
    {TT_FIELD("region", region, INDEX)},         {TT_FIELD("period", period, COUNT)},
    {TT_FIELD("first_step", first_step, COUNT)}, {TT_FIELD("count", count, COUNT)},
    {TT_FIELD("extra", extra, COUNT)},
};
static const tt_shape periodic_shape = TT_SHAPE(periodic_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_step_summary
static const tt_field steps_fields[] = {
    {TT_FIELD("count", count, COUNT)},
    {TT_FIELD("mean", mean, COUNT)},
    {TT_FIELD("stddev", deviation, COUNT)},
    {TT_FIELD("median", median, COUNT)},
    {TT_FIELD("p10", low, COUNT)},
    {TT_FIELD("p90", high, COUNT)},
    {TT_FIELD("drift", drift, SIGNED)},
    {TT_OPTIONAL("ordinary", ordinary, COUNT)},
    {TT_OPTIONAL("periodic", periodic, LIST), .shape = &periodic_shape},
    {TT_FIELD("slowest", slowest, LIST), .shape = &slow_step_shape},
    {TT_FIELD("bucket_width", bucket_width, COUNT)},
    {TT_FIELD("bucket_means", bucket_means, INTEGERS)},
    {TT_FIELD("bucket_longest", bucket_longest, INTEGERS)},
    {TT_FIELD("sample_numbers", sample_numbers, INTEGERS)},
    {TT_FIELD("sample_imbalances", sample_imbalances, INTEGERS)},
};
static const tt_shape steps_shape = TT_SHAPE(steps_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_throughput
static const tt_field throughput_fields[] = {
    {TT_FIELD("sypd", sypd, REAL)},
    {TT_FIELD("chsy", chsy, REAL)},
    {TT_FIELD("step_length_us", step_length, COUNT)},
    {TT_FIELD("step_time", step_time, COUNT)},
    {TT_FIELD("cores", cores, COUNT)},
};
static const tt_shape throughput_shape = TT_SHAPE(throughput_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_finding
static const tt_field finding_fields[] = {
    {TT_FIELD("kind", kind, TEXT)},      {TT_FIELD("region", region, INDEX)},
    {TT_FIELD("stake", stake, COUNT)},   {TT_FIELD("text", text, TEXT)},
    {TT_OPTIONAL("cause", cause, TEXT)}, {TT_OPTIONAL("ranks", ranks, INTEGERS)},
};
static const tt_shape finding_shape = TT_SHAPE(finding_fields);
#undef TT_STRUCT

static const char *const role_words[] = {"", "server", "not-measured", NULL};

#define TT_STRUCT tt_component
static const tt_field component_fields[] = {
    {TT_FIELD("name", name, TEXT)},
    {TT_OPTIONAL("folder", folder, TEXT)},
    {TT_FIELD("region", region, INDEX)},
    {TT_FIELD("ranks", ranks, COUNT)},
    {TT_OPTIONAL("rank_list", rank_list, TEXT)},
    {TT_OPTIONAL("threads", threads, COUNT)},
    {TT_OPTIONAL("steps", steps, COUNT)},
    {TT_OPTIONAL("role", role, CHOICE), .choices = role_words},
    {TT_FIELD("work_ns", work, POINTER), .shape = &stat_shape},
    {TT_FIELD("wait_ns", wait, POINTER), .shape = &stat_shape},
    {TT_OPTIONAL("busy", busy, COUNT)},
    {TT_OPTIONAL("idle", idle, COUNT)},
    {TT_FIELD("efficiency", efficiency, RATIO)},
    {TT_OPTIONAL("waits_for", waits_for, TEXT)},
    {TT_FIELD("group", group, INDEX)},
    {TT_FIELD("suggested_ranks", suggested_ranks, COUNT)},
};
static const tt_shape component_shape = TT_SHAPE(component_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_rank_group
static const tt_field group_fields[] = {
    {TT_FIELD("ranks", ranks, COUNT)},
    {TT_FIELD("busy", busy, COUNT)},
    {TT_FIELD("idle", idle, COUNT)},
};
static const tt_shape group_shape = TT_SHAPE(group_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_ensemble
static const tt_field ensemble_fields[] = {
    {TT_FIELD("members", members, COUNT)},
    {TT_FIELD("busy_ns", busy, OBJECT), .shape = &stat_shape},
};
static const tt_shape ensemble_shape = TT_SHAPE(ensemble_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_coupling
static const tt_field coupling_fields[] = {
    {TT_FIELD("cost", cost, RATIO)},
    {TT_OPTIONAL("predicted", predicted, COUNT)},
    {TT_FIELD("in_turn", in_turn, RATIO)},
    {TT_OPTIONAL("advice", advice, TEXT)},
    {TT_OPTIONAL("groups", groups, LIST), .shape = &group_shape},
    {TT_FIELD("ensemble", ensemble, POINTER), .shape = &ensemble_shape},
};
static const tt_shape coupling_shape = TT_SHAPE(coupling_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_job_place
static const tt_field job_fields[] = {
    {TT_FIELD("id", id, TEXT)},
    {TT_OPTIONAL("is_mixed", is_mixed, COUNT)},
    {TT_FIELD("ranks", ranks, COUNT)},
    {TT_FIELD("first_rank", first_rank, COUNT)},
    {TT_FIELD("rank_list", rank_list, TEXT)},
    {TT_OPTIONAL("component", component, TEXT)},
    {TT_OPTIONAL("has_communicator", has_communicator, COUNT)},
    {TT_OPTIONAL("has_several_programs", has_several_programs, COUNT)},
};
static const tt_shape job_shape = TT_SHAPE(job_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_summary_run
static const tt_field run_fields[] = {
    {TT_OPTIONAL("few_rank_files", few_rank_files, COUNT)},
    {TT_FIELD("id", id, TEXT)},
    {TT_FIELD("program", program, TEXT)},
    {TT_FIELD("ranks", ranks, COUNT)},
    {TT_FIELD("job", job, POINTER), .shape = &job_shape},
    {TT_FIELD("missing_ranks", missing_ranks, INTEGERS)},
    {TT_FIELD("threads", threads, COUNT)},
    {TT_OPTIONAL("openmp_threads", openmp_threads, COUNT)},
    {TT_OPTIONAL("starved_ns", starved, COUNT)},
    {TT_OPTIONAL("traced_ranks", traced_ranks, COUNT)},
    {TT_OPTIONAL("started_at", started_at, COUNT)},
    {TT_FIELD("written_at", written_at, COUNT)},
    {TT_FIELD("peak_resident_bytes", peak_resident_bytes, POINTER), .shape = &stat_shape},
    {TT_FIELD("slowest_rank", slowest_rank, COUNT)},
    {TT_FIELD("slowest_host", slowest_host, TEXT)},
    {TT_FIELD("fastest_rank", fastest_rank, COUNT)},
    {TT_OPTIONAL("uneven_snapshots", uneven_snapshots, COUNT)},
    {TT_FIELD("hosts", host_count, COUNT)},
    {TT_OPTIONAL("samples", samples, COUNT)},
};
static const tt_shape run_shape = TT_SHAPE(run_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_file_use
static const tt_field file_use_fields[] = {
    {TT_FIELD("name", name, TEXT)},
    {TT_FIELD("bytes_read", bytes_read, COUNT)},
    {TT_FIELD("bytes_written", bytes_written, COUNT)},
    {TT_FIELD("ns", time, COUNT)},
    {TT_FIELD("calls", calls, COUNT)},
    {TT_OPTIONAL("ranks", ranks, COUNT)},
};
static const tt_shape file_use_shape = TT_SHAPE(file_use_fields);
#undef TT_STRUCT

#define TT_STRUCT tt_summary
static const tt_field summary_fields[] = {
    {TT_FIELD("run", run, OBJECT), .shape = &run_shape},
    {TT_FIELD("whole", whole, OBJECT), .shape = &region_shape},
    {TT_FIELD("findings", findings, LIST), .shape = &finding_shape},
    {TT_OPTIONAL("components", components, LIST), .shape = &component_shape},
    {TT_FIELD("coupling", coupling, POINTER), .shape = &coupling_shape},
    {TT_OPTIONAL("files", files, LIST), .shape = &file_use_shape},
    {TT_FIELD("regions", regions, LIST), .shape = &region_shape},
    {TT_FIELD("bins", bins, LIST), .shape = &bin_shape},
    {TT_FIELD("hosts", hosts, LIST), .shape = &host_shape},
    {TT_FIELD("steps", steps, POINTER), .shape = &steps_shape},
    {TT_FIELD("throughput", throughput, POINTER), .shape = &throughput_shape},
    {TT_OPTIONAL("description", description, LIST), .shape = &tt_fact_shape},
    {TT_OPTIONAL("untimed_hot_spots", untimed_hot_spots, LIST), .shape = &hot_spot_shape},
    {TT_FIELD("traffic", traffic, POINTER), .shape = &tt_traffic_shape},
};
const tt_shape tt_summary_shape = TT_SHAPE(summary_fields);
#undef TT_STRUCT
