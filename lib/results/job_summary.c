#include "results/job_summary.h"

#include "analysis/advice.h"
#include "analysis/align.h"
#include "analysis/components.h"
#include "analysis/likeness.h"
#include "base/hash.h"
#include "findings/components.h"
#include "findings/findings.h"
#include "results/job_facts.h"

#include <inttypes.h>

static void add_component(tt_arena *arena, tt_summary *job, const tt_found_component *found, int64_t region,
                          tt_rank_groups *groups)
{
    const tt_summary_region *row = tt_summary_at(job, region);
    bool sees_mpi = row->stats[TT_WORK] && row->stats[TT_WAIT];
    tt_component component = {
        .name = found->name,
        .folder = found->folder,
        .region = region,
        .ranks = found->summary->run.ranks,
        .rank_list = found->summary->run.job->rank_list,
        .threads = tt_threads_of_a_rank(found->summary),
        .steps = tt_step_count(found->summary),
        .work = sees_mpi ? row->stats[TT_WORK] : NULL,
        .wait = sees_mpi ? row->stats[TT_WAIT] : NULL,
        .busy = tt_busy_time(row),
        .group = sees_mpi ? groups->count : TT_NONE,
        .waits_for = "",
    };
    if (sees_mpi) {
        int64_t idle = tt_max(tt_counted_of(&job->whole)->max - component.busy, 0);
        *TT_PUSH(arena, groups) = (tt_rank_group){component.ranks, component.busy, idle};
    }
    *TT_PUSH(arena, &job->components) = component;
}

/* `missing` lists them, or is empty if it is not known which they are. */
static void add_unmeasured(tt_arena *arena, tt_summary *job, int64_t job_ranks, const tt_integers *missing)
{
    int64_t ranks = job_ranks;
    TT_EACH (const tt_component, component, job->components) {
        ranks -= component->ranks;
    }
    if (ranks > 0) {
        *TT_PUSH(arena, &job->components) = (tt_component){
            .name = TT_NOT_MEASURED,
            .folder = "",
            .region = TT_NONE,
            .ranks = ranks,
            .rank_list = missing->count == ranks ? tt_number_list(arena, missing->items, ranks, ranks) : "",
            .role = TT_ROLE_NOT_MEASURED,
            .group = TT_NONE,
            .waits_for = "",
        };
    }
}

/* Members of an ensemble run one program on as many ranks, and so time the same regions. */
static uint64_t likeness_of(const tt_summary *summary)
{
    uint64_t regions = 0;
    TT_EACH (const tt_summary_region, region, summary->regions) {
        regions += region->kind == TT_KIND_USER ? tt_hash_pair(tt_hash_text(region->name), 0) : 0;
    }
    return tt_hash_pair(tt_hash_pair(regions, tt_hash_text(summary->run.program)),
                        (uint64_t)summary->run.ranks);
}

/* The largest, or null. */
static tt_ensemble *find_ensemble(tt_arena *arena, const tt_summary *job, const tt_found_components *found)
{
    uint64_t *likeness = TT_NEW(arena, uint64_t, found->count);
    for (int64_t i = 0; i < found->count; i++) {
        likeness[i] = likeness_of(found->items[i].summary);
    }
    tt_spread largest = {0};
    for (int64_t first = 0; first + largest.count < found->count; first++) {
        tt_spread alike = {0};
        for (int64_t i = first; i < found->count; i++) {
            tt_spread member = tt_spread_of(job->components.items[i].busy, i);
            if (likeness[i] == likeness[first] && job->components.items[i].role == TT_ROLE_WORKS) {
                tt_spread_combine(&alike, &member);
            }
        }
        largest = alike.count > largest.count ? alike : largest;
    }
    tt_ensemble ensemble = {largest.count, tt_spread_stat(&largest)};
    return largest.count > 1 ? tt_copy(arena, &ensemble, 1, sizeof ensemble) : NULL;
}

/* Time that a component could save shortens the job only if the job waits for that component. */
static bool concerns_job(const tt_finding *finding, const tt_component *component)
{
    if (!tt_finding_is_about(finding->kind, TT_ABOUT_PERFORMANCE)) {
        return !tt_finding_is(finding, TT_FINDING_FEW_SAMPLES); /* an idle component always has few */
    }
    bool holds_job_up = component->role == TT_ROLE_WORKS &&
                        (!*component->waits_for || strcmp(component->waits_for, TT_THE_OTHERS) == 0);
    return holds_job_up && !tt_finding_is(finding, TT_FINDING_COMPONENT_IMBALANCE);
}

static void add_findings(tt_arena *arena, tt_summary *job, const tt_component *component,
                         const tt_summary *own, tt_graft graft)
{
    TT_EACH (const tt_finding, finding, own->findings) {
        if (!concerns_job(finding, component)) {
            continue;
        }
        bool is_renumbered = graft.first_rank > 0 && strstr(finding->text, "rank ");
        tt_finding *copy = TT_PUSH(arena, &job->findings);
        *copy = *finding;
        copy->region = tt_grafted_region(graft, finding->region);
        copy->text = tt_format(
            arena, "In %s%s: %s", component->name,
            is_renumbered ? tt_format(arena, ", whose rank 0 is the job's %" PRId64, graft.first_rank) : "",
            finding->text);
        copy->ranks = (tt_integers){0};
        TT_EACH (const int64_t, rank, finding->ranks) {
            *TT_PUSH(arena, &copy->ranks) = tt_sum(*rank, graft.first_rank);
        }
    }
}

tt_summary *tt_summarize_job(tt_arena *arena, const tt_found_components *components)
{
    tt_summary *job = TT_NEW(arena, tt_summary, 1);
    const tt_graft *grafts = tt_graft_components(arena, job, components);
    tt_rank_groups groups = {0};
    for (int64_t i = 0; i < components->count; i++) {
        add_component(arena, job, &components->items[i], grafts[i].region, &groups);
    }
    add_unmeasured(arena, job, job->run.ranks, &job->run.missing_ranks);
    tt_weigh_components(arena, job, groups);
    tt_join_facts(arena, job, components, grafts);
    job->throughput = tt_throughput_of_job(arena, job, components);
    job->coupling->ensemble = find_ensemble(arena, job, components);

    for (int64_t i = 0; i < components->count; i++) {
        add_findings(arena, job, &job->components.items[i], components->items[i].summary, grafts[i]);
    }
    if (tt_finding_of_kind(job, TT_FINDING_INCOMPLETE)) {
        tt_withdraw_advice(job);
    } else {
        tt_find_component_imbalance(&(tt_analysis){.arena = arena, .summary = job});
    }
    tt_sort_findings(job);
    return job;
}

void tt_list_lone_component(tt_arena *arena, tt_summary *summary, const tt_found_component *lone)
{
    if (summary->components.count > 0) {
        return; /* it has components of its own */
    }
    if (summary != lone->summary) {
        summary->findings = lone->summary->findings; /* those do not take the other ranks for lost */
    }
    tt_found_component only = *lone;
    tt_rank_groups groups = {0};
    add_component(arena, summary, lone, TT_NONE, &groups);
    add_unmeasured(arena, summary, summary->run.job->ranks,
                   summary == lone->summary ? &(tt_integers){0} : &summary->run.missing_ranks);
    tt_weigh_components(arena, summary, groups);
    summary->throughput = tt_throughput_of_job(arena, summary, &(tt_found_components){&only, 1, 1});
}
