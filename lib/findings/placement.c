/* Threads and ranks that are badly placed. */
#include "findings/causes.h"

#include "base/units.h"

#include <inttypes.h>

enum {
    MOST_OF_A_KIND = 3
};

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
static bool report_crowded_ranks(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    tt_note_list crowded = tt_notes_of_kind(analysis, TT_NOTE_SHARED_CORE);
    for (int64_t i = 0; i < tt_min(crowded.count, MOST_OF_A_KIND); i++) {
        const tt_merged_note *note = crowded.items[i].note;
        int64_t stake = note->count / tt_max(note->ranks.count, 1);
        tt_charge(budget, TT_FINDING_SHARED_CORE, TT_NONE, stake, "On %s, %s%s. %s.",
                  tt_ranks_phrase(analysis->arena, &note->ranks), crowded.items[i].subject,
                  cost_phrase(analysis, stake), note->detail);
    }
    return crowded.count > 0;
}

/* What a host's threads would gain with `needed` cores in place of `had`. Threads that only spin are busy
 * too, so it is no more than work was really held up, where that is known. */
static int64_t gain(const tt_analysis *analysis, const tt_host *host, int64_t had, int64_t needed)
{
    const tt_spread *starved = &analysis->merge->run.starved;
    int64_t at_most = starved->count > 0 ? starved->max : INT64_MAX;
    return tt_min(tt_round((double)host->work.max * (1 - tt_ratio(had, needed))), at_most);
}

static void report_crowded_hosts(tt_budget *budget, bool ranks_are_crowded)
{
    const tt_analysis *analysis = budget->analysis;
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
            consider(&overfull, host,
                     is_deliberate ? 0 : gain(analysis, host, host->cpus, host->busy_threads));
        } else if (host->contested_cores > 0) {
            consider(&contested, host, gain(analysis, host, 1, 2));
        } else if (host->busy_threads > host->cores_used && host->cores_used < host->cores &&
                   !ranks_are_crowded) {
            consider(&confined, host,
                     gain(analysis, host, host->cores_used, tt_min(host->busy_threads, host->cores)));
        }
    }
    tt_arena *arena = analysis->arena;
    if (overfull.host) {
        tt_charge(budget, TT_FINDING_SHARED_CORE, TT_NONE, overfull.stake,
                  "On %s, %" PRId64 " busy threads of %" PRId64 " ranks share the host's %s%s. Start fewer "
                  "ranks on a host%s.",
                  hosts_phrase(arena, overfull), overfull.host->busy_threads, overfull.host->ranks,
                  tt_counted(arena, overfull.host->cores, "core"), cost_phrase(analysis, overfull.stake),
                  overfull.host->busy_threads > overfull.host->ranks ? ", or lower OMP_NUM_THREADS" : "");
    }
    if (contested.host) {
        tt_charge(
            budget, TT_FINDING_SHARED_CORE, TT_NONE, contested.stake,
            "On %s, different ranks are bound to the same %s%s. Let the launcher bind them, with mpirun "
            "--bind-to core or srun --cpu-bind=cores, and give no fixed list to taskset or OMP_PLACES.",
            hosts_phrase(arena, contested), tt_counted(arena, contested.host->contested_cores, "core"),
            cost_phrase(analysis, contested.stake));
    }
    if (confined.host) {
        tt_charge(
            budget, TT_FINDING_SHARED_CORE, TT_NONE, confined.stake,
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
        const char *remedy = analysis->summary->run.ranks == 1
                                 ? "Set OMP_PROC_BIND=spread, and let each thread be the first to write its "
                                   "own data; or keep to one node with numactl --cpunodebind"
                                 : "Keep each rank within one, with mpirun --map-by numa --bind-to numa or "
                                   "srun --cpu-bind=ldoms, and start at least one rank for each";
        tt_add_finding(analysis, TT_FINDING_NUMA_SPAN, TT_NONE, 0,
                       "On %s, %" PRId64 " of %" PRId64 " ranks may run on several of its %" PRId64
                       " NUMA nodes, "
                       "where memory is slower to reach. %s.",
                       hosts_phrase(analysis->arena, spanning), spanning.host->spanning_ranks,
                       spanning.host->ranks, spanning.host->numa_nodes, remedy);
    }
}

void tt_find_bad_placement(tt_budget *budget)
{
    report_crowded_hosts(budget, report_crowded_ranks(budget));
    report_numa_spans(budget->analysis);
}
