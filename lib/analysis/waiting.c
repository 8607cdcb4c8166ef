/* Splits the time in blocking MPI calls into waiting and transfer.
 *
 * The last rank to reach a call waits least, so a call's shortest duration over the ranks estimates its
 * transfer. Only the transfer, which is steady, comes from the sample. Waiting is the exact total less that,
 * so a rare long wait counts in full even if its call was not sampled. */
#include "analysis/summarize.h"

/* An exchange that some ranks had no part in may lack the late one. Its transfer is then taken to be no
 * slower than this, which any cluster's network beats. */
enum {
    SLOWEST_LATENCY_NS = 100000,
    SLOWEST_NS_PER_BYTE = 1
};

typedef struct {
    int64_t calls;
    int64_t transfer;
} sampled;

static void weigh_call(const tt_analysis *analysis, const tt_cell *first, const tt_cell *end,
                       sampled *by_path, tt_blames *blames)
{
    const tt_merge *merge = analysis->merge;
    const tt_cell *last_to_come = first;
    int64_t ranks = 0;
    for (const tt_cell *cell = first; cell < end; cell++) {
        last_to_come = cell->min < last_to_come->min ? cell : last_to_come;
        ranks += cell->count;
    }
    for (const tt_cell *cell = first; cell < end; cell++) {
        int64_t path = tt_path_of_hash(analysis, cell->path);
        int64_t kind = merge->regions.items[path].mpi;
        bool has_the_late_rank = kind != TT_MPI_EXCHANGE || ranks >= merge->run.work.count;
        int64_t transfer = last_to_come->min;
        if (!has_the_late_rank) {
            transfer = tt_min(transfer, tt_sum(SLOWEST_LATENCY_NS, cell->tag * SLOWEST_NS_PER_BYTE));
        }
        transfer = tt_clamp128((tt_int128)transfer * cell->count);
        by_path[path].calls += cell->count;
        by_path[path].transfer = tt_sum(by_path[path].transfer, transfer);
        if (has_the_late_rank && kind != TT_MPI_ROOTED) {
            *TT_PUSH(analysis->arena, blames) =
                (tt_blame){path, last_to_come->min_rank, tt_max(cell->sum - transfer, 0)};
        }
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

/* Summed over the ranks. */
static double transfer_of_call(const tt_merge *merge, int64_t path, sampled sample)
{
    const tt_merged_region *region = &merge->regions.items[path];
    const tt_spread *blocked = tt_column_at(&merge->columns[TT_WAIT], path);
    if (sample.calls == 0) {
        return (double)blocked->min * blocked->count; /* no rank can have spent less than the transfer */
    }
    double estimate = tt_ratio(sample.transfer, sample.calls) * (double)region->calls;
    double share = estimate < (double)region->all_threads ? estimate / (double)region->all_threads : 1;
    double transfer = share * (double)blocked->sum;
    bool same_calls_on_all = region->mpi == TT_MPI_ALL && blocked->count == merge->run.work.count;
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
        if (region->mpi >= TT_MPI_EXCHANGE) {
            transfers[path] = tt_round(transfer_of_call(merge, path, samples[path]));
            region->last_ranks = last_ranks[path];
        }
        int64_t per_rank = transfers[path] / tt_max(tt_column_at(&merge->columns[TT_WAIT], path)->count, 1);
        tt_stat *wait = region->stats[TT_WAIT];
        if (wait) {
            wait->min = less(wait->min, per_rank);
            wait->max = less(wait->max, per_rank);
            wait->mean = less(wait->mean, per_rank);
        }
        if (path == TT_WHOLE_RUN) {
            split_bins(analysis, per_rank);
        } else {
            int64_t parent = merge->paths.list.items[path].parent;
            transfers[parent] = tt_sum(transfers[parent], transfers[path]);
        }
    }
}
