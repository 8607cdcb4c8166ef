/* One rank's profile as a merge: this is where its threads become one time per region. */
#include "profile/merge_rank.h"

#include "base/hash.h"

static uint64_t order_of(const tt_rank_merge *in, int64_t place)
{
    return (uint64_t)in->profile->rank << 32 | (uint64_t)place;
}

static tt_label label_of(const char *text)
{
    tt_label label = {0};
    size_t length = strnlen(text, sizeof label.text - 1);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) {
        length--; /* not in the middle of a character */
    }
    memcpy(label.text, text, length);
    return label;
}

static void add_paths(const tt_rank_merge *in)
{
    tt_merge *merge = in->merge;
    TT_RESERVE(in->arena, &merge->paths.list, in->paths);
    TT_RESERVE(in->arena, &merge->regions, in->paths);
    for (int64_t path = 0; path < in->paths; path++) {
        tt_region region = path > 0 ? in->profile->regions.items[path - 1] : (tt_region){"", TT_NONE - 1, 0};
        tt_paths_append(in->arena, &merge->paths, region.parent + 1, region.name);
        *TT_PUSH(in->arena, &merge->regions) = (tt_merged_region){
            .order = order_of(in, path), .shortest = INT64_MAX, .kind = (int32_t)region.kind};
    }
}

static void add_reading(const tt_rank_merge *in, int64_t path, const tt_reading *reading,
                        bool on_slowest_thread)
{
    tt_metric metric = tt_metric_of_reading(reading->name);
    tt_merge *merge = in->merge;
    int64_t gain = tt_max(reading->total, 0);
    if (metric == TT_METRIC_COUNT) {
        tt_merged_counter *counter =
            tt_merge_counter(in->arena, merge, reading->name, order_of(in, merge->counters.count));
        tt_spread *entry = tt_column_entry(in->arena, &counter->column, path, in->paths);
        *entry = tt_spread_of(tt_sum(entry->max, gain), in->profile->rank);
    } else if (tt_metrics[metric].source == TT_SOURCE_THREAD) {
        tt_set_metric(in, metric, path, tt_sum(tt_metric_at(in, metric, path), gain));
    } else if (on_slowest_thread) {
        tt_set_metric(in, metric, path, reading->total);
    }
}

static void add_row(const tt_rank_merge *in, const tt_row *row, int64_t thread_number)
{
    int64_t path = row->region + 1;
    tt_merged_region *region = &in->merge->regions.items[path];
    bool is_slowest = region->threads == 0 || row->wall > tt_metric_at(in, TT_WALL, path);
    if (is_slowest) {
        region->min_thread = (int32_t)tt_min(thread_number, INT32_MAX);
        region->max_thread = region->min_thread;
        tt_set_metric(in, TT_WALL, path, row->wall);
        tt_set_metric(in, TT_SELF, path, row->self);
        tt_set_metric(in, TT_PAUSED, path, row->paused);
        tt_set_metric(in, TT_MPI_STARTUP, path, row->mpi_startup);
        tt_set_metric(in, TT_HANDED_OVER, path, row->handed_over);
        tt_set_metric(in, TT_OVERHEAD, path, tt_row_overhead(in->profile, row));
        if (row->calls > 1) {
            tt_set_metric(in, TT_CALL_DEVIATION, path, row->deviation);
        }
    }
    region->threads++;
    region->calls = tt_sum(region->calls, row->calls);
    region->open += row->open;
    region->all_threads = tt_sum(region->all_threads, row->wall);
    region->bytes = tt_sum(region->bytes, row->bytes);
    if (row->calls > row->recursive) {
        region->shortest = tt_min(region->shortest, row->shortest);
        region->longest = tt_max(region->longest, row->longest);
    }
    TT_EACH (const tt_reading, reading, row->readings) {
        add_reading(in, path, reading, is_slowest);
    }
}

/* Pauses, MPI's start and end, and what service threads do. */
static void add_time_apart(const tt_rank_merge *in)
{
    tt_integers *apart = &in->merge->bin_apart[tt_bin_of(in->profile->rank, in->profile->run.ranks)];
    for (int64_t path = 0; path < in->paths; path++) {
        int64_t wall = tt_metric_at(in, TT_WALL, path);
        int64_t time = in->profile->mpi_wrapped ? wall - tt_metric_at(in, TT_COUNTED, path)
                                                : tt_sum(tt_metric_at(in, TT_PAUSED, path),
                                                         tt_metric_at(in, TT_MPI_STARTUP, path));
        if (time > 0) {
            TT_RESERVE(in->arena, apart, in->paths);
            apart->count = in->paths;
            apart->items[path] = tt_min(time, wall);
        }
    }
}

static void add_threads(const tt_rank_merge *in)
{
    const tt_profile *profile = in->profile;
    tt_merged_region *whole = &in->merge->regions.items[TT_WHOLE_RUN];
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            add_row(in, row, thread->number);
        }
        whole->threads += thread->rows.count > 0;
    }
    whole->threads = (int32_t)tt_min(tt_max(whole->threads, profile->team_width), INT32_MAX);
    tt_merge_fill_accounts(in);
    add_time_apart(in);

    tt_integers *bin_wall = &in->merge->bin_walls[tt_bin_of(profile->rank, profile->run.ranks)];
    TT_RESERVE(in->arena, bin_wall, in->paths);
    for (int64_t path = 0; path < in->paths; path++) {
        const tt_merged_region *region = &in->merge->regions.items[path];
        *TT_PUSH(in->arena, bin_wall) = tt_metric_at(in, TT_WALL, path);
        if (path != TT_WHOLE_RUN && region->threads > 0 && whole->threads > 1) {
            tt_set_metric(in, TT_THREAD_MEAN, path, region->all_threads / region->threads);
        }
    }
}

static void add_note(const tt_rank_merge *in, const tt_note *note, int64_t longest)
{
    tt_merge *merge = in->merge;
    int64_t index = tt_paths_add(in->arena, &merge->note_subjects, TT_PATH_TAG(note->kind), note->subject);
    if (index == merge->notes.count) {
        *TT_PUSH(in->arena, &merge->notes) = (tt_merged_note){
            .detail = note->detail,
            .path = note->region == TT_NONE ? 0 : merge->paths.list.items[note->region + 1].hash,
            .longest = longest,
            .ranks = tt_rank_set_of(in->profile->rank),
        };
    }
    merge->notes.items[index].count = tt_sum(merge->notes.items[index].count, note->count);
}

static void add_notes(const tt_rank_merge *in)
{
    const tt_profile *profile = in->profile;
    TT_EACH (const tt_note, note, profile->notes) {
        add_note(in, note, 0);
    }
    tt_note where = {TT_NOTE_CUT_SHORT, "", "", TT_NONE, 1};
    int64_t where_for = 0;
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        int64_t open_for = 0;
        int64_t open = tt_innermost_open(thread, &open_for);
        if (open == TT_NONE) {
            continue;
        }
        const char *path = tt_profile_path(in->arena, profile, open);
        if (profile->ending == TT_ENDING_EXIT) {
            add_note(in, &(tt_note){TT_NOTE_OPEN_AT_EXIT, path, "", open, 1}, 0);
        }
        if (where.region == TT_NONE) {
            where.subject = path;
            where.region = open;
            where_for = open_for;
        }
    }
    if (profile->ending >= TT_ENDING_SNAPSHOT) {
        add_note(in, &where, where_for);
        add_note(in, &(tt_note){TT_NOTE_ENDING, tt_ending_text(in->arena, profile), "", TT_NONE, 1}, 0);
    }
}

static void set_bits(uint64_t *words, const tt_integers *bits)
{
    TT_EACH (const int64_t, bit, *bits) {
        if (*bit / 64 < TT_CORE_WORDS) {
            words[*bit / 64] |= UINT64_C(1) << *bit % 64;
        }
    }
}

static void add_host(const tt_rank_merge *in)
{
    const tt_placement *placement = &in->profile->placement;
    tt_merged_host *host = TT_PUSH(in->arena, &in->merge->hosts);
    host->name = label_of(in->profile->host);
    host->hash = tt_hash_pair(tt_hash_text(host->name.text), 0);
    host->ranks = tt_rank_set_of(in->profile->rank);
    host->work = in->merge->run.work;
    host->busy_threads = placement->busy_threads;
    host->cpus_used = placement->cpus;
    host->spanning_ranks = placement->numa_nodes > 1;
    host->cpus = placement->host_cpus;
    host->cores = placement->host_cores;
    host->numa_nodes = placement->host_numa_nodes;
    host->packages = placement->host_packages;
    set_bits(host->used_cores, &placement->cores);
    set_bits(host->full_cores, &placement->full_cores);
}

static tt_merged_job job_of(const tt_profile *profile)
{
    const tt_job_member *job = profile->job;
    return (tt_merged_job){
        .id = label_of(job->id),
        .component = label_of(job->component),
        .key = tt_component_key(profile),
        .ranks = job->ranks,
        .members = tt_rank_set_of(job->rank),
        .has_communicator = job->has_communicator != 0,
        .has_several_programs = job->has_several_programs != 0,
    };
}

static void add_run(const tt_rank_merge *in)
{
    const tt_profile *profile = in->profile;
    tt_merged_run *run = &in->merge->run;
    int64_t elapsed = tt_metric_at(in, profile->mpi_wrapped ? TT_COUNTED : TT_WALL, TT_WHOLE_RUN);
    int64_t in_mpi = tt_metric_at(in, TT_MPI, TT_WHOLE_RUN);
    run->ranks = profile->run.ranks;
    run->lowest_rank = profile->rank;
    run->id = label_of(profile->run.id);
    run->program = label_of(profile->run.program);
    run->slowest_host = label_of(profile->host);
    run->job = profile->job ? job_of(profile) : run->job;
    in->merge->component_regions = profile->component_regions ? profile->component_regions : "";
    run->started_at = profile->started_at;
    run->written_at = profile->written_at;
    run->openmp_threads = profile->openmp_threads;
    run->traced_ranks = profile->trace != NULL;
    run->work = tt_spread_of(elapsed - in_mpi, profile->rank);
    if (profile->peak_resident_bytes > 0) {
        run->peak_resident = tt_spread_of(profile->peak_resident_bytes, profile->rank);
    }
    if (profile->step_length > 0) {
        run->step_length = tt_spread_of(profile->step_length, profile->rank);
    }
    in->merge->description = profile->description;
    if (profile->scheduling) {
        run->starved = tt_spread_of(tt_starved_time(profile, elapsed, in_mpi), profile->rank);
    }
    run->bins[tt_bin_of(profile->rank, profile->run.ranks)] = (tt_merged_bin){
        .ranks = 1,
        .lowest_rank = profile->rank,
        .elapsed = elapsed,
        .mpi = in_mpi,
        .blocked = tt_metric_at(in, TT_WAIT, TT_WHOLE_RUN),
        .io_outside_mpi = tt_metric_at(in, TT_IO_OUTSIDE_MPI, TT_WHOLE_RUN),
        .starved = run->starved.max,
        .host = run->slowest_host,
    };
}

tt_merge *tt_merge_of(tt_arena *arena, const tt_profile *profile)
{
    tt_rank_merge in = {arena, TT_NEW(arena, tt_merge, 1), profile, profile->regions.count + 1};
    add_paths(&in);
    add_threads(&in);
    TT_EACH (tt_merged_counter, counter, in.merge->counters) {
        counter->estimated = profile->counters_estimated != 0;
    }
    add_notes(&in);
    add_run(&in);
    add_host(&in);
    if (profile->steps) {
        tt_merge_fill_steps(&in);
    }
    tt_merge_fill_whole_calls(&in);
    if (profile->traffic) {
        in.merge->traffic = *profile->traffic;
    }
    if (profile->sampling) {
        tt_merge_fill_hot_spots(&in);
    }
    tt_merge_fill_files(&in);
    for (int kind = 0; kind < TT_RANKING_COUNT; kind++) {
        tt_ranking_close(&in.merge->rankings[kind], profile->rank);
    }
    return in.merge;
}
