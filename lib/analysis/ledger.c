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

/* The merge has all time in file calls. Their waiting is in the other account, and is counted only there. */
static void take_waiting_from_io(const tt_analysis *analysis)
{
    const tt_merge *merge = analysis->merge;
    int64_t *waited = TT_NEW(analysis->arena, int64_t, merge->regions.count); /* summed over the ranks */
    for (int64_t path = merge->regions.count - 1; path >= 0; path--) {
        tt_summary_region *region = tt_region_of_path(analysis, path);
        tt_stat *io = region->stats[TT_IO];
        if (!io) {
            continue;
        }
        if (tt_kinds[region->kind].account == TT_ACCOUNT_IO) {
            waited[path] = tt_clamp128((tt_int128)region->stats[TT_WAIT]->mean * region->ranks);
        }
        const tt_spread *in_calls = tt_column_at(&merge->columns[TT_IO], path);
        int64_t in_all = tt_max(tt_clamp128(in_calls->sum) - waited[path], 0);
        io->mean = in_all / tt_max(region->ranks, 1);
        if (region->stats[TT_MPI]->mean - region->stats[TT_WAIT]->mean == io->mean + 1) {
            io->mean++; /* or the rounding of the means would pass for transfer */
        }
        io->min = in_calls->count < region->ranks ? 0 : tt_min(io->min, io->mean);
        io->max = tt_max(io->max - waited[path], io->mean);
        io->stddev = tt_min(io->stddev, io->max - io->min);
        if (tt_kinds[region->kind].account == TT_ACCOUNT_IO) {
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
    if (whole->stats[TT_MPI] || whole->stats[TT_OPENMP]) {
        take_waiting_from_io(analysis);
        whole->ledger = tt_ledger_of(analysis->arena, analysis->summary);
    }
}
