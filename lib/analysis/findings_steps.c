/* Steps that stand out, and steps that slow down over the run. */
#include "analysis/findings.h"
#include "base/units.h"

#include <inttypes.h>

enum {
    TIMES_THE_MEDIAN = 3,
    TIMES_THE_90TH_PERCENTILE = 2, /* so that regular heavy steps are not outliers */
    SLOW_SHARE_OF_RUN = 200,
    LEAST_LOSS_NS = 5000000,
    FEWEST_STEPS_FOR_PERCENTILE = 10,
    DRIFT_SHARE_OF_STEP = 5,
    DRIFT_SHARE_OF_RUN = 20
};

static bool stands_out(const tt_step_summary *steps, const tt_slow_step *slow)
{
    bool is_rare = steps->count <= FEWEST_STEPS_FOR_PERCENTILE ||
                   slow->duration / TIMES_THE_90TH_PERCENTILE >= steps->high;
    return is_rare && slow->duration / TIMES_THE_MEDIAN >= steps->median;
}

static bool is_first_of_its_region(const tt_step_summary *steps, const tt_slow_step *slow)
{
    for (const tt_slow_step *earlier = steps->slowest.items; earlier < slow; earlier++) {
        if (earlier->region == slow->region) {
            return false;
        }
    }
    return true;
}

/* One finding for the slowest step of a region, which lists that region's other slow steps. */
static void report_outlier(const tt_analysis *analysis, const tt_slow_step *slow)
{
    const tt_step_summary *steps = analysis->summary->steps;
    int64_t lost = slow->duration - steps->median;
    tt_out others = tt_out_to_memory(analysis->arena);
    for (const tt_slow_step *other = slow + 1; other < steps->slowest.items + steps->slowest.count; other++) {
        if (other->region == slow->region && stands_out(steps, other)) {
            tt_out_printf(&others, "%s %" PRId64, others.used ? "," : " Other such steps:", other->step);
            lost = tt_sum(lost, other->duration - steps->median);
        }
    }
    if (lost < tt_max(tt_summary_elapsed(analysis->summary) / SLOW_SHARE_OF_RUN, LEAST_LOSS_NS)) {
        return;
    }
    tt_out_text(&others, others.used ? "." : "");
    tt_add_finding(analysis, "slow-step", slow->region, lost,
                   "Step %" PRId64 " took %s, against the usual %s: %s took %s longer on rank %" PRId64 ".%s",
                   slow->step, tt_duration(slow->duration).text, tt_duration(steps->median).text,
                   tt_region_phrase(analysis, slow->region), tt_duration(slow->excess).text, slow->rank,
                   tt_out_string(&others));
}

static void find_drift(const tt_analysis *analysis)
{
    const tt_step_summary *steps = analysis->summary->steps;
    int64_t lost = tt_round((double)steps->drift * (double)steps->count / 2);
    if (steps->drift > steps->median / DRIFT_SHARE_OF_STEP &&
        lost >= tt_max(tt_summary_elapsed(analysis->summary) / DRIFT_SHARE_OF_RUN, LEAST_LOSS_NS)) {
        tt_add_finding(
            analysis, "drift", TT_NONE, lost,
            "Steps slow down: those in the last third of the run take %s longer than those in the first, "
            "which costs about %s.",
            tt_duration(steps->drift).text, tt_stake_phrase(analysis, lost));
    }
}

void tt_find_slow_steps(const tt_analysis *analysis)
{
    const tt_step_summary *steps = analysis->summary->steps;
    if (!steps) {
        return;
    }
    TT_EACH (const tt_slow_step, slow, steps->slowest) {
        if (stands_out(steps, slow) && is_first_of_its_region(steps, slow)) {
            report_outlier(analysis, slow);
        }
    }
    find_drift(analysis);
}
