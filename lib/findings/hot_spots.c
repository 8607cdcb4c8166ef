#include "findings/hot_spots.h"

#include "base/units.h"

enum {
    ENOUGH_SAMPLES_OF_A_RUN = 100 /* with these, a share of one half is right to 10 points, 19 times in 20 */
};

void tt_find_scarce_samples(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    if (summary->whole.stats[TT_SAMPLED] && summary->run.samples < ENOUGH_SAMPLES_OF_A_RUN) {
        tt_add_finding(
            analysis, TT_FINDING_FEW_SAMPLES, TT_NONE, 0,
            "The program's own code got %s: too few to trust the hot spots. Give it a second or more "
            "of CPU time.",
            tt_counted(analysis->arena, summary->run.samples, "sample"));
    }
}

static bool is_among(const tt_integers *ranks, int64_t rank)
{
    TT_EACH (const int64_t, listed, *ranks) {
        if (*listed == rank) {
            return true;
        }
    }
    return false;
}

const char *tt_uneven_function_phrase(const tt_analysis *analysis, int64_t region, const tt_integers *ranks,
                                      int64_t excess)
{
    const tt_summary *summary = analysis->summary;
    const tt_summary_region *timed = tt_summary_at(summary, region);
    int64_t threads = tt_max(timed->threads, 1);
    double entered = tt_ratio(timed->ranks, summary->whole.ranks);
    const tt_hot_spot *worst = NULL;
    int64_t worst_mean = 0;
    TT_EACH (const tt_hot_spot, spot, *tt_own_hot_spots(summary, region)) {
        int64_t mean = tt_round((double)spot->time * entered);
        if (is_among(ranks, spot->max_rank) && spot->samples >= TT_ENOUGH_SAMPLES &&
            (!worst || spot->max - mean > worst->max - worst_mean)) {
            worst = spot;
            worst_mean = mean;
        }
    }
    if (!worst || (worst->max - worst_mean) / threads < excess / 2) {
        return "";
    }
    return tt_format(analysis->arena,
                     " Most of the difference is in %s: %s of CPU time on rank %s, against "
                     "a mean of %s.",
                     tt_hot_spot_phrase(analysis->arena, worst), tt_duration(worst->max).text,
                     tt_exact(worst->max_rank).text, tt_duration(worst_mean).text);
}
