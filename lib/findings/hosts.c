/* Hosts on which all ranks are slow at everything. */
#include "analysis/imbalance.h"
#include "base/units.h"
#include "findings/causes.h"

#include <inttypes.h>

static const double least_slow_host = 0.02; /* of the run */
static const double slow_host_ratio = 1.1;
static const double share_of_work_slowed = 0.75; /* on a slow host, as against one with more to do */
static const double least_slowdown = 0.25;       /* of the host's, for a part to count as slowed */

/* A host's ranks, and their time outside meetings. */
typedef struct {
    const tt_host *host;
    bool has_bin[TT_MAX_BINS];
    int64_t ranks;
    int64_t least;
    int64_t mean;
} host_work;

static int64_t work_of_bin(const tt_parts *parts, int64_t bin)
{
    int64_t work = 0;
    TT_EACH (const tt_part, part, parts->list) {
        work = tt_sum(work, part->is_meeting ? 0 : part->by_bin[bin]);
    }
    return work;
}

/* From the bins that lie wholly on the host. In a large run it may have none, and its own figures serve. */
static host_work work_of_host(const tt_budget *budget, const tt_host *host, const int64_t *work_by_bin)
{
    const tt_summary *summary = budget->analysis->summary;
    host_work work = {.host = host, .least = INT64_MAX};
    int64_t bins = 0;
    for (int64_t bin = 0; bin < budget->parts.bins; bin++) {
        const tt_bin *ranks = &summary->bins.items[bin];
        work.has_bin[bin] = budget->parts.is_working[bin] && strcmp(ranks->host, host->name) == 0;
        if (work.has_bin[bin] && !ranks->mixed_hosts) {
            bins++;
            work.ranks += ranks->ranks;
            work.least = tt_min(work.least, work_by_bin[bin]);
            work.mean = tt_sum(work.mean, work_by_bin[bin]);
        }
    }
    work.mean /= tt_max(bins, 1);
    work.has_bin[tt_bin_of(host->first_rank, summary->run.ranks)] |= !budget->parts.has_each_rank;
    if (bins == 0 && !budget->parts.has_each_rank) {
        work.ranks = host->ranks;
        work.least = host->work.min;
        work.mean = host->work.mean;
    }
    return work;
}

/* Ranks with more to do have it in a region or two, where a slow host is slow in all. */
static bool is_slow_throughout(const tt_budget *budget, const host_work *suspect)
{
    const tt_parts *parts = &budget->analysis->parts;
    double *own = TT_NEW(budget->analysis->arena, double, parts->list.count);
    double *usual = TT_NEW(budget->analysis->arena, double, parts->list.count);
    double own_total = 0;
    double usual_total = 0;
    for (int64_t i = 0; i < parts->list.count; i++) {
        const tt_part *part = &parts->list.items[i];
        int64_t times[2][TT_MAX_BINS];
        int64_t counts[2] = {0};
        for (int64_t bin = 0; bin < parts->bins && !part->is_meeting; bin++) {
            bool is_own = suspect->has_bin[bin];
            times[is_own][counts[is_own]] = part->by_bin[bin];
            counts[is_own] += parts->is_working[bin];
        }
        usual[i] = (double)tt_quantile(times[false], counts[false], 50);
        own[i] = (double)tt_quantile(times[true], counts[true], 50);
        usual_total += usual[i];
        own_total += own[i];
    }
    double slowed = 0;
    for (int64_t i = 0; i < parts->list.count; i++) {
        bool has_its_share =
            (own[i] - usual[i]) * usual_total >= (own_total - usual_total) * usual[i] * least_slowdown;
        slowed += has_its_share ? usual[i] : 0;
    }
    return slowed >= share_of_work_slowed * usual_total;
}

static void report_slow_host(tt_budget *budget, const host_work *worst, int64_t usual, int64_t count)
{
    const tt_analysis *analysis = budget->analysis;
    const char *others =
        count > 1 ? tt_format(analysis->arena, " (and likewise on %" PRId64 " more)", count - 1) : "";
    int64_t stake = worst->least - usual;
    tt_finding *finding = tt_charge(
        budget, TT_FINDING_SLOW_NODE, TT_NONE, stake,
        "On %s%s, every rank (%s) is slow: their work takes %s, against %s on the usual host, which costs "
        "%s. If they "
        "have no more to do, check that host for other jobs and throttling, or leave it out with "
        "sbatch --exclude.%s",
        tt_short_name(analysis->arena, worst->host->name), others, worst->host->rank_list,
        tt_duration(worst->mean).text, tt_duration(usual).text, tt_stake_phrase(analysis, stake),
        tt_sees_mpi(analysis->summary) ? "" : " Link ticktree-pmpi to be sure that none of it is waiting.");
    *TT_PUSH(analysis->arena, &finding->ranks) = worst->host->first_rank;
}

/* One slow rank is imbalance. A host is suspect when even its fastest rank is slow. */
void tt_find_slow_hosts(tt_budget *budget)
{
    const tt_summary *summary = budget->analysis->summary;
    tt_arena *arena = budget->analysis->arena;
    int64_t work_by_bin[TT_MAX_BINS] = {0};
    for (int64_t bin = 0; bin < budget->parts.bins; bin++) {
        work_by_bin[bin] = work_of_bin(&budget->parts, bin);
    }
    TT_LIST(host_work) hosts = {0};
    tt_integers means = {0};
    TT_EACH (const tt_host, host, summary->hosts) {
        host_work work = work_of_host(budget, host, work_by_bin);
        if (work.ranks > 0) {
            *TT_PUSH(arena, &hosts) = work;
            *TT_PUSH(arena, &means) = work.mean;
        }
    }
    int64_t usual = tt_quantile(means.items, means.count, 50);
    double shares[TT_MAX_BINS] = {0};
    const host_work *worst = NULL;
    int64_t count = 0;
    TT_EACH (const host_work, work, hosts) {
        bool has_witnesses = work->ranks > 1 || (work->host->busy_threads > 1 && hosts.count > 2);
        if (!has_witnesses || tt_ratio(work->least, usual) <= slow_host_ratio ||
            work->least - usual < tt_worth_a_finding(budget, least_slow_host) ||
            !is_slow_throughout(budget, work)) {
            continue;
        }
        count++;
        worst = !worst || work->least > worst->least ? work : worst;
        for (int64_t bin = 0; bin < budget->parts.bins; bin++) {
            shares[bin] = work->has_bin[bin] ? 1 - tt_ratio(usual, work->least) : shares[bin];
        }
    }
    if (worst) {
        report_slow_host(budget, worst, usual, count);
        tt_take_slowness(budget, shares);
    }
}
