/* Work that recurs, steps that stand out, and steps that slow down over the run. */
#include "analysis/imbalance.h"
#include "base/units.h"
#include "findings/causes.h"

#include <inttypes.h>

enum {
    TIMES_THE_MEDIAN = 3,
    TIMES_THE_90TH_PERCENTILE = 2,
    FEWEST_STEPS_FOR_PERCENTILE = 10,
    DRIFT_SHARE_OF_STEP = 7,
    /* Starvation comes and goes, so 1/8 of it may show as slow steps, and 1/4 as drift. */
    STALLS_OF_STARVATION = 8,
    DRIFT_OF_STARVATION = 4
};

/* Shares of the run. */
static const double least_periodic = 0.03;
static const double least_slow_steps = 0.02; /* any long run has a few stalls that cost less */
static const double least_drift = 0.05;

/* " on rank 2", " on every rank", or nothing in a serial run. */
static const char *on_ranks(const tt_budget *budget, const tt_integers *ranks)
{
    if (ranks->count > 0) {
        return tt_format(budget->analysis->arena, " on %s", tt_rank_list_phrase(budget->analysis, ranks));
    }
    return budget->parts.working_ranks > 1 ? " on every rank" : "";
}

/* Where only some ranks were slow in a region, they may have been waiting there. */
static const char *doubt_phrase(const tt_budget *budget, const tt_integers *ranks)
{
    const tt_analysis *analysis = budget->analysis;
    TT_EACH (const tt_part, part, budget->parts.list) {
        if (part->may_be_work && ranks->count > 0) {
            return tt_format(analysis->arena,
                             " The data cannot tell that from a wait, with %s as the cause: link "
                             "ticktree-pmpi to tell which.",
                             tt_region_phrase(analysis, part->region));
        }
    }
    return "";
}

static const char *ordinal_suffix(int64_t number)
{
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    return number % 10 < TT_COUNT_OF(suffixes) && number % 100 / 10 != 1 ? suffixes[number % 10] : "th";
}

/* The steps' times run on through a pause. */
static bool may_be_pauses(const tt_budget *budget, int64_t region, int64_t extra)
{
    const tt_part *part = tt_part_of(&budget->parts, region);
    const tt_stat *paused = tt_summary_at(budget->analysis->summary, region)->stats[TT_PAUSED];
    return part && paused && tt_min(part->apart, paused->mean) > extra / 2;
}

static void report_periodic(tt_budget *budget, const tt_periodic_work *work)
{
    const tt_analysis *analysis = budget->analysis;
    int64_t time = tt_periodic_time(work);
    if (time < tt_worth_a_finding(budget, least_periodic) || may_be_pauses(budget, work->region, time)) {
        return;
    }
    tt_integers ranks = tt_take_extra(budget, work->region, time, false);
    int64_t ordinary = analysis->summary->steps->ordinary;
    tt_finding *finding =
        tt_charge(budget, TT_FINDING_PERIODIC, work->region, time,
                  "Every %" PRId64
                  "%s step spends %s more in %s%s, %s in all. An ordinary step takes %s, and these %" PRId64
                  " take %s each.%s",
                  work->period, ordinal_suffix(work->period), tt_duration(work->extra).text,
                  tt_region_phrase(analysis, work->region), on_ranks(budget, &ranks),
                  tt_stake_phrase(analysis, time), tt_duration(ordinary).text, work->count,
                  tt_duration(tt_sum(ordinary, work->extra)).text, doubt_phrase(budget, &ranks));
    finding->ranks = ranks;
}

/* A region that often takes that long is merely unsteady. */
static bool stands_out(const tt_budget *budget, const tt_slow_step *slow)
{
    const tt_step_summary *steps = budget->analysis->summary->steps;
    const tt_part *part = tt_part_of(&budget->parts, slow->region);
    int64_t times[TT_SAMPLED_STEPS];
    int64_t count = 0;
    for (; part && count < part->steps.count; count++) {
        times[count] = tt_own_cost(part, &part->steps.items[count]);
    }
    int64_t often = tt_quantile(times, count, 90) - tt_quantile(times, count, 50);
    bool is_rare =
        steps->count <= FEWEST_STEPS_FOR_PERCENTILE || slow->excess / TIMES_THE_90TH_PERCENTILE >= often;
    return is_rare && slow->duration / TIMES_THE_MEDIAN >= steps->ordinary;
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
static void report_outlier(tt_budget *budget, const tt_slow_step *slow)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_step_summary *steps = analysis->summary->steps;
    int64_t lost = slow->excess;
    tt_out others = tt_out_to_memory(analysis->arena);
    for (const tt_slow_step *other = slow + 1; other < steps->slowest.items + steps->slowest.count; other++) {
        if (other->region == slow->region && stands_out(budget, other)) {
            tt_out_printf(&others, "%s %" PRId64, others.used ? "," : " Other such steps:", other->step);
            lost = tt_sum(lost, other->excess);
        }
    }
    if (lost < tt_worth_a_finding(budget, least_slow_steps) ||
        lost < budget->starved / STALLS_OF_STARVATION || may_be_pauses(budget, slow->region, lost)) {
        return;
    }
    tt_out_text(&others, others.used ? "." : "");
    tt_integers ranks = tt_take_extra(budget, slow->region, lost, false);
    if (ranks.count > 0) {
        ranks.items[0] = slow->rank;
        ranks.count = 1;
    }
    tt_finding *finding =
        tt_charge(budget, TT_FINDING_SLOW_STEP, slow->region, lost,
                  "Step %" PRId64 " took %s, against the usual %s: %s took %s longer%s.%s%s", slow->step,
                  tt_duration(slow->duration).text, tt_duration(steps->ordinary).text,
                  tt_region_phrase(analysis, slow->region), tt_duration(slow->excess).text,
                  on_ranks(budget, &ranks), tt_out_string(&others), doubt_phrase(budget, &ranks));
    finding->ranks = ranks;
}

/* The lower quartile in a third of the sampled steps, since noise and periodic work only ever add to a step.
 */
static int64_t usual_in_third(const tt_part *part, int64_t third, bool on_quickest_rank)
{
    int64_t count = part->steps.count / 3;
    int64_t times[TT_SAMPLED_STEPS];
    for (int64_t i = 0; i < count; i++) {
        const tt_part_in_step *time = &part->steps.items[third * count + i];
        times[i] = on_quickest_rank ? time->min : tt_own_cost(part, time);
    }
    return tt_quantile(times, count, 25);
}

static void find_drift(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    const tt_step_summary *steps = summary->steps;
    int64_t *costs = TT_NEW(analysis->arena, int64_t, summary->regions.count + 1);
    int64_t growth = 0;
    int64_t cost = 0;
    const tt_part *worst = NULL;
    TT_EACH (const tt_part, part, budget->parts.list) {
        int64_t early = usual_in_third(part, 0, false);
        int64_t by_middle = usual_in_third(part, 1, false) - early;
        int64_t by_end = usual_in_third(part, 2, false) - early;
        costs[part->region + 1] =
            tt_round(((double)tt_min(by_middle, by_end) + (double)by_end) * (double)steps->count / 3);
        growth = tt_sum(growth, by_end);
        cost = tt_sum(cost, costs[part->region + 1]);
        worst = !worst || costs[part->region + 1] > costs[worst->region + 1] ? part : worst;
    }
    if (!worst ||
        tt_min(growth, tt_sum(steps->drift, steps->drift)) <= steps->ordinary / DRIFT_SHARE_OF_STEP ||
        cost < tt_max(tt_worth_a_finding(budget, least_drift), budget->starved / DRIFT_OF_STARVATION)) {
        return;
    }
    /* The deepest region that has most of it. */
    const int64_t *stakes = tt_gather_stakes(budget, costs, cost / 3 * 2);
    int64_t region = summary->regions.count - 1;
    while (region > TT_NONE && stakes[region + 1] == 0) {
        region--;
    }
    int64_t stake = region == TT_NONE ? cost : tt_min(stakes[region + 1], cost);
    /* The first third has grown too, by half as much again if the growth is steady. */
    int64_t extra = tt_round(1.5 * (double)costs[worst->region + 1]);
    bool all_grow = usual_in_third(worst, 2, true) - usual_in_third(worst, 0, true) > growth / 3;
    tt_integers ranks = tt_take_extra(budget, worst->region, extra, all_grow);
    const char *where = region == TT_NONE
                            ? ""
                            : tt_format(analysis->arena, ", mostly in %s%s",
                                        tt_region_phrase(analysis, region), on_ranks(budget, &ranks));
    tt_finding *finding =
        tt_charge(budget, TT_FINDING_DRIFT, region, stake,
                  "Steps slow down%s: those in the last third of the run take %s longer than those in the "
                  "first, which costs about %s.%s",
                  where, tt_duration(steps->drift).text, tt_stake_phrase(analysis, stake),
                  doubt_phrase(budget, &ranks));
    finding->ranks = ranks;
}

void tt_find_uneven_steps(tt_budget *budget)
{
    const tt_step_summary *steps = budget->analysis->summary->steps;
    if (!steps) {
        return;
    }
    TT_EACH (const tt_periodic_work, work, steps->periodic) {
        report_periodic(budget, work);
    }
    TT_EACH (const tt_slow_step, slow, steps->slowest) {
        if (stands_out(budget, slow) && is_first_of_its_region(steps, slow)) {
            report_outlier(budget, slow);
        }
    }
    find_drift(budget);
}
