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

static void rate(tt_arena *arena, tt_summary_region *region, int64_t thread_mean, int64_t slowest_thread)
{
    const tt_stat *work = region->stats[TT_WORK];
    if (!work && slowest_thread == 0) {
        return;
    }
    tt_efficiency *efficiency = TT_NEW(arena, tt_efficiency, 1);
    *efficiency = (tt_efficiency){-1, -1, -1, -1};
    if (work) {
        efficiency->load_balance = tt_stored_ratio(share(work->mean, work->max));
        efficiency->communication = tt_stored_ratio(share(work->max, region->stats[TT_WALL]->max));
        efficiency->parallel = tt_stored_ratio(share(work->mean, region->stats[TT_WALL]->max));
    }
    if (slowest_thread > 0) {
        efficiency->thread_balance = tt_stored_ratio(share(thread_mean, slowest_thread));
    }
    region->efficiency = efficiency;
}

void tt_rate_efficiency(const tt_analysis *analysis)
{
    tt_summary *summary = analysis->summary;
    /* By region + 1: sums over the outermost threaded regions at or under it. */
    int64_t *thread_mean = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    int64_t *slowest_thread = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    for (int64_t at = summary->regions.count; at > 0; at--) {
        tt_summary_region *region = &summary->regions.items[at - 1];
        if (region->stats[TT_THREAD_MEAN]) {
            thread_mean[at] = region->stats[TT_THREAD_MEAN]->mean;
            slowest_thread[at] = region->stats[TT_WALL]->mean;
        }
        thread_mean[region->parent + 1] = tt_sum(thread_mean[region->parent + 1], thread_mean[at]);
        slowest_thread[region->parent + 1] = tt_sum(slowest_thread[region->parent + 1], slowest_thread[at]);
        bool is_large = region->stats[TT_WALL]->max > tt_summary_elapsed(summary) / LARGE_REGION_SHARE;
        if (is_large && region->kind == TT_KIND_USER) {
            rate(analysis->arena, region, thread_mean[at], slowest_thread[at]);
        }
    }
    rate(analysis->arena, &summary->whole, thread_mean[0], slowest_thread[0]);
}
