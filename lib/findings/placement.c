/* Threads and ranks that are badly placed, and hosts that are slow. */
#include "findings/causes.h"

#include "base/units.h"

#include <inttypes.h>

enum {
    MOST_OF_A_KIND = 3,
    SLOW_NODE_LEAST_NS = 10000000
};

static const double slow_node_ratio = 1.1;

/* The worst of the hosts that have a fault, and their number. */
typedef struct {
    const tt_host *host;
    int64_t stake;
    int64_t count;
} worst_host;

static void consider(worst_host *worst, const tt_host *host, int64_t stake)
{
    if (worst->count++ == 0 || stake > worst->stake) {
        worst->host = host;
        worst->stake = stake;
    }
}

static const char *hosts_phrase(tt_arena *arena, worst_host worst)
{
    const char *name = tt_short_name(arena, worst.host->name);
    if (worst.count == 1) {
        return name;
    }
    return tt_format(arena, "%s (and likewise on %" PRId64 " more)", name, worst.count - 1);
}

static const char *cost_phrase(const tt_analysis *analysis, int64_t stake)
{
    return stake > 0 ? tt_format(analysis->arena, ", which costs up to %s", tt_stake_phrase(analysis, stake))
                     : "";
}

/* Returns whether there were any. */
static bool report_crowded_ranks(const tt_analysis *analysis)
{
    tt_note_list crowded = tt_notes_of_kind(analysis, TT_NOTE_SHARED_CORE);
    for (int64_t i = 0; i < tt_min(crowded.count, MOST_OF_A_KIND); i++) {
        const tt_merged_note *note = crowded.items[i].note;
        int64_t stake = note->count / tt_max(note->ranks.count, 1);
        tt_add_finding(analysis, TT_FINDING_SHARED_CORE, TT_NONE, stake, "On %s, %s%s. %s.",
                       tt_ranks_phrase(analysis->arena, &note->ranks), crowded.items[i].subject,
                       cost_phrase(analysis, stake), note->detail);
    }
    return crowded.count > 0;
}

/* What a host's threads would gain with `needed` cores in place of `had`. */
static int64_t gain(const tt_host *host, int64_t had, int64_t needed)
{
    return tt_round((double)host->work.max * (1 - tt_ratio(had, needed)));
}

static void report_crowded_hosts(const tt_analysis *analysis, bool ranks_are_crowded)
{
    worst_host overfull = {0};
    worst_host contested = {0};
    worst_host confined = {0};
    TT_EACH (const tt_host, host, analysis->summary->hosts) {
        if (host->cores_used == 0) {
            continue;
        }
        if (host->busy_threads > host->cpus && host->ranks > 1) {
            /* Launchers start more ranks than cores only when told to, so that alone has no stake. */
            bool is_deliberate = host->busy_threads <= host->ranks;
            consider(&overfull, host, is_deliberate ? 0 : gain(host, host->cpus, host->busy_threads));
        } else if (host->contested_cores > 0) {
            consider(&contested, host, gain(host, 1, 2));
        } else if (host->busy_threads > host->cores_used && host->cores_used < host->cores &&
                   !ranks_are_crowded) {
            consider(&confined, host, gain(host, host->cores_used, tt_min(host->busy_threads, host->cores)));
        }
    }
    tt_arena *arena = analysis->arena;
    if (overfull.host) {
        tt_add_finding(
            analysis, TT_FINDING_SHARED_CORE, TT_NONE, overfull.stake,
            "On %s, %" PRId64 " busy threads of %" PRId64 " ranks share the host's %s%s. Start fewer "
            "ranks on a host, or lower OMP_NUM_THREADS.",
            hosts_phrase(arena, overfull), overfull.host->busy_threads, overfull.host->ranks,
            tt_counted(arena, overfull.host->cores, "core"), cost_phrase(analysis, overfull.stake));
    }
    if (contested.host) {
        tt_add_finding(
            analysis, TT_FINDING_SHARED_CORE, TT_NONE, contested.stake,
            "On %s, different ranks are bound to the same %s%s. Let the launcher bind them, with mpirun "
            "--bind-to core or srun --cpu-bind=cores, and give no fixed list to taskset or OMP_PLACES.",
            hosts_phrase(arena, contested), tt_counted(arena, contested.host->contested_cores, "core"),
            cost_phrase(analysis, contested.stake));
    }
    if (confined.host) {
        tt_add_finding(
            analysis, TT_FINDING_SHARED_CORE, TT_NONE, confined.stake,
            "On %s, %" PRId64 " busy threads are confined to %" PRId64 " of %s%s. Give each a core, "
            "with mpirun --map-by slot:PE=THREADS or srun --cpus-per-task=THREADS --hint=nomultithread.",
            hosts_phrase(arena, confined), confined.host->busy_threads, confined.host->cores_used,
            tt_counted(arena, confined.host->cores, "core"), cost_phrase(analysis, confined.stake));
    }
}

/* The cost depends on the memory traffic, which is not measured; so there is no stake. */
static void report_numa_spans(const tt_analysis *analysis)
{
    worst_host spanning = {0};
    TT_EACH (const tt_host, host, analysis->summary->hosts) {
        if (host->spanning_ranks > 0 && host->busy_threads > 1) {
            consider(&spanning, host, 0);
        }
    }
    if (spanning.host) {
        tt_add_finding(
            analysis, TT_FINDING_NUMA_SPAN, TT_NONE, 0,
            "On %s, %" PRId64 " of %" PRId64 " ranks may run on several of its %" PRId64 " NUMA nodes, "
            "where memory is slower to reach. Keep each rank within one, with mpirun --map-by numa "
            "--bind-to numa or srun --cpu-bind=ldoms, and start at least one rank for each.",
            hosts_phrase(analysis->arena, spanning), spanning.host->spanning_ranks, spanning.host->ranks,
            spanning.host->numa_nodes);
    }
}

/* The median over hosts of their ranks' mean work; of two in the middle, the lower. */
static int64_t usual_work(const tt_analysis *analysis)
{
    int64_t count = analysis->summary->hosts.count;
    int64_t *means = TT_NEW(analysis->arena, int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        means[i] = analysis->summary->hosts.items[i].work.mean;
    }
    return tt_quantile(means, count, 50);
}

/* One slow rank is imbalance. A host is suspect when even its fastest rank is slow. */
static void report_slow_nodes(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    if (summary->hosts.count < 2) {
        return;
    }
    int64_t usual = usual_work(analysis);
    int64_t least = tt_max(tt_summary_elapsed(summary) / 50, SLOW_NODE_LEAST_NS);
    worst_host slow = {0};
    TT_EACH (const tt_host, host, summary->hosts) {
        int64_t excess = tt_sum(host->work.mean, -usual);
        bool has_witnesses = host->ranks > 1 || (host->busy_threads > 1 && summary->hosts.count > 2);
        if (has_witnesses && tt_ratio(host->work.min, usual) > slow_node_ratio && excess >= least) {
            consider(&slow, host, excess);
        }
    }
    if (slow.host) {
        tt_add_finding(
            analysis, TT_FINDING_SLOW_NODE, TT_NONE, slow.stake,
            "On %s, every rank (%s) is slow: their work takes %s, against %s on the usual host%s. If they "
            "have no more to do, check that host for other jobs and throttling, or leave it out with "
            "sbatch --exclude.",
            hosts_phrase(analysis->arena, slow), slow.host->rank_list, tt_duration(slow.host->work.mean).text,
            tt_duration(usual).text, cost_phrase(analysis, slow.stake));
    }
}

void tt_find_bad_placement(const tt_analysis *analysis)
{
    report_crowded_hosts(analysis, report_crowded_ranks(analysis));
    report_numa_spans(analysis);
    report_slow_nodes(analysis);
}
