#include "findings/findings.h"

#include "analysis/advice.h"
#include "findings/causes.h"
#include "findings/components.h"
#include "findings/hot_spots.h"

#include <stdlib.h>

static int by_falling_stake(const void *left, const void *right)
{
    const tt_finding *a = left;
    const tt_finding *b = right;
    if (a->stake != b->stake) {
        return TT_COMPARE(b->stake, a->stake);
    }
    return a->region != b->region ? TT_COMPARE(a->region, b->region) : strcmp(a->text, b->text);
}

/* The narrower a cause, the earlier it is charged: a slow step also makes the totals uneven. */
static void find_lost_time(const tt_analysis *analysis)
{
    tt_budget budget = tt_open_budget(analysis);
    tt_find_bad_placement(&budget);
    budget.starved = tt_notable_starvation(&budget);
    tt_find_uneven_steps(&budget);
    int64_t starved_in_work = tt_take_starvation(&budget);
    /* Ranks that were cut short stopped at different points, which says nothing of their balance. */
    if (tt_notes_of_kind(analysis, TT_NOTE_ENDING).count == 0) {
        bool ranks_are_alike = analysis->summary->components.count == 0;
        if (ranks_are_alike) {
            tt_find_serial_io(&budget);
            tt_find_slow_hosts(&budget);
        }
        tt_find_uneven_threads(&budget);
        tt_find_openmp_losses(&budget);
        if (ranks_are_alike) {
            tt_find_waiting_for_other_components(&budget);
            tt_find_imbalance(&budget);
            tt_find_idle_ranks(&budget);
        } else {
            tt_find_losses_of_region_components(&budget);
        }
        tt_find_long_transfers(&budget);
    } else {
        tt_withdraw_advice(analysis->summary);
    }
    tt_find_tiny_accesses(&budget);
    tt_report_starvation(&budget, starved_in_work);
}

void tt_make_findings(const tt_analysis *analysis)
{
    tt_find_incomplete(analysis);
    tt_find_mistakes(analysis);
    tt_find_idle_step_settings(analysis);
    tt_find_overhead(analysis);
    tt_find_scarce_samples(analysis);
    tt_find_unknown_component_names(analysis);
    find_lost_time(analysis);
    tt_sort_findings(analysis->summary);
}

void tt_sort_findings(tt_summary *summary)
{
    if (summary->findings.count > 0) {
        qsort(summary->findings.items, (size_t)summary->findings.count, sizeof(tt_finding), by_falling_stake);
    }
}
