/* Steps that stand out, and steps that slow down over the run. */
#include "findings/steps.h"
#include "base/units.h"
#include "findings/causes.h"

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

int64_t tt_loss_in_slow_steps(const tt_analysis *analysis, int64_t region)
{
    const tt_step_summary *steps = analysis->summary->steps;
    int64_t ranks = tt_max(tt_summary_at(analysis->summary, region)->ranks, 1);
    int64_t lost = 0;
    for (int64_t i = 0; steps && i < steps->slowest.count; i++) {
        const tt_slow_step *slow = &steps->slowest.items[i];
        TT_EACH (const tt_cell, cell, analysis->merge->step_work) {
            if (cell->tag == slow->step && cell->path != TT_STEP_DURATION_PATH && stands_out(steps, slow) &&
                analysis->region_of_path[tt_path_of_hash(analysis, cell->path)] == region) {
                lost = tt_sum(lost, cell->max - cell->sum / ranks);
            }
        }
    }
    return lost;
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
    tt_add_finding(analysis, TT_FINDING_SLOW_STEP, slow->region, lost,
                   "Step %" PRId64 " took %s, against the usual %s: %s took %s longer on rank %" PRId64 ".%s",
                   slow->step, tt_duration(slow->duration).text, tt_duration(steps->median).text,
                   tt_region_phrase(analysis, slow->region), tt_duration(slow->excess).text, slow->rank,
                   tt_out_string(&others));
}

static int64_t lower_quartile(const tt_integers *times)
{
    return tt_quantile(times->items, times->count, 25);
}

/* The deepest region whose work accounts for half of the drift; or TT_NONE. */
static int64_t drifting_region(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    const tt_integers *numbers = &summary->steps->sample_numbers;
    int64_t third = numbers->count / 3;
    tt_integers *early = TT_NEW(analysis->arena, tt_integers, summary->regions.count + 1);
    tt_integers *late = TT_NEW(analysis->arena, tt_integers, summary->regions.count + 1);
    TT_EACH (const tt_cell, cell, analysis->merge->step_work) {
        bool is_early = cell->tag < numbers->items[third];
        bool is_late = cell->tag >= numbers->items[numbers->count - third];
        if (cell->path != TT_STEP_DURATION_PATH && (is_early || is_late)) {
            int64_t at = analysis->region_of_path[tt_path_of_hash(analysis, cell->path)] + 1;
            tt_integers *times = is_early ? &early[at] : &late[at];
            *TT_PUSH(analysis->arena, times) = cell->max;
        }
    }
    int64_t found = TT_NONE;
    for (int64_t i = 0; i < summary->regions.count; i++) {
        if (summary->regions.items[i].parent == found &&
            lower_quartile(&late[i + 1]) - lower_quartile(&early[i + 1]) > summary->steps->drift / 2) {
            found = i;
        }
    }
    return found;
}

static void find_drift(const tt_analysis *analysis)
{
    const tt_step_summary *steps = analysis->summary->steps;
    int64_t lost = tt_round((double)steps->drift * (double)steps->count / 2);
    int64_t noise = (steps->median - steps->low) / 2;
    if (steps->drift <= tt_max(steps->median / DRIFT_SHARE_OF_STEP, noise) ||
        lost < tt_max(tt_summary_elapsed(analysis->summary) / DRIFT_SHARE_OF_RUN, LEAST_LOSS_NS)) {
        return;
    }
    int64_t region = drifting_region(analysis);
    const char *where =
        region == TT_NONE ? ""
                          : tt_format(analysis->arena, ", mostly in %s", tt_region_phrase(analysis, region));
    tt_add_finding(analysis, TT_FINDING_DRIFT, region, lost,
                   "Steps slow down%s: those in the last third of the run take %s longer than those in the "
                   "first, which costs about %s.",
                   where, tt_duration(steps->drift).text, tt_stake_phrase(analysis, lost));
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
