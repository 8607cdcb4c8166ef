/* One rank's profile as a merge: this is where its threads become one time per region.
 * The profile's region i is the merge's path i + 1. */
#include "profile/merge.h"

#include "base/hash.h"

typedef struct {
    tt_arena *arena;
    tt_merge *merge;
    const tt_profile *profile;
    int64_t paths;
} builder;

static void set_metric(const builder *in, tt_metric metric, int64_t path, int64_t value)
{
    *tt_column_entry(in->arena, &in->merge->columns[metric], path, in->paths) =
        tt_spread_of(value, in->profile->rank);
}

static int64_t metric_at(const builder *in, tt_metric metric, int64_t path)
{
    return tt_column_at(&in->merge->columns[metric], path)->max;
}

static uint64_t order_of(const builder *in, int64_t place)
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

static void add_paths(const builder *in)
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

/* Memory belongs to the process, so threads' readings of it must not be added up. */
static void add_reading(const builder *in, int64_t path, const tt_reading *reading, bool on_slowest_thread)
{
    static const char *const names[TT_METRIC_COUNT] = {
        [TT_USER] = TT_READING_USER,
        [TT_SYSTEM] = TT_READING_SYSTEM,
        [TT_RESIDENT] = TT_READING_RESIDENT,
        [TT_VIRTUAL] = TT_READING_VIRTUAL,
        [TT_HIGH_WATER] = TT_READING_HIGH_WATER,
    };
    int metric = TT_USER;
    while (metric < TT_METRIC_COUNT && strcmp(names[metric], reading->name) != 0) {
        metric++;
    }
    tt_merge *merge = in->merge;
    bool is_counter = metric == TT_METRIC_COUNT;
    tt_column *column =
        is_counter
            ? &tt_merge_counter(in->arena, merge, reading->name, order_of(in, merge->counters.count))->column
            : &merge->columns[metric];
    tt_spread *entry = tt_column_entry(in->arena, column, path, in->paths);
    if (is_counter || metric < TT_RESIDENT) {
        *entry = tt_spread_of(tt_sum(entry->max, tt_max(reading->total, 0)), in->profile->rank);
    } else if (on_slowest_thread) {
        *entry = tt_spread_of(reading->total, in->profile->rank);
    }
}

static void add_row(const builder *in, const tt_row *row, int64_t thread_number)
{
    int64_t path = row->region + 1;
    tt_merged_region *region = &in->merge->regions.items[path];
    bool is_slowest = region->threads == 0 || row->wall > metric_at(in, TT_WALL, path);
    if (is_slowest) {
        region->min_thread = (int32_t)tt_min(thread_number, INT32_MAX);
        region->max_thread = region->min_thread;
        set_metric(in, TT_WALL, path, row->wall);
        set_metric(in, TT_SELF, path, row->self);
        set_metric(in, TT_OVERHEAD, path, tt_row_overhead(in->profile, row));
        if (row->calls > 1) {
            set_metric(in, TT_CALL_DEVIATION, path, row->deviation);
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

static void add_threads(const builder *in)
{
    const tt_profile *profile = in->profile;
    tt_merged_region *whole = &in->merge->regions.items[TT_WHOLE_RUN];
    int64_t covered = 0;
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        int64_t top_level = 0;
        TT_EACH (const tt_row, row, thread->rows) {
            add_row(in, row, thread->number);
            top_level =
                tt_sum(top_level, profile->regions.items[row->region].parent == TT_NONE ? row->wall : 0);
        }
        covered = tt_max(covered, top_level);
        whole->threads += thread->rows.count > 0;
    }
    /* Times that were added from outside can pass the elapsed time; no share may pass 100%. */
    set_metric(in, TT_WALL, TT_WHOLE_RUN, tt_max(profile->elapsed, covered));
    set_metric(in, TT_SELF, TT_WHOLE_RUN, tt_max(profile->elapsed - covered, 0));

    tt_integers *bin_wall = &in->merge->bin_walls[tt_bin_of(profile->rank, profile->run.ranks)];
    TT_RESERVE(in->arena, bin_wall, in->paths);
    for (int64_t path = 0; path < in->paths; path++) {
        const tt_merged_region *region = &in->merge->regions.items[path];
        *TT_PUSH(in->arena, bin_wall) = metric_at(in, TT_WALL, path);
        if (path != TT_WHOLE_RUN && region->threads > 0 && whole->threads > 1) {
            set_metric(in, TT_THREAD_MEAN, path, region->all_threads / region->threads);
        }
    }
}

/* By path: the most time that one thread spent under it in calls of the chosen kinds. */
static int64_t *time_in_mpi(const builder *in, tt_arena *scratch, bool (*is_chosen)(int64_t kind))
{
    int64_t *most = TT_NEW(scratch, int64_t, in->paths);
    int64_t *under = TT_NEW(scratch, int64_t, in->paths);
    TT_EACH (const tt_thread_profile, thread, in->profile->threads) {
        bool has_calls = false;
        TT_EACH (const tt_row, row, thread->rows) {
            if (is_chosen(in->profile->regions.items[row->region].kind)) {
                under[row->region + 1] = row->wall;
                has_calls = true;
            }
        }
        for (int64_t path = in->paths - 1; has_calls && path >= 0; path--) {
            int64_t parent = in->merge->paths.list.items[path].parent;
            if (parent != TT_NONE && !is_chosen(in->merge->regions.items[parent].kind)) {
                under[parent] = tt_sum(under[parent], under[path]);
            }
            most[path] = tt_max(most[path], tt_min(under[path], metric_at(in, TT_WALL, path)));
            under[path] = 0;
        }
    }
    return most;
}

static void add_mpi(const builder *in)
{
    tt_merge *merge = in->merge;
    tt_arena scratch = tt_arena_scratch(in->arena);
    const int64_t *in_mpi = time_in_mpi(in, &scratch, tt_is_mpi);
    const int64_t *blocked = time_in_mpi(in, &scratch, tt_may_wait);
    for (int64_t path = 0; path < in->paths; path++) {
        if (tt_column_at(&merge->columns[TT_WALL], path)->count > 0) {
            set_metric(in, TT_MPI, path, in_mpi[path]);
            set_metric(in, TT_WORK, path, metric_at(in, TT_WALL, path) - in_mpi[path]);
            set_metric(in, TT_WAIT, path, blocked[path]);
        }
    }
    tt_arena_free(&scratch);

    TT_EACH (const tt_call_sample, sample, in->profile->call_samples) {
        int64_t path = sample->region + 1;
        tt_cells *cells = tt_kinds[merge->regions.items[path].kind].meeting == TT_MEETS_PARTNERS
                              ? &merge->exchanges
                              : &merge->collectives;
        *TT_PUSH(in->arena, cells) = tt_cell_of((uint64_t)sample->key, merge->paths.list.items[path].hash,
                                                sample->bytes, sample->duration, in->profile->rank);
    }
    tt_cells_sort(&merge->exchanges);
    tt_cells_sort(&merge->collectives);
}

static void add_note(const builder *in, const tt_note *note, int64_t longest)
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

static void add_notes(const builder *in)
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

static void add_host(const builder *in)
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

static void add_run(const builder *in)
{
    const tt_profile *profile = in->profile;
    tt_merged_run *run = &in->merge->run;
    int64_t elapsed = metric_at(in, TT_WALL, TT_WHOLE_RUN);
    int64_t in_mpi = metric_at(in, TT_MPI, TT_WHOLE_RUN);
    run->ranks = profile->run.ranks;
    run->lowest_rank = profile->rank;
    run->id = label_of(profile->run.id);
    run->program = label_of(profile->run.program);
    run->slowest_host = label_of(profile->host);
    run->written_at = profile->written_at;
    run->openmp_threads = profile->openmp_threads;
    run->work = tt_spread_of(elapsed - in_mpi, profile->rank);
    if (profile->peak_resident_bytes > 0) {
        run->peak_resident = tt_spread_of(profile->peak_resident_bytes, profile->rank);
    }
    run->starved = tt_spread_of(tt_starved_time(profile, elapsed, in_mpi), profile->rank);
    run->bins[tt_bin_of(profile->rank, profile->run.ranks)] = (tt_merged_bin){
        .ranks = 1,
        .lowest_rank = profile->rank,
        .elapsed = elapsed,
        .mpi = in_mpi,
        .blocked = metric_at(in, TT_WAIT, TT_WHOLE_RUN),
        .starved = run->starved.max,
        .host = run->slowest_host,
    };
}

tt_merge *tt_merge_of(tt_arena *arena, const tt_profile *profile)
{
    builder in = {arena, TT_NEW(arena, tt_merge, 1), profile, profile->regions.count + 1};
    add_paths(&in);
    add_threads(&in);
    TT_EACH (tt_merged_counter, counter, in.merge->counters) {
        counter->estimated = profile->counters_estimated != 0;
    }
    if (profile->mpi_wrapped) {
        add_mpi(&in);
    }
    add_notes(&in);
    add_run(&in);
    add_host(&in);
    if (profile->steps) {
        tt_merge_fill_steps(arena, in.merge, profile);
    }
    return in.merge;
}
