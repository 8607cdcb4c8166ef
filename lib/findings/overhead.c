/* Regions too short for their timers. */
#include "base/units.h"
#include "findings/causes.h"

#include <inttypes.h>

enum {
    OVERHEAD_SHARE = 20, /* a finding above 1/20 of the region's time */
    FEWEST_CALLS = 1000, /* on a rank; or else at least: */
    LEAST_OVERHEAD_NS = 1000000,
    WRAPPER_SHARE_OF_RUN = 100, /* users cannot take a wrapper away, so it must cost 1/100 of the run */
    REGIONS_LISTED = 20,
    FUNCTIONS_LISTED = 5
};

static bool is_too_short(const tt_summary *summary, const tt_summary_region *region)
{
    const tt_stat *overhead = region->stats[TT_OVERHEAD];
    if (!overhead || overhead->mean <= region->stats[TT_WALL]->mean / OVERHEAD_SHARE) {
        return false;
    }
    if (region->kind == TT_KIND_MPI_POLL) {
        return false; /* a loop that polls lasts as long, whatever a turn costs */
    }
    if (region->kind != TT_KIND_USER) {
        return overhead->mean > tt_max(tt_summary_elapsed(summary) / WRAPPER_SHARE_OF_RUN, LEAST_OVERHEAD_NS);
    }
    return region->calls / region->ranks >= FEWEST_CALLS || overhead->mean >= LEAST_OVERHEAD_NS;
}

static void report_region(const tt_analysis *analysis, int64_t index)
{
    const tt_summary_region *region = tt_summary_at(analysis->summary, index);
    int64_t overhead = region->stats[TT_OVERHEAD]->mean;
    int64_t wall = region->stats[TT_WALL]->mean;
    const char *share = overhead < wall
                            ? tt_format(analysis->arena, "%s of", tt_percent(tt_ratio(overhead, wall)).text)
                            : "as much as all";
    tt_add_finding(analysis, TT_FINDING_OVERHEAD, index, overhead,
                   "%s is too short to time well: its timers cost %s on each rank, %s its time.%s",
                   tt_region_phrase(analysis, index), tt_duration(overhead).text, share,
                   region->kind == TT_KIND_USER ? " Time the loop round it instead." : "");
}

static void find_short_regions(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    tt_integers regions = {0};
    tt_integers costs = {0};
    for (int64_t i = 0; i < summary->regions.count; i++) {
        if (is_too_short(summary, &summary->regions.items[i])) {
            *TT_PUSH(analysis->arena, &regions) = i;
            *TT_PUSH(analysis->arena, &costs) = summary->regions.items[i].stats[TT_OVERHEAD]->mean;
        }
    }
    int64_t least = tt_quantile(costs.items, costs.count, 0);
    if (costs.count > REGIONS_LISTED) {
        least = costs.items[costs.count - REGIONS_LISTED];
    }
    int64_t listed = 0;
    TT_EACH (const int64_t, region, regions) {
        int64_t cost = summary->regions.items[*region].stats[TT_OVERHEAD]->mean;
        if (cost > least || (cost == least && listed < REGIONS_LISTED)) {
            report_region(analysis, *region);
            listed++;
        }
    }
}

static void find_dropped_functions(const tt_analysis *analysis)
{
    tt_note_list dropped = tt_notes_of_kind(analysis, TT_NOTE_FUNCTION_DROPPED);
    if (dropped.count == 0) {
        return;
    }
    tt_out names = tt_out_to_memory(analysis->arena);
    for (int64_t i = 0; i < tt_min(dropped.count, FUNCTIONS_LISTED); i++) {
        tt_out_printf(&names, "%s%s", i > 0 ? ", " : "",
                      tt_short_name(analysis->arena, dropped.items[i].subject));
    }
    if (dropped.count > FUNCTIONS_LISTED) {
        tt_out_printf(&names, " and %" PRId64 " more", dropped.count - FUNCTIONS_LISTED);
    }
    tt_add_finding(
        analysis, TT_FINDING_OVERHEAD, TT_NONE, 0,
        "Tiny, hot functions were dropped after their first calls, and their later time counts for "
        "their callers: %s.",
        tt_out_string(&names));
}

void tt_find_overhead(const tt_analysis *analysis)
{
    find_short_regions(analysis);
    find_dropped_functions(analysis);
}
