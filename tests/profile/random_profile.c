#include "random_profile.h"

#include "profile/summary.h"

#include <stdlib.h>

static unsigned short seed[3];

static int64_t below(int64_t limit)
{
    return nrand48(seed) % limit;
}

static int64_t some_time(void)
{
    static const int64_t scales[] = {1, 1000000, 1000000000, INT64_C(100000000000000)};
    return below(4) * scales[below(TT_COUNT_OF(scales))];
}

#define ONE_OF(array) (array)[below(TT_COUNT_OF(array))]

static void add_regions(tt_arena *arena, tt_profile *profile)
{
    static const tt_region choices[] = {
        {"step", 0, 0},
        {"halo \"x\"\n", 0, 0},
        {"\xc3\xa9;%s", 0, 0},
        {"io", 0, 0},
        {"(file write)", 0, TT_KIND_FILE_WRITE},
        {"MPI_Allreduce", 0, TT_KIND_MPI_ALL},
        {"MPI_Wait", 0, TT_KIND_MPI_EXCHANGE},
        {"MPI_Wait in halo+0x1a", 0, TT_KIND_MPI_EXCHANGE},
        {"MPI_Wait in halo+0x2b", 0, TT_KIND_MPI_EXCHANGE},
    };
    tt_paths paths = {0};
    for (int64_t tries = below(12); tries > 0; tries--) {
        tt_region region = ONE_OF(choices);
        region.parent = below(tt_min(profile->regions.count, 3) + 1) - 1;
        if (tt_paths_add(arena, &paths, region.parent, region.name) == profile->regions.count) {
            *TT_PUSH(arena, &profile->regions) = region;
        }
    }
}

static void add_thread(tt_arena *arena, tt_profile *profile, int64_t number)
{
    static const char *const readings[] = {"user_ns", "resident_bytes", "PAPI_TOT_CYC", "PAPI_L1_DCM"};
    tt_thread_profile *thread = TT_PUSH(arena, &profile->threads);
    thread->number = number;
    thread->place = (tt_place){below(8), below(4) - 1, 0, TT_NONE, below(2) ? "0-3" : ""};
    for (int64_t region = 0; region < profile->regions.count; region++) {
        if (number > 0 && below(2)) {
            continue;
        }
        tt_row *row = TT_PUSH(arena, &thread->rows);
        *row = (tt_row){.region = region, .calls = below(100), .open = below(8) == 0, .wall = some_time()};
        row->starts = row->calls + row->open;
        row->stops = row->calls;
        row->self = row->wall / (1 + below(3));
        row->shortest = below(10);
        row->longest = 10 + some_time();
        row->deviation = below(1000);
        row->ticks = 3 * row->wall;
        row->bytes = below(2) * below(1000);
        for (int64_t i = below(TT_COUNT_OF(readings) + 1); i < TT_COUNT_OF(readings); i++) {
            *TT_PUSH(arena, &row->readings) = (tt_reading){readings[i], some_time() - (i == 1 ? 5 : 0)};
        }
    }
}

static void add_samples_and_notes(tt_arena *arena, tt_profile *profile)
{
    static const char *const subjects[] = {"step", "halo", "io"};
    for (int64_t key = below(3); key < 3000 && profile->regions.count > 0; key += 1 + below(3)) {
        int64_t region = below(profile->regions.count);
        if (profile->regions.items[region].kind) {
            *TT_PUSH(arena, &profile->call_samples) =
                (tt_call_sample){key, region, some_time(), below(100), below(9)};
        }
    }
    for (int64_t count = below(3); count > 0; count--) {
        *TT_PUSH(arena, &profile->notes) =
            (tt_note){below(TT_NOTE_OPEN_AT_EXIT), ONE_OF(subjects), ONE_OF(subjects),
                      below(profile->regions.count + 1) - 1, 1 + below(5)};
    }
}

static void add_files(tt_arena *arena, tt_profile *profile)
{
    static const char *const names[] = {"/in", "/out \"x\"\n", "/log", TT_OTHER_FILES};
    for (int64_t i = below(TT_COUNT_OF(names)); profile->io_wrapped && i < TT_COUNT_OF(names);
         i += 1 + below(2)) {
        *TT_PUSH(arena, &profile->files) =
            (tt_file_use){names[i], 1 + below(9), below(999), below(999), some_time(), 0};
    }
}

static void add_steps(tt_arena *arena, tt_profile *profile)
{
    tt_steps *steps = TT_NEW(arena, tt_steps, 1);
    *steps =
        (tt_steps){.count = 2 + below(600), .mean = some_time(), .deviation = below(100), .bucket_width = 1};
    while (steps->count - 1 > steps->bucket_width * TT_TIMELINE_BUCKETS) {
        steps->bucket_width *= 2;
    }
    for (int64_t step = 0; step < steps->count - 1; step += steps->bucket_width) {
        *TT_PUSH(arena, &steps->bucket_totals) = some_time();
        *TT_PUSH(arena, &steps->bucket_longest) = some_time();
    }
    for (int64_t step = 2; step <= steps->count && steps->sampled < TT_SAMPLED_STEPS; step += 1 + below(3)) {
        *TT_PUSH(arena, &steps->numbers) = step;
        *TT_PUSH(arena, &steps->durations) = some_time();
        steps->sampled++;
    }
    for (int64_t region = 0; region < profile->regions.count; region += 1 + below(2)) {
        tt_series *series = TT_PUSH(arena, &steps->series);
        *series = (tt_series){.region = region, .mean = some_time(), .deviation = below(100)};
        for (int64_t step = 0; step < steps->sampled; step++) {
            *TT_PUSH(arena, &series->times) = some_time();
        }
    }
    steps->loop_steps = steps->count - 1;
    steps->loop_time = steps->mean;
    profile->steps = steps;
}

static void add_hot_lines(tt_arena *arena, tt_profile *profile)
{
    static const char *const functions[] = {"ocean::step", "solve<\"a;b\">", TT_NO_SYMBOL};
    profile->sampling = TT_NEW(arena, tt_sampling, 1);
    for (int64_t count = below(20); count > 0; count--) {
        tt_hot_line *line = TT_PUSH(arena, &profile->sampling->lines);
        line->region = below(profile->regions.count + 1) - 1;
        line->function = ONE_OF(functions);
        line->inlined_in = below(4) ? "" : "main";
        line->object = below(4) ? "model" : "libm.so.6";
        line->line = below(8);
        line->file = line->line > 0 ? "ocean.f90" : "";
        line->time = some_time();
        line->samples = 1 + below(50);
    }
}

static void add_traffic(tt_arena *arena, tt_profile *profile)
{
    tt_traffic *traffic = TT_NEW(arena, tt_traffic, 1);
    traffic->world_ranks = profile->run.ranks;
    for (int64_t least = 1 << below(4); least < 1000; least <<= 1 + below(4)) {
        *TT_PUSH(arena, &traffic->sizes) = (tt_flow){least, 2 * least - 1, 1 + below(9), below(9999)};
    }
    int64_t from = tt_bin_of(profile->rank, profile->run.ranks);
    for (int64_t to = below(3); to < tt_min(profile->run.ranks, TT_MAX_BINS); to += 1 + below(9)) {
        *TT_PUSH(arena, &traffic->links) = (tt_flow){from, to, 1 + below(9), below(9999)};
    }
    profile->traffic = traffic;
}

/* In some runs the ranks are of one component of a job, and in some of several. */
static void add_job(tt_arena *arena, tt_profile *profile, unsigned short run_seed)
{
    static const char *const components[] = {"ocean", "", "a/\"b\""};
    int64_t others = run_seed % 3;
    tt_job_member member = {
        .id = "0123456700000001",
        .ranks = profile->run.ranks + others,
        .rank = profile->rank + others,
        .component = run_seed % 7 < 3 ? components[run_seed % 7] : ONE_OF(components),
        .program_bytes = run_seed % 7 == 1 ? below(2) : 1,
        .has_communicator = others > 0,
        .has_several_programs = run_seed % 2,
    };
    profile->job = tt_copy(arena, &member, 1, sizeof member);
    profile->started_at = some_time();
    profile->component_regions = run_seed % 4 == 1 && below(4) ? (below(4) ? "step, io" : "io") : "";
}

tt_profile *random_profile(tt_arena *arena, unsigned short run_seed, int64_t rank, int64_t ranks)
{
    static const char *const hosts[] = {"node1", "node2", "node3"};
    seed[0] = 1;
    seed[1] = (unsigned short)rank;
    seed[2] = run_seed;
    below(2);
    tt_profile *profile = TT_NEW(arena, tt_profile, 1);
    profile->run = (tt_run_identity){"0123456789abcdef", "model", ranks};
    profile->rank = rank;
    profile->host = ONE_OF(hosts);
    profile->written_at = some_time();
    profile->ending = run_seed % 3 == 0 ? below(TT_ENDING_ABORT + 1) : TT_ENDING_EXIT;
    profile->signal = profile->ending == TT_ENDING_SIGNAL ? 1 + below(30) : 0;
    profile->elapsed = some_time();
    profile->clock = "tsc";
    profile->ticks_per_second = 3000000000;
    profile->pair_cost_ps = 20000;
    profile->peak_resident_bytes = below(3) << 20;
    profile->mpi_wrapped = run_seed % 2;
    profile->io_wrapped = run_seed / 2 % 2;
    profile->counters_estimated = profile->rank % 3 == 1;
    profile->placement =
        (tt_placement){.busy_threads = below(4), .cpus = 2, .numa_nodes = below(3), .host_cpus = 8};
    *TT_PUSH(arena, &profile->placement.cores) = below(200);
    *TT_PUSH(arena, &profile->placement.full_cores) = below(20);
    profile->step_length = rank % 3 == 2 ? 0 : 1800000000 + (run_seed % 5 == 0 ? rank : 0);
    for (int64_t i = 0; i < (rank + run_seed) % 3; i++) {
        *TT_PUSH(arena, &profile->description) = (tt_fact){hosts[i], hosts[rank % 3]};
    }
    add_regions(arena, profile);
    for (int64_t number = 0; number < 3; number += 1 + below(3)) {
        add_thread(arena, profile, number);
    }
    add_samples_and_notes(arena, profile);
    add_files(arena, profile);
    if (below(4)) {
        add_steps(arena, profile);
    }
    if (run_seed % 4 != 3 && below(8)) {
        add_hot_lines(arena, profile);
    }
    if (below(2)) {
        add_traffic(arena, profile);
    }
    if (run_seed % 5 != 4) {
        add_job(arena, profile, run_seed);
    }
    return profile;
}
