/* Combining two merges. */
#include "profile/merge.h"

tt_merged_counter *tt_merge_counter(tt_arena *arena, tt_merge *merge, const char *name, uint64_t order)
{
    TT_EACH (tt_merged_counter, counter, merge->counters) {
        if (strcmp(counter->name, name) == 0) {
            counter->order = order < counter->order ? order : counter->order;
            return counter;
        }
    }
    tt_merged_counter *added = TT_PUSH(arena, &merge->counters);
    added->name = tt_copy_text(arena, name);
    added->order = order;
    return added;
}

/* Returns where each path of `from` is in `into`. */
static int64_t *unite_paths(tt_arena *arena, tt_merge *into, const tt_merge *from)
{
    TT_RESERVE(arena, &into->places, from->paths.list.count);
    into->places.count = from->paths.list.count;
    int64_t *places = into->places.items;
    TT_RESERVE(arena, &into->paths.list, from->paths.list.count);
    TT_RESERVE(arena, &into->regions, from->paths.list.count);
    for (int64_t i = 0; i < from->paths.list.count; i++) {
        const tt_path *path = &from->paths.list.items[i];
        int64_t parent = path->parent == TT_NONE ? TT_NONE : places[path->parent];
        places[i] = tt_paths_import(arena, &into->paths, parent, path, i > 0 ? places[i - 1] + 1 : 0);
        if (places[i] == into->regions.count) {
            *TT_PUSH(arena, &into->regions) = (tt_merged_region){.order = UINT64_MAX, .shortest = INT64_MAX};
        }
    }
    return places;
}

void tt_merged_region_add(tt_merged_region *into, const tt_merged_region *from)
{
    into->order = from->order < into->order ? from->order : into->order;
    into->calls = tt_sum(into->calls, from->calls);
    into->open = tt_sum(into->open, from->open);
    into->all_threads = tt_sum(into->all_threads, from->all_threads);
    into->shortest = tt_min(into->shortest, from->shortest);
    into->longest = tt_max(into->longest, from->longest);
    into->bytes = tt_sum(into->bytes, from->bytes);
    into->threads = (int32_t)tt_max(into->threads, from->threads);
    into->kind = (int32_t)tt_kind_of_both(into->kind, from->kind);
}

TT_INLINE tt_spread wall_at(const tt_merge *merge, int64_t path)
{
    const tt_narrow_column *narrow = &merge->narrow[TT_WALL];
    return tt_narrow_has(narrow, path)
               ? tt_spread_of(tt_flip_narrow(narrow->items[path]), merge->run.lowest_rank)
               : *tt_column_at(&merge->columns[TT_WALL], path);
}

/* Before the columns are combined, since it asks them which side has the extremes. */
static void combine_regions(tt_merge *into, const tt_merge *from, const int64_t *places)
{
    for (int64_t i = 0; i < from->regions.count; i++) {
        tt_merged_region *ours = &into->regions.items[places[i]];
        const tt_merged_region *theirs = &from->regions.items[i];
        const tt_spread *our_wall = tt_column_at(&into->columns[TT_WALL], places[i]);
        tt_spread their_wall = wall_at(from, i);
        ours->min_thread = tt_spread_takes_min(our_wall, &their_wall) ? theirs->min_thread : ours->min_thread;
        ours->max_thread = tt_spread_takes_max(our_wall, &their_wall) ? theirs->max_thread : ours->max_thread;
        tt_merged_region_add(ours, theirs);
    }
}

static void combine_column(tt_arena *arena, tt_column *into, const tt_column *from, const int64_t *places,
                           int64_t paths)
{
    for (int64_t i = 0; i < from->count; i++) {
        if (from->items[i].count > 0) {
            tt_spread_combine(tt_column_entry(arena, into, places[i], paths), &from->items[i]);
        }
    }
}

static void combine_narrow(tt_arena *arena, tt_column *into, const tt_narrow_column *from, int64_t rank,
                           const int64_t *places, int64_t paths)
{
    for (int64_t i = 0; i < from->count; i++) {
        if (tt_narrow_has(from, i)) {
            tt_spread theirs = tt_spread_of(tt_flip_narrow(from->items[i]), rank);
            tt_spread_combine(tt_column_entry(arena, into, places[i], paths), &theirs);
        }
    }
}

void tt_merge_widen(tt_arena *arena, tt_merge *merge)
{
    for (int metric = 0; metric < TT_METRIC_COUNT; metric++) {
        tt_narrow_column *narrow = &merge->narrow[metric];
        for (int64_t path = 0; path < narrow->count; path++) {
            if (tt_narrow_has(narrow, path)) {
                *tt_column_entry(arena, &merge->columns[metric], path, narrow->count) =
                    tt_spread_of(tt_flip_narrow(narrow->items[path]), merge->run.lowest_rank);
            }
        }
        *narrow = (tt_narrow_column){0};
    }
}

static void combine_sums(tt_arena *arena, tt_integers *into, const tt_integers *from, const int64_t *places,
                         int64_t paths)
{
    if (from->count > 0) {
        TT_RESERVE(arena, into, paths);
        into->count = paths;
    }
    for (int64_t i = 0; i < from->count; i++) {
        into->items[places[i]] = tt_sum(into->items[places[i]], from->items[i]);
    }
}

static void combine_columns(tt_arena *arena, tt_merge *into, const tt_merge *from, const int64_t *places)
{
    int64_t paths = into->regions.count;
    for (int metric = 0; metric < TT_METRIC_COUNT; metric++) {
        combine_column(arena, &into->columns[metric], &from->columns[metric], places, paths);
        combine_narrow(arena, &into->columns[metric], &from->narrow[metric], from->run.lowest_rank, places,
                       paths);
        combine_column(arena, &into->whole_calls[metric], &from->whole_calls[metric], places, paths);
    }
    TT_EACH (const tt_merged_counter, theirs, from->counters) {
        tt_merged_counter *ours = tt_merge_counter(arena, into, theirs->name, theirs->order);
        ours->estimated |= theirs->estimated;
        combine_column(arena, &ours->column, &theirs->column, places, paths);
    }
    for (int bin = 0; bin < TT_MAX_BINS; bin++) {
        combine_sums(arena, &into->bin_walls[bin], &from->bin_walls[bin], places, paths);
        combine_sums(arena, &into->bin_apart[bin], &from->bin_apart[bin], places, paths);
    }
}

static void combine_notes(tt_arena *arena, tt_merge *into, const tt_merge *from)
{
    for (int64_t i = 0; i < from->notes.count; i++) {
        const tt_path *subject = &from->note_subjects.list.items[i];
        const tt_merged_note *theirs = &from->notes.items[i];
        int64_t index = tt_paths_import(arena, &into->note_subjects, subject->parent, subject, i);
        tt_merged_note *ours =
            index < into->notes.count ? &into->notes.items[index] : TT_PUSH(arena, &into->notes);
        if (ours->ranks.count == 0 || theirs->ranks.lowest[0] < ours->ranks.lowest[0]) {
            ours->detail = tt_copy_text(arena, theirs->detail);
            ours->path = theirs->path;
        }
        ours->count = tt_sum(ours->count, theirs->count);
        ours->longest = tt_max(ours->longest, theirs->longest);
        tt_rank_set_combine(&ours->ranks, &theirs->ranks);
    }
}

static void combine_host(tt_merged_host *ours, const tt_merged_host *theirs)
{
    tt_rank_set_combine(&ours->ranks, &theirs->ranks);
    tt_spread_combine(&ours->work, &theirs->work);
    ours->busy_threads = tt_sum(ours->busy_threads, theirs->busy_threads);
    ours->cpus_used = tt_sum(ours->cpus_used, theirs->cpus_used);
    ours->spanning_ranks += theirs->spanning_ranks;
    ours->cpus = tt_max(ours->cpus, theirs->cpus);
    ours->cores = tt_max(ours->cores, theirs->cores);
    ours->numa_nodes = tt_max(ours->numa_nodes, theirs->numa_nodes);
    ours->packages = tt_max(ours->packages, theirs->packages);
    for (int word = 0; word < TT_CORE_WORDS; word++) {
        uint64_t needed_by_both = ours->full_cores[word] & theirs->full_cores[word];
        ours->contested_cores[word] |= theirs->contested_cores[word] | needed_by_both;
        ours->full_cores[word] |= theirs->full_cores[word];
        ours->used_cores[word] |= theirs->used_cores[word];
    }
}

static void combine_hosts(tt_arena *arena, tt_merge *into, const tt_merge *from)
{
    int64_t at = 0;
    TT_EACH (const tt_merged_host, theirs, from->hosts) {
        while (at < into->hosts.count && into->hosts.items[at].hash < theirs->hash) {
            at++;
        }
        if (at < into->hosts.count && into->hosts.items[at].hash == theirs->hash) {
            combine_host(&into->hosts.items[at], theirs);
        } else if (at < TT_MAX_HOSTS) {
            int64_t count = tt_min(into->hosts.count + 1, TT_MAX_HOSTS);
            TT_RESERVE(arena, &into->hosts, count);
            memmove(&into->hosts.items[at + 1], &into->hosts.items[at],
                    (size_t)(count - 1 - at) * sizeof *theirs);
            into->hosts.items[at] = *theirs;
            into->hosts.count = count;
        }
    }
}

static void combine_bin(tt_merged_bin *ours, const tt_merged_bin *theirs)
{
    if (theirs->ranks == 0) {
        return;
    }
    ours->mixed_hosts |=
        theirs->mixed_hosts || (ours->ranks > 0 && strcmp(ours->host.text, theirs->host.text) != 0);
    if (ours->ranks == 0 || theirs->lowest_rank < ours->lowest_rank) {
        ours->lowest_rank = theirs->lowest_rank;
        ours->host = theirs->host;
    }
    ours->ranks += theirs->ranks;
    ours->elapsed = tt_sum(ours->elapsed, theirs->elapsed);
    ours->mpi = tt_sum(ours->mpi, theirs->mpi);
    ours->blocked = tt_sum(ours->blocked, theirs->blocked);
    ours->io_outside_mpi = tt_sum(ours->io_outside_mpi, theirs->io_outside_mpi);
    ours->starved = tt_sum(ours->starved, theirs->starved);
}

static void take_description(tt_arena *arena, tt_merge *into, const tt_merge *from)
{
    into->description.count = 0;
    TT_EACH (const tt_fact, fact, from->description) {
        *TT_PUSH(arena, &into->description) =
            (tt_fact){tt_copy_text(arena, fact->key), tt_copy_text(arena, fact->value)};
    }
}

static void combine_jobs(tt_merged_job *ours, const tt_merged_job *theirs, bool theirs_are_lower)
{
    tt_merged_job both = theirs_are_lower ? *theirs : *ours;
    both.is_mixed = ours->is_mixed || theirs->is_mixed ||
                    (ours->members.count > 0 && theirs->members.count > 0 && ours->key != theirs->key);
    both.members = ours->members;
    tt_rank_set_combine(&both.members, &theirs->members);
    *ours = both;
}

static bool has_lower_rank(const tt_merged_run *theirs, const tt_merged_run *ours)
{
    return ours->work.count == 0 || theirs->lowest_rank < ours->lowest_rank;
}

static void combine_runs(tt_merged_run *ours, const tt_merged_run *theirs)
{
    combine_jobs(&ours->job, &theirs->job, has_lower_rank(theirs, ours));
    if (has_lower_rank(theirs, ours)) {
        ours->lowest_rank = theirs->lowest_rank;
        ours->ranks = theirs->ranks;
        ours->id = theirs->id;
        ours->program = theirs->program;
    }
    if (tt_spread_takes_max(&ours->work, &theirs->work)) {
        ours->slowest_host = theirs->slowest_host;
    }
    if (theirs->unwritten.count > 0 &&
        (ours->unwritten.count == 0 || theirs->unwritten.lowest[0] < ours->unwritten.lowest[0])) {
        ours->write_error = theirs->write_error;
    }
    ours->samples = tt_sum(ours->samples, theirs->samples);
    ours->traced_ranks = tt_sum(ours->traced_ranks, theirs->traced_ranks);
    ours->started_at = tt_max(ours->started_at, theirs->started_at);
    tt_file_use_add(&ours->all_files, &theirs->all_files);
    ours->written_at = tt_max(ours->written_at, theirs->written_at);
    ours->openmp_threads = tt_max(ours->openmp_threads, theirs->openmp_threads);
    tt_spread_combine(&ours->work, &theirs->work);
    tt_spread_combine(&ours->peak_resident, &theirs->peak_resident);
    tt_spread_combine(&ours->step_length, &theirs->step_length);
    tt_spread_combine(&ours->starved, &theirs->starved);
    tt_rank_set_combine(&ours->unwritten, &theirs->unwritten);
    for (int bin = 0; bin < TT_MAX_BINS; bin++) {
        combine_bin(&ours->bins[bin], &theirs->bins[bin]);
    }
}

void tt_merge_combine(tt_arena *arena, tt_merge *into, const tt_merge *from)
{
    if (from->run.work.count == 0) {
        return;
    }
    tt_merge_widen(arena, into);
    const int64_t *places = unite_paths(arena, into, from);
    combine_regions(into, from, places);
    combine_columns(arena, into, from, places);

    combine_notes(arena, into, from);
    combine_hosts(arena, into, from);
    if (has_lower_rank(&from->run, &into->run)) {
        take_description(arena, into, from);
        into->component_regions = tt_copy_text(arena, from->component_regions);
    }
    combine_runs(&into->run, &from->run);
    tt_cells_combine(arena, &into->collectives, &from->collectives, TT_SAMPLED_CALLS);
    tt_cells_combine(arena, &into->exchanges, &from->exchanges, TT_SAMPLED_CALLS);
    tt_merge_combine_steps(arena, into, from);
    tt_traffic_combine(arena, &into->traffic, &from->traffic);
    for (int kind = 0; kind < TT_RANKING_COUNT; kind++) {
        tt_ranking_combine(arena, &into->rankings[kind], &from->rankings[kind]);
    }
}

void tt_merge_add(tt_arena *arena, tt_merge *into, const tt_profile *profile)
{
    tt_arena scratch = tt_arena_scratch(arena);
    tt_merge_combine(arena, into, tt_merge_of(&scratch, profile));
    tt_arena_free(&scratch);
}
