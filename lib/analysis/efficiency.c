/* The POP metrics and thread balance, for the run and each large region. */
#include "analysis/analysis.h"
#include "profile/fields.h"

enum {
    LARGE_REGION_SHARE = 100 /* 1/100 of the run, on some rank */
};

static double share(int64_t part, int64_t whole)
{
    return part < whole ? tt_ratio(part, whole) : 1;
}

tt_efficiency *tt_efficiency_of(tt_arena *arena, const tt_summary *summary, const tt_summary_region *region,
                                tt_thread_loss threads)
{
    const tt_stat *work = summary->run.uneven_snapshots ? NULL : region->stats[TT_WORK];
    if (!work && threads.threaded == 0 && !region->stats[TT_OPENMP]) {
        return NULL;
    }
    tt_efficiency *efficiency = TT_NEW(arena, tt_efficiency, 1);
    *efficiency = (tt_efficiency){-1, -1, -1, -1, -1};
    if (work) {
        efficiency->load_balance = tt_stored_ratio(share(work->mean, work->max));
        efficiency->communication = tt_stored_ratio(share(work->max, tt_counted_of(region)->max));
        efficiency->parallel = tt_stored_ratio(share(work->mean, tt_counted_of(region)->max));
    }
    if (region->stats[TT_OPENMP]) {
        tt_accounts accounts = tt_accounts_of(region);
        const tt_stat *in_files = region->stats[TT_IO_OUTSIDE_MPI]; /* no loss of OpenMP's */
        int64_t useful = tt_sum(accounts.time[TT_ACCOUNT_USEFUL], in_files ? in_files->mean : 0);
        efficiency->openmp = tt_stored_ratio(share(useful, tt_sum(useful, accounts.time[TT_ACCOUNT_OPENMP])));
    }
    if (threads.threaded > 0) {
        efficiency->thread_balance =
            tt_stored_ratio(share(threads.threaded - threads.total, threads.threaded));
    }
    return efficiency;
}

void tt_rate_efficiency(const tt_analysis *analysis)
{
    tt_summary *summary = analysis->summary;
    for (int64_t at = summary->regions.count; at > 0; at--) {
        tt_summary_region *region = &summary->regions.items[at - 1];
        bool is_large = region->stats[TT_WALL]->max > tt_summary_elapsed(summary) / LARGE_REGION_SHARE;
        if (is_large && tt_is_own_code(region->kind)) {
            region->efficiency =
                tt_efficiency_of(analysis->arena, summary, region, analysis->thread_losses[at]);
        }
    }
    summary->whole.efficiency =
        tt_efficiency_of(analysis->arena, summary, &summary->whole, analysis->thread_losses[0]);
}
