#include "results/job_tree.h"

#include "analysis/analysis.h"
#include "analysis/likeness.h"
#include "base/text.h"

#include <math.h>

int64_t tt_grafted_region(tt_graft graft, int64_t region)
{
    return graft.region + 1 + region;
}

static tt_stat *shifted(tt_arena *arena, const tt_stat *stat, int64_t first_rank)
{
    tt_stat *copy = stat ? tt_copy(arena, stat, 1, sizeof *stat) : NULL;
    if (copy) {
        copy->min_rank = tt_sum(copy->min_rank, first_rank);
        copy->max_rank = tt_sum(copy->max_rank, first_rank);
    }
    return copy;
}

#define COPY_ITEMS(arena, list)                                                                              \
    ((list).items = tt_copy(arena, (list).items, (list).count, sizeof *(list).items))

static void shift_culprits(tt_arena *arena, tt_culprits *culprits, int64_t first_rank)
{
    COPY_ITEMS(arena, *culprits);
    TT_EACH (tt_culprit, culprit, *culprits) {
        culprit->rank = tt_sum(culprit->rank, first_rank);
    }
}

/* The job's bins are the components' side by side, so a region's times are a stretch of them. */
static tt_integers spread_over_bins(tt_arena *arena, const tt_summary *job, const tt_summary *own,
                                    const tt_integers *times, int64_t first_rank)
{
    tt_integers by_bin = {0};
    for (int64_t bin = 0; times->count > 0 && bin < job->bins.count; bin++) {
        int64_t rank = job->bins.items[bin].first_rank - first_rank;
        int64_t own_bin = rank >= 0 && rank < own->run.ranks ? tt_bin_of(rank, own->run.ranks) : times->count;
        *TT_PUSH(arena, &by_bin) = own_bin < times->count ? times->items[own_bin] : 0;
    }
    return by_bin;
}

static void add_region(tt_arena *arena, tt_summary *job, const tt_found_component *component, int64_t index,
                       tt_graft graft)
{
    tt_summary_region region = *tt_summary_at(component->summary, index);
    region.name = index == TT_NONE ? component->name : region.name;
    region.parent = index == TT_NONE ? TT_NONE : tt_grafted_region(graft, region.parent);
    region.ledger = NULL;
    if (index == TT_NONE) {
        region.calls = region.ranks;
        region.shortest_call = region.stats[TT_WALL]->min;
        region.longest_call = region.stats[TT_WALL]->max;
        region.hot_spots = component->summary->untimed_hot_spots;
        /* The whole's is of all the component's time, and a row's of its self time. */
        int64_t own = tt_own_sampled_time(component->summary, TT_NONE);
        region.stats[TT_SAMPLED] =
            own > 0 ? tt_copy(arena, &(tt_stat){own, 0, own, 0, own, 0}, 1, sizeof(tt_stat)) : NULL;
    }
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        region.stats[metric] = shifted(arena, region.stats[metric], graft.first_rank);
    }
    COPY_ITEMS(arena, region.counters);
    TT_EACH (tt_counter_stat, counter, region.counters) {
        counter->per_rank = *shifted(arena, &counter->per_rank, graft.first_rank);
    }
    COPY_ITEMS(arena, region.hot_spots);
    TT_EACH (tt_hot_spot, spot, region.hot_spots) {
        spot->max_rank = tt_sum(spot->max_rank, graft.first_rank);
    }
    shift_culprits(arena, &region.last_ranks, graft.first_rank);
    if (region.step_imbalance) {
        region.step_imbalance = tt_copy(arena, region.step_imbalance, 1, sizeof(tt_step_imbalance));
        shift_culprits(arena, &region.step_imbalance->slowest, graft.first_rank);
    }
    region.by_bin = spread_over_bins(arena, job, component->summary, &region.by_bin, graft.first_rank);
    *TT_PUSH(arena, &job->regions) = region;
}

/* Of `a_ranks` and `b_ranks` ranks together. */
static tt_stat pooled(tt_stat a, int64_t a_ranks, tt_stat b, int64_t b_ranks)
{
    if (a_ranks == 0) {
        return b;
    }
    double weight = tt_ratio(b_ranks, a_ranks + b_ranks);
    double gap = (double)b.mean - (double)a.mean;
    double variance = (1 - weight) * (double)a.stddev * (double)a.stddev +
                      weight * (double)b.stddev * (double)b.stddev + weight * (1 - weight) * gap * gap;
    const tt_stat *lowest = b.min < a.min ? &b : &a;
    const tt_stat *highest = b.max > a.max ? &b : &a;
    return (tt_stat){lowest->min,
                     lowest->min_rank,
                     highest->max,
                     highest->max_rank,
                     tt_round((double)a.mean + weight * gap),
                     tt_round(sqrt(variance))};
}

/* What a component that lacks the metric adds; null if the job then lacks it too. */
static const tt_stat *stand_in(const tt_summary_region *whole, tt_metric metric)
{
    static const tt_stat nothing;
    bool is_thread_loss = metric == TT_OPENMP || tt_metrics[metric].group == TT_GROUP_OPENMP;
    if (metric == TT_COUNTED) {
        return whole->stats[TT_WALL];
    }
    bool is_rare = metric == TT_IO || metric == TT_SAMPLED || tt_metrics[metric].source == TT_SOURCE_RARE;
    return is_thread_loss || is_rare ? &nothing : NULL;
}

static tt_stat *pool_metric(tt_arena *arena, const tt_found_components *components, const tt_graft *grafts,
                            tt_metric metric)
{
    tt_stat all = {0};
    int64_t ranks = 0;
    bool is_measured = false;
    for (int64_t i = 0; i < components->count; i++) {
        const tt_summary_region *whole = &components->items[i].summary->whole;
        const tt_stat *stat = whole->stats[metric] ? whole->stats[metric] : stand_in(whole, metric);
        if (!stat) {
            return NULL;
        }
        all = pooled(all, ranks, *shifted(arena, stat, grafts[i].first_rank), whole->ranks);
        ranks += whole->ranks;
        is_measured |= whole->stats[metric] != NULL;
    }
    return is_measured ? tt_copy(arena, &all, 1, sizeof all) : NULL;
}

static tt_stat *pool_peak_memory(tt_arena *arena, const tt_found_components *components,
                                 const tt_graft *grafts)
{
    tt_stat all = {0};
    int64_t ranks = 0;
    for (int64_t i = 0; i < components->count; i++) {
        const tt_summary *own = components->items[i].summary;
        if (own->run.peak_resident_bytes) {
            all = pooled(all, ranks, *shifted(arena, own->run.peak_resident_bytes, grafts[i].first_rank),
                         own->whole.ranks);
            ranks += own->whole.ranks;
        }
    }
    return ranks > 0 ? tt_copy(arena, &all, 1, sizeof all) : NULL;
}

static void fill_whole(tt_arena *arena, tt_summary *job, const tt_found_components *components,
                       const tt_graft *grafts)
{
    job->whole = (tt_summary_region){.name = "", .parent = TT_NONE, .threads = job->run.threads};
    TT_EACH (const tt_found_component, component, *components) {
        job->whole.ranks = tt_min(job->whole.ranks + component->summary->whole.ranks, job->run.ranks);
    }
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        bool is_of_one_run = metric == TT_STEP_MEAN || metric == TT_STEP_DEVIATION;
        job->whole.stats[metric] = is_of_one_run ? NULL : pool_metric(arena, components, grafts, metric);
    }
    job->whole.stats[TT_SELF] = TT_NEW(arena, tt_stat, 1);
    job->whole.ledger = tt_ledger_of(arena, job);
    job->whole.efficiency = tt_efficiency_of(arena, job, &job->whole, (tt_thread_loss){0});
    job->run.peak_resident_bytes = pool_peak_memory(arena, components, grafts);
    job->run.slowest_rank = tt_work_of(&job->whole)->max_rank;
    job->run.fastest_rank = tt_work_of(&job->whole)->min_rank;
}

/* Each of the job's bins takes the figures of the component's bin that holds its first rank. */
static void fill_bins(tt_arena *arena, tt_summary *job, const tt_found_components *components,
                      const tt_graft *grafts)
{
    int64_t ranks = job->run.ranks;
    for (int64_t bin = 0; bin < tt_min(ranks, TT_MAX_BINS); bin++) {
        int64_t first = tt_first_rank_of_bin(bin, ranks);
        tt_bin taken = {.host = ""};
        for (int64_t i = 0; i < components->count; i++) {
            const tt_summary *own = components->items[i].summary;
            int64_t rank = first - grafts[i].first_rank;
            if (rank >= 0 && rank < own->run.ranks && tt_bin_of(rank, own->run.ranks) < own->bins.count) {
                taken = own->bins.items[tt_bin_of(rank, own->run.ranks)];
            }
        }
        taken.first_rank = first;
        taken.last_rank = tt_first_rank_of_bin(bin + 1, ranks) - 1;
        taken.ranks = taken.ranks > 0 ? taken.last_rank - first + 1 : 0;
        *TT_PUSH(arena, &job->bins) = taken;
    }
}

/* Components whose ranks interleave are numbered one after another. */
static tt_graft *number_ranks(tt_arena *arena, tt_summary *job, const tt_found_components *components)
{
    tt_graft *grafts = TT_NEW(arena, tt_graft, components->count);
    int64_t next = 0;
    for (int64_t i = 0; i < components->count; i++) {
        const tt_summary_run *run = &components->items[i].summary->run;
        grafts[i].first_rank = tt_max(next, tt_min(run->job->first_rank, job->run.ranks));
        for (; next < grafts[i].first_rank; next++) {
            *TT_PUSH(arena, &job->run.missing_ranks) = next;
        }
        TT_EACH (const int64_t, missing, run->missing_ranks) {
            *TT_PUSH(arena, &job->run.missing_ranks) = tt_sum(next, *missing);
        }
        next += run->ranks;
    }
    job->run.ranks = tt_max(job->run.ranks, next);
    for (; next < job->run.ranks; next++) {
        *TT_PUSH(arena, &job->run.missing_ranks) = next;
    }
    return grafts;
}

static const char *programs_of(tt_arena *arena, const tt_found_components *components)
{
    tt_paths programs = {0};
    tt_out text = tt_out_to_memory(arena);
    TT_EACH (const tt_found_component, component, *components) {
        int64_t known = programs.list.count;
        if (tt_paths_add(arena, &programs, TT_NONE, component->summary->run.program) == known) {
            tt_out_printf(&text, "%s%s", known > 0 ? " + " : "", component->summary->run.program);
        }
    }
    return tt_short_name(arena, tt_out_string(&text));
}

static void add_run(tt_summary_run *job, const tt_summary_run *own)
{
    job->threads = tt_max(job->threads, own->threads);
    job->openmp_threads = tt_max(job->openmp_threads, own->openmp_threads);
    job->starved = tt_max(job->starved, own->starved);
    job->started_at = job->started_at > 0 ? tt_min(job->started_at, own->started_at) : own->started_at;
    job->written_at = tt_max(job->written_at, own->written_at);
    job->samples = tt_sum(job->samples, own->samples);
    job->traced_ranks = tt_sum(job->traced_ranks, own->traced_ranks);
    job->uneven_snapshots |= own->uneven_snapshots;
}

const tt_graft *tt_graft_components(tt_arena *arena, tt_summary *job, const tt_found_components *components)
{
    const tt_job_place *place = components->items[0].summary->run.job;
    job->run = (tt_summary_run){.id = place->id,
                                .program = programs_of(arena, components),
                                .ranks = place->ranks,
                                .slowest_host = ""};
    tt_graft *grafts = number_ranks(arena, job, components);
    fill_bins(arena, job, components, grafts);
    for (int64_t i = 0; i < components->count; i++) {
        const tt_found_component *component = &components->items[i];
        add_run(&job->run, &component->summary->run);
        tt_add_files(arena, &job->files, &component->summary->files);
        grafts[i].region = job->regions.count;
        for (int64_t region = TT_NONE; region < component->summary->regions.count; region++) {
            add_region(arena, job, component, region, grafts[i]);
        }
    }
    fill_whole(arena, job, components, grafts);
    return grafts;
}
