#include "analysis/analysis.h"

#include "analysis/components.h"

#include <stdlib.h>

enum {
    EVEN_SNAPSHOTS_SHARE = 50, /* their times differ by at most 1/50 of the run */
    HEAT_MAP_SHARE = 5000      /* a region gets `by_bin` if it takes 1/5000 of the run on some rank */
};

tt_summary_region *tt_region_of_path(const tt_analysis *analysis, int64_t path)
{
    tt_summary *summary = analysis->summary;
    return path == TT_WHOLE_RUN ? &summary->whole : &summary->regions.items[analysis->region_of_path[path]];
}

int64_t tt_path_of_hash(const tt_analysis *analysis, uint64_t hash)
{
    return hash ? tt_paths_find_hash(analysis->arena, &analysis->merge->paths, hash) : TT_NONE;
}

typedef struct {
    uint64_t order;
    int64_t index;
} ordered;

static int by_order(const void *a, const void *b)
{
    return TT_COMPARE(((const ordered *)a)->order, ((const ordered *)b)->order);
}

/* Siblings come as the lowest rank that has them met them, whatever the order of merging was. */
static void number_regions(tt_analysis *analysis)
{
    const tt_merge *merge = analysis->merge;
    int64_t count = merge->regions.count;
    tt_arena *arena = analysis->arena;
    ordered *keys = TT_NEW(arena, ordered, count);
    int64_t *parents = TT_NEW(arena, int64_t, count);
    int64_t *sequence = TT_NEW(arena, int64_t, count);
    bool is_sorted = true;
    for (int64_t path = 0; path < count; path++) {
        keys[path] = (ordered){merge->regions.items[path].order, path};
        is_sorted &= path == 0 || keys[path - 1].order < keys[path].order;
        parents[path] = merge->paths.list.items[path].parent;
    }
    if (!is_sorted) {
        qsort(keys, (size_t)count, sizeof *keys, by_order);
    }
    for (int64_t i = 0; i < count; i++) {
        sequence[i] = keys[i].index;
    }
    const int64_t *order = tt_depth_first(arena, parents, sequence, count);
    analysis->region_of_path = TT_NEW(arena, int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        analysis->region_of_path[order[i]] = i - 1;
    }
}

static tt_stat *new_stat(tt_arena *arena, const tt_spread *spread)
{
    tt_stat *stat = TT_NEW(arena, tt_stat, 1);
    *stat = tt_spread_stat(spread);
    return stat;
}

static int64_t bin_count(const tt_merge *merge)
{
    return tt_min(merge->run.ranks, TT_MAX_BINS);
}

static void fill_heat(const tt_analysis *analysis, tt_summary_region *region, int64_t path)
{
    const tt_merge *merge = analysis->merge;
    if (region->stats[TT_WALL]->max <
        tt_column_at(&merge->columns[TT_WALL], TT_WHOLE_RUN)->max / HEAT_MAP_SHARE) {
        return;
    }
    TT_RESERVE(analysis->arena, &region->by_bin, bin_count(merge));
    for (int64_t bin = 0; bin < bin_count(merge); bin++) {
        const tt_integers *walls = &merge->bin_walls[bin];
        *TT_PUSH(analysis->arena, &region->by_bin) =
            path < walls->count ? walls->items[path] / merge->run.bins[bin].ranks : 0;
    }
}

static bool is_worth_a_key(const tt_merge *merge, tt_metric metric, int64_t path)
{
    const tt_spread *spread = tt_column_at(&merge->columns[metric], path);
    if (metric == TT_THREAD_MEAN) {
        return merge->regions.items[path].threads > 1;
    }
    if (metric == TT_COUNTED) {
        const tt_spread *wall = tt_column_at(&merge->columns[TT_WALL], path);
        return spread->count == wall->count && spread->sum != wall->sum;
    }
    return spread->max > 0 || tt_metrics[metric].source != TT_SOURCE_RARE;
}

/* Those that any path has: few of all, as a rule. */
typedef struct {
    tt_metric items[TT_METRIC_COUNT];
    int count;
} metric_list;

static bool is_required(tt_metric metric)
{
    return metric == TT_WALL || metric == TT_SELF;
}

static void fill_region(const tt_analysis *analysis, const metric_list *metrics, int64_t path)
{
    const tt_merge *merge = analysis->merge;
    const tt_merged_region *merged = &merge->regions.items[path];
    tt_summary_region *region = tt_region_of_path(analysis, path);
    region->name = merge->paths.list.items[path].name;
    region->parent =
        path == TT_WHOLE_RUN ? TT_NONE : analysis->region_of_path[merge->paths.list.items[path].parent];
    region->calls = merged->calls;
    region->ranks = tt_min(tt_column_at(&merge->columns[TT_WALL], path)->count, merge->run.ranks);
    region->open = merged->open;
    region->threads = merged->threads;
    region->min_thread = merged->min_thread;
    region->max_thread = merged->max_thread;
    region->shortest_call = tt_min(merged->shortest, merged->longest);
    region->longest_call = merged->longest;
    region->kind = merged->kind;
    region->bytes = merged->bytes;
    for (int i = 0; i < metrics->count; i++) {
        tt_metric metric = metrics->items[i];
        const tt_spread *spread = tt_column_at(&merge->columns[metric], path);
        if (spread->count == 0 && !is_required(metric)) {
            continue;
        }
        if (is_required(metric) || is_worth_a_key(merge, metric, path)) {
            region->stats[metric] = new_stat(analysis->arena, spread);
        }
        bool is_thread_loss = metric == TT_OPENMP || tt_metrics[metric].group == TT_GROUP_OPENMP;
        if (is_thread_loss && spread->count > 0 && spread->count < region->ranks) {
            /* The other ranks started no team, and so lost nothing. */
            region->stats[metric]->mean = tt_clamp128(spread->sum / region->ranks);
            region->stats[metric]->min = 0;
        }
    }
    TT_EACH (const tt_merged_counter, counter, merge->counters) {
        const tt_spread *spread = tt_column_at(&counter->column, path);
        if (spread->count > 0) {
            *TT_PUSH(analysis->arena, &region->counters) =
                (tt_counter_stat){counter->name, tt_clamp128(spread->sum), spread->count,
                                  tt_spread_stat(spread), counter->estimated};
        }
    }
    fill_heat(analysis, region, path);
}

static void fill_regions(const tt_analysis *analysis)
{
    const tt_merge *merge = analysis->merge;
    metric_list metrics = {0};
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        if (merge->columns[metric].count > 0 || is_required(metric)) {
            metrics.items[metrics.count++] = metric;
        }
    }
    TT_RESERVE(analysis->arena, &analysis->summary->regions, merge->regions.count);
    analysis->summary->regions.count = merge->regions.count - 1;
    for (int64_t path = 0; path < merge->regions.count; path++) {
        fill_region(analysis, &metrics, path);
    }
}

static void fill_bins(const tt_analysis *analysis)
{
    const tt_merged_run *run = &analysis->merge->run;
    int64_t bins = bin_count(analysis->merge);
    for (int64_t i = 0; i < bins; i++) {
        const tt_merged_bin *merged = &run->bins[i];
        int64_t ranks = tt_max(merged->ranks, 1);
        *TT_PUSH(analysis->arena, &analysis->summary->bins) = (tt_bin){
            .first_rank = tt_first_rank_of_bin(i, run->ranks),
            .last_rank = tt_first_rank_of_bin(i + 1, run->ranks) - 1,
            .ranks = merged->ranks,
            .host = merged->host.text,
            .mixed_hosts = merged->mixed_hosts,
            .work = (merged->elapsed - merged->mpi) / ranks,
            .io_outside_mpi = merged->io_outside_mpi / ranks,
            .transfer = merged->mpi / ranks, /* until the waiting is known */
        };
    }
}

static int64_t count_bits(const uint64_t *words)
{
    int64_t count = 0;
    for (int word = 0; word < TT_CORE_WORDS; word++) {
        count += __builtin_popcountll(words[word]);
    }
    return count;
}

static int by_first_rank(const void *a, const void *b)
{
    return TT_COMPARE(((const tt_host *)a)->first_rank, ((const tt_host *)b)->first_rank);
}

static void fill_hosts(const tt_analysis *analysis)
{
    tt_summary *summary = analysis->summary;
    int64_t ranks_listed = 0;
    TT_EACH (const tt_merged_host, host, analysis->merge->hosts) {
        ranks_listed += host->ranks.count;
        *TT_PUSH(analysis->arena, &summary->hosts) = (tt_host){
            .name = host->name.text,
            .ranks = host->ranks.count,
            .rank_list = tt_rank_set_text(analysis->arena, &host->ranks),
            .first_rank = host->ranks.lowest[0],
            .busy_threads = host->busy_threads,
            .cpus_used = tt_min(host->cpus_used, host->cpus),
            .cores_used = count_bits(host->used_cores),
            .contested_cores = count_bits(host->contested_cores),
            .spanning_ranks = host->spanning_ranks,
            .cpus = host->cpus,
            .cores = host->cores,
            .numa_nodes = host->numa_nodes,
            .packages = host->packages,
            .work = tt_spread_stat(&host->work),
        };
    }
    qsort(summary->hosts.items, (size_t)summary->hosts.count, sizeof(tt_host), by_first_rank);
    summary->run.host_count =
        tt_round(tt_ratio(summary->hosts.count * analysis->merge->run.work.count, ranks_listed));
}

/* Snapshots are spread in time, so one rank's may hold far more of the run than another's. */
static bool has_uneven_snapshots(const tt_analysis *analysis)
{
    const tt_stat *elapsed = analysis->summary->whole.stats[TT_WALL];
    return tt_paths_find(analysis->arena, &analysis->merge->note_subjects, TT_PATH_TAG(TT_NOTE_ENDING),
                         TT_SNAPSHOT_TEXT) != TT_NONE &&
           elapsed->max - elapsed->min > elapsed->max / EVEN_SNAPSHOTS_SHARE;
}

static tt_job_place *place_in_job(tt_arena *arena, const tt_merged_job *job)
{
    if (job->ranks == 0) {
        return NULL;
    }
    tt_job_place place = {
        .id = job->id.text,
        .ranks = job->ranks,
        .first_rank = job->members.lowest[0],
        .rank_list = tt_rank_set_text(arena, &job->members),
        .component = job->component.text,
        .has_communicator = job->has_communicator,
        .has_several_programs = job->has_several_programs,
        .is_mixed = job->is_mixed,
    };
    return tt_copy(arena, &place, 1, sizeof place);
}

static void fill_run(const tt_analysis *analysis, const tt_integers *missing)
{
    const tt_merged_run *run = &analysis->merge->run;
    analysis->summary->run = (tt_summary_run){
        .id = run->id.text,
        .program = run->program.text,
        .ranks = run->ranks,
        .missing_ranks = missing ? *missing : (tt_integers){0},
        .threads = analysis->summary->whole.threads,
        .openmp_threads = run->openmp_threads,
        .starved = run->starved.max,
        .traced_ranks = run->traced_ranks,
        .job = place_in_job(analysis->arena, &run->job),
        .started_at = run->started_at,
        .written_at = run->written_at,
        .peak_resident_bytes =
            run->peak_resident.count > 0 ? new_stat(analysis->arena, &run->peak_resident) : NULL,
        .slowest_rank = run->work.max_rank,
        .slowest_host = run->slowest_host.text,
        .fastest_rank = run->work.min_rank,
        .uneven_snapshots = has_uneven_snapshots(analysis),
    };
}

static int by_counter_order(const void *a, const void *b)
{
    return TT_COMPARE(((const tt_merged_counter *)a)->order, ((const tt_merged_counter *)b)->order);
}

tt_analysis tt_analyze(tt_arena *arena, tt_merge *merge, const tt_integers *missing)
{
    tt_summary *summary = TT_NEW(arena, tt_summary, 1);
    tt_analysis analysis = {.arena = arena, .merge = merge, .summary = summary};
    if (merge->counters.count > 0) {
        qsort(merge->counters.items, (size_t)merge->counters.count, sizeof(tt_merged_counter),
              by_counter_order);
    }
    number_regions(&analysis);
    fill_regions(&analysis);
    fill_run(&analysis, missing);
    fill_bins(&analysis);
    fill_hosts(&analysis);
    summary->traffic =
        merge->traffic.world_ranks > 0 ? tt_copy(arena, &merge->traffic, 1, sizeof(tt_traffic)) : NULL;

    analysis.parts = tt_cut_into_parts(arena, summary, merge, analysis.region_of_path);
    tt_sample_steps_of_parts(&analysis);
    tt_estimate_waiting(&analysis);
    analysis.thread_losses = tt_find_thread_losses(&analysis);
    tt_draw_up_ledger(&analysis);
    tt_rate_efficiency(&analysis);
    tt_list_hot_spots(&analysis);
    tt_list_files(&analysis);
    tt_summarize_steps(&analysis);
    tt_rate_throughput(&analysis);
    summary->description = merge->description;
    tt_list_region_components(&analysis);
    return analysis;
}
