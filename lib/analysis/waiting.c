/* Splits the time in blocking MPI calls into waiting and transfer.
 *
 * The last rank to reach a call waits least, so a call's shortest duration over the ranks estimates its
 * transfer. Only the transfer, which is steady, comes from the sample. Waiting is the exact total less that,
 * so a rare long wait counts in full even if its call was not sampled. */
#include "analysis/analysis.h"

#include <math.h>

enum {
    /* A slow network. It bounds the transfer of an exchange that the late rank had no part in. */
    SLOW_LATENCY_NS = 100000,
    SLOW_NS_PER_BYTE = 1,
    /* If even the quickest rank took this many times that bound, all of them waited. */
    IMPLAUSIBLY_SLOW = 10,
    /* A rank with under 1/4 of the longest wait did not wait. */
    SLIGHT_WAIT = 4,
    /* A call is large if it has so many times the bytes of its path's mean call. */
    LARGE_CALL = 8
};

/* Sums over the ranks. */
typedef struct {
    int64_t calls;
    int64_t time;
    int64_t transfer;
    int64_t bytes;
} sampled_calls;

/* A few large calls can take most of a path's time, and their share of the sample is mere chance. */
typedef struct {
    sampled_calls usual;
    sampled_calls large;
    bool in_groups; /* some call was made by only some of the ranks */
} sampled;

static int64_t slow_transfer(int64_t bytes)
{
    return tt_sum(SLOW_LATENCY_NS, bytes * SLOW_NS_PER_BYTE);
}

/* In an exchange, ranks that are not the late one's partners are as quick as it is. So the quickest is known
 * to have come last only if even the second quickest must have waited. */
static bool all_but_one_waited(const tt_cell *cell)
{
    double longest = (double)(cell->max - cell->min);
    double all = (double)cell->sum - (double)cell->min * cell->count;
    return cell->count > 1 && all - longest * (cell->count - 2) >= longest / SLIGHT_WAIT;
}

static int64_t blocked_time_of(const tt_merge *merge, int64_t rank)
{
    const tt_merged_bin *bin = &merge->run.bins[tt_bin_of(rank, merge->run.ranks)];
    return bin->blocked / tt_max(bin->ranks, 1);
}

/* A rank that has just waited for the late one comes as late as that one does. If some rank all but never
 * waits in this call, and over the run waits far less than the one that came last, the delay began with it.
 */
static int64_t origin_of_delay(const tt_analysis *analysis, int64_t path, int64_t last)
{
    const tt_merge *merge = analysis->merge;
    const tt_spread *in_run = tt_column_at(&merge->columns[TT_WAIT], TT_WHOLE_RUN);
    const tt_spread *in_call = tt_column_at(&merge->columns[TT_WAIT], path);
    const tt_part *part = tt_part_of(&analysis->parts, analysis->region_of_path[path]);
    if (!part || in_call->count < analysis->parts.working_ranks) {
        return last;
    }
    int64_t origin = in_run->min_rank;
    int64_t its_time = analysis->parts.has_each_rank ? part->by_bin[origin] : in_run->min;
    int64_t delay = part->max - part->min;
    bool never_waits = its_time - part->min < delay / SLIGHT_WAIT && part->min < delay;
    return never_waits && blocked_time_of(merge, last) - in_run->min > delay / SLIGHT_WAIT ? origin : last;
}

static bool has_other_components(const tt_summary *summary)
{
    const tt_job_place *job = summary->run.job;
    return tt_is_one_component(summary) ||
           (job && (job->has_several_programs || *job->component) && summary->run.missing_ranks.count > 0);
}

/* Whether the last to come may be a rank that was not merged. For a collective call, its communicator tells.
 * An exchange's partners are not known, so one that is too slow for a network is taken to have waited. */
static bool may_wait_for_outsiders(const tt_summary *summary, const tt_cell *quickest, int64_t ranks)
{
    bool has_all_members = quickest->members > 0 && ranks >= quickest->members;
    if (has_other_components(summary)) {
        return quickest->members > 0 ? !has_all_members : quickest->min > slow_transfer(quickest->tag);
    }
    /* Ranks that are merely missing are like the others, so the quickest stands for them too. */
    return summary->run.missing_ranks.count > 0 && !has_all_members &&
           (summary->whole.ranks == 1 || quickest->min / IMPLAUSIBLY_SLOW > slow_transfer(quickest->tag));
}

static void weigh_call(const tt_analysis *analysis, const tt_cell *first, const tt_cell *end,
                       sampled *by_path, tt_blames *blames)
{
    const tt_merge *merge = analysis->merge;
    const tt_cell *quickest = first;
    int64_t ranks = 0;
    for (const tt_cell *cell = first; cell < end; cell++) {
        quickest = cell->min < quickest->min ? cell : quickest;
        ranks += cell->count;
    }
    bool has_all_ranks = ranks >= analysis->parts.working_ranks;
    for (const tt_cell *cell = first; cell < end; cell++) {
        int64_t path = tt_path_of_hash(analysis, cell->path);
        int64_t kind = merge->regions.items[path].kind;
        int64_t transfer = quickest->min;
        bool knows_the_last = tt_kinds[kind].meeting == TT_MEETS_ALL;
        if (may_wait_for_outsiders(analysis->summary, quickest, ranks)) {
            transfer = tt_min(transfer, slow_transfer(cell->tag));
            knows_the_last = false;
        } else if (tt_kinds[kind].meeting == TT_MEETS_PARTNERS) {
            if (has_all_ranks && transfer / IMPLAUSIBLY_SLOW <= slow_transfer(cell->tag)) {
                knows_the_last = all_but_one_waited(cell);
            } else {
                transfer = tt_min(transfer, slow_transfer(cell->tag));
            }
        }
        transfer = tt_clamp128((tt_int128)transfer * cell->count);
        sampled *sample = &by_path[path];
        const tt_merged_region *region = &merge->regions.items[path];
        bool is_large =
            region->bytes > 0 && cell->tag / LARGE_CALL > region->bytes / tt_max(region->calls, 1);
        sampled_calls *sum = is_large ? &sample->large : &sample->usual;
        sum->calls += cell->count;
        sum->time = tt_sum(sum->time, cell->sum);
        sum->transfer = tt_sum(sum->transfer, transfer);
        sum->bytes = tt_sum(sum->bytes, tt_clamp128((tt_int128)cell->tag * cell->count));
        sample->in_groups |= cell->count < tt_column_at(&merge->columns[TT_WAIT], path)->count;
        int64_t last =
            has_all_ranks ? origin_of_delay(analysis, path, quickest->min_rank) : quickest->min_rank;
        *TT_PUSH(analysis->arena, blames) =
            (tt_blame){path, knows_the_last ? last : TT_NONE, tt_max(cell->sum - transfer, 0)};
    }
}

static void weigh_calls(const tt_analysis *analysis, const tt_cells *cells, sampled *by_path,
                        tt_blames *blames)
{
    for (int64_t i = 0; i < cells->count;) {
        const tt_cell *end = tt_cells_end_of_key(cells, &cells->items[i]);
        weigh_call(analysis, &cells->items[i], end, by_path, blames);
        i = end - cells->items;
    }
}

/* Over all calls of a path that is too rare to be in the sample: each is taken to be as quick as the
 * quickest, or as its bytes would be on a slow network. */
static double unsampled_transfer(const tt_analysis *analysis, int64_t path)
{
    const tt_merge *merge = analysis->merge;
    const tt_merged_region *region = &merge->regions.items[path];
    bool has_all_ranks = tt_column_at(&merge->columns[TT_WAIT], path)->count == merge->run.work.count;
    int64_t quickest = tt_min(region->shortest, region->longest);
    if (has_other_components(analysis->summary) ||
        (tt_kinds[region->kind].meeting == TT_MEETS_PARTNERS && !has_all_ranks)) {
        quickest = tt_min(quickest, SLOW_LATENCY_NS);
    }
    return (double)quickest * (double)region->calls + (double)region->bytes * SLOW_NS_PER_BYTE;
}

/* Summed over the ranks. They can wait in a call only while one of them is elsewhere. */
static double most_waiting(const tt_merge *merge, const tt_spread *blocked)
{
    const tt_spread *elapsed = tt_column_at(&merge->columns[TT_WALL], TT_WHOLE_RUN);
    return (double)(elapsed->sum - blocked->sum) * (double)(elapsed->count - 1);
}

/* Large calls go by their bytes. If the sample has none, they get the time that the usual calls leave on the
 * least blocked rank, as far as a very slow network could need that for the bytes that are missing. A
 * network that is slower still shows in that the rest cannot have been waiting. */
static double sampled_transfer(const tt_analysis *analysis, int64_t path, sampled sample)
{
    const tt_merge *merge = analysis->merge;
    const tt_merged_region *region = &merge->regions.items[path];
    const tt_spread *blocked = tt_column_at(&merge->columns[TT_WAIT], path);
    double scale = tt_ratio(region->calls, sample.usual.calls + sample.large.calls);
    double transfer = (double)sample.usual.transfer * scale;
    double large_bytes = fmax((double)region->bytes - (double)sample.usual.bytes * scale, 0);
    if (sample.large.calls > 0) {
        return transfer + large_bytes * tt_ratio(sample.large.transfer, sample.large.bytes);
    }
    if (large_bytes <= (double)region->bytes / 2) {
        return transfer;
    }
    double when_slow = large_bytes * SLOW_NS_PER_BYTE;
    if (has_other_components(analysis->summary)) {
        return transfer + when_slow;
    }
    double left = (double)blocked->min * blocked->count - (double)sample.usual.time * scale;
    double plausible = fmin(fmax(left, when_slow), when_slow * IMPLAUSIBLY_SLOW);
    return transfer + (left - plausible > most_waiting(merge, blocked) ? left : plausible);
}

/* Summed over the ranks. */
static double transfer_of_call(const tt_analysis *analysis, int64_t path, sampled sample)
{
    const tt_merge *merge = analysis->merge;
    const tt_merged_region *region = &merge->regions.items[path];
    const tt_spread *blocked = tt_column_at(&merge->columns[TT_WAIT], path);
    double estimate = sample.usual.calls + sample.large.calls > 0 ? sampled_transfer(analysis, path, sample)
                                                                  : unsampled_transfer(analysis, path);
    double share = estimate < (double)region->all_threads ? estimate / (double)region->all_threads : 1;
    double transfer = share * (double)blocked->sum;
    /* Where all ranks make the same calls, none can have spent less than the transfer. */
    bool same_calls_on_all = tt_kinds[region->kind].meeting == TT_MEETS_ALL && !sample.in_groups;
    double at_most = same_calls_on_all ? (double)blocked->min * blocked->count : (double)blocked->sum;
    return transfer < at_most ? transfer : at_most;
}

static int64_t less(int64_t time, int64_t transfer)
{
    return tt_max(time - transfer, 0);
}

static void split_bins(const tt_analysis *analysis, int64_t transfer)
{
    for (int64_t i = 0; i < analysis->summary->bins.count; i++) {
        const tt_merged_bin *merged = &analysis->merge->run.bins[i];
        tt_bin *bin = &analysis->summary->bins.items[i];
        bin->wait = tt_min(less(merged->blocked / tt_max(merged->ranks, 1), transfer), bin->transfer);
        bin->transfer -= bin->wait;
    }
}

void tt_estimate_waiting(const tt_analysis *analysis)
{
    const tt_merge *merge = analysis->merge;
    if (merge->columns[TT_WAIT].count == 0) {
        tt_infer_waiting(analysis);
        return;
    }
    sampled *samples = TT_NEW(analysis->arena, sampled, merge->regions.count);
    tt_blames blames = {0};
    weigh_calls(analysis, &merge->collectives, samples, &blames);
    weigh_calls(analysis, &merge->exchanges, samples, &blames);
    const tt_culprits *last_ranks = tt_name_culprits(analysis, &blames);

    int64_t *transfers = TT_NEW(analysis->arena, int64_t, merge->regions.count);
    for (int64_t path = merge->regions.count - 1; path >= 0; path--) {
        tt_summary_region *region = tt_region_of_path(analysis, path);
        if (tt_may_wait(region->kind)) {
            transfers[path] = tt_round(transfer_of_call(analysis, path, samples[path]));
            region->last_ranks = last_ranks[path];
        }
        int64_t per_rank = transfers[path] / tt_max(tt_column_at(&merge->columns[TT_WAIT], path)->count, 1);
        tt_stat *wait = region->stats[TT_WAIT];
        if (wait) {
            wait->min = less(wait->min, per_rank);
            wait->max = less(wait->max, per_rank);
            wait->mean = less(wait->mean, per_rank);
        }
        tt_part *part = tt_part_of(&analysis->parts, analysis->region_of_path[path]);
        if (part && part->is_meeting) {
            part->wait =
                less(part->mean, transfers[path] / tt_max(region->ranks, analysis->parts.working_ranks));
        }
        if (path == TT_WHOLE_RUN) {
            split_bins(analysis, per_rank);
        } else {
            int64_t parent = merge->paths.list.items[path].parent;
            transfers[parent] = tt_sum(transfers[parent], transfers[path]);
        }
    }
}
