/* The ledger: every second of every rank, in exactly one account. */
#include "analysis/analysis.h"
#include "profile/fields.h"

/* In a collective call, what a rank spent beyond the mean file time was waiting. */
static void add_io_to_bins(const tt_analysis *analysis, int64_t path, const tt_summary_region *call)
{
    int64_t most = tt_may_wait(call->kind) ? call->stats[TT_IO]->mean : INT64_MAX;
    for (int64_t i = 0; i < analysis->summary->bins.count; i++) {
        tt_bin *bin = &analysis->summary->bins.items[i];
        const tt_integers *walls = &analysis->merge->bin_walls[i];
        int64_t time = path < walls->count ? walls->items[path] / bin->ranks : 0;
        bin->io = tt_min(tt_sum(bin->io, tt_min(time, most)), bin->transfer);
    }
}

/* `waited` is summed over the ranks. Those that have no figure spent no time in such calls. */
static void restate_io(const tt_merge *merge, int64_t path, tt_summary_region *region, int64_t waited)
{
    tt_stat *io = region->stats[TT_IO];
    int64_t ranks = tt_max(region->ranks, 1);
    const tt_spread *in_calls = tt_column_at(&merge->columns[TT_IO], path);
    const tt_spread *outside_mpi = tt_column_at(&merge->columns[TT_IO_OUTSIDE_MPI], path);
    io->mean = tt_max(tt_clamp128(in_calls->sum - outside_mpi->sum) - waited, 0) / ranks;
    if (io->mean > 0 && region->stats[TT_WAIT] &&
        region->stats[TT_MPI]->mean - region->stats[TT_WAIT]->mean == io->mean + 1) {
        io->mean++; /* or the rounding of the means would pass for transfer */
    }
    tt_stat *outside = region->stats[TT_IO_OUTSIDE_MPI];
    if (outside && outside_mpi->count < ranks) {
        outside->mean = tt_clamp128(outside_mpi->sum / ranks);
        outside->min = 0;
    }
    io->mean = tt_sum(io->mean, outside ? outside->mean : 0);
    io->min = in_calls->count < ranks ? 0 : tt_min(io->min, io->mean);
    io->max = tt_max(tt_max(io->max - waited, outside ? outside->max : 0), io->mean);
    io->stddev = tt_min(io->stddev, io->max - io->min);
}

/* The merge has all time in MPI's file calls. Their waiting is in the other account, and is counted only
 * there. */
static void take_waiting_from_io(const tt_analysis *analysis)
{
    const tt_merge *merge = analysis->merge;
    int64_t *waited = TT_NEW(analysis->arena, int64_t, merge->regions.count); /* summed over the ranks */
    for (int64_t path = merge->regions.count - 1; path >= 0; path--) {
        tt_summary_region *region = tt_region_of_path(analysis, path);
        if (!region->stats[TT_IO]) {
            continue;
        }
        bool is_mpi_io = region->stats[TT_WAIT] && tt_is_mpi(region->kind) &&
                         tt_kinds[region->kind].account == TT_ACCOUNT_IO;
        if (is_mpi_io) {
            waited[path] = tt_clamp128((tt_int128)region->stats[TT_WAIT]->mean * region->ranks);
        }
        restate_io(merge, path, region, waited[path]);
        if (is_mpi_io) {
            add_io_to_bins(analysis, path, region);
        }
        if (path != TT_WHOLE_RUN) {
            int64_t parent = merge->paths.list.items[path].parent;
            waited[parent] = tt_sum(waited[parent], waited[path]);
        }
    }
}

tt_ledger *tt_ledger_of(tt_arena *arena, const tt_summary *summary)
{
    tt_accounts accounts = tt_run_accounts(summary);
    int64_t total = 0;
    for (int account = 0; account < TT_ACCOUNT_COUNT; account++) {
        total = tt_sum(total, tt_max(accounts.time[account], 0));
    }
    if (total == 0) {
        return NULL;
    }
    /* Rounding the running sum makes the stored shares add up to 1. */
    tt_ledger *ledger = TT_NEW(arena, tt_ledger, 1);
    int64_t so_far = 0;
    for (int account = 0; account < TT_ACCOUNT_COUNT; account++) {
        double before = tt_stored_ratio(tt_ratio(so_far, total));
        so_far = tt_sum(so_far, tt_max(accounts.time[account], 0));
        double share = tt_stored_ratio(tt_stored_ratio(tt_ratio(so_far, total)) - before);
        ledger->share[account] = accounts.time[account] == TT_NONE ? -1 : share;
    }
    return ledger;
}

void tt_draw_up_ledger(const tt_analysis *analysis)
{
    tt_summary_region *whole = &analysis->summary->whole;
    if (tt_has_accounts(whole)) {
        take_waiting_from_io(analysis);
        whole->ledger = tt_ledger_of(analysis->arena, analysis->summary);
    }
}
