#include "findings/components.h"

#include "analysis/components.h"
#include "analysis/imbalance.h"
#include "analysis/regions.h"
#include "base/units.h"

enum {
    LEAST_SHARE = 20, /* 1/20 of the run */
    LEAST_STAKE_NS = 5000000
};

static const double least_loss = 0.05; /* of the run */

/* On the job's mean rank. Components that share ranks wait as one. */
static int64_t waiting_between(const tt_summary *summary, tt_arena *arena)
{
    double *by_group = TT_NEW(arena, double, summary->components.count);
    double all = 0;
    TT_EACH (const tt_component, component, summary->components) {
        double waiting = *component->waits_for ? (double)component->idle * (double)component->ranks : 0;
        if (component->group != TT_NONE && waiting > by_group[component->group]) {
            all += waiting - by_group[component->group];
            by_group[component->group] = waiting;
        }
    }
    return tt_round(all / (double)tt_max(summary->whole.ranks, 1));
}

static const tt_component *worst_waiter(const tt_summary *summary)
{
    const tt_component *worst = NULL;
    TT_EACH (const tt_component, component, summary->components) {
        if (*component->waits_for && (!worst || (double)component->idle * (double)component->ranks >
                                                    (double)worst->idle * (double)worst->ranks)) {
            worst = component;
        }
    }
    return worst;
}

static const tt_component *component_named(const tt_summary *summary, const char *name)
{
    TT_EACH (const tt_component, component, summary->components) {
        if (component->name == name && component->role != TT_ROLE_NOT_MEASURED) {
            return component;
        }
    }
    return NULL;
}

static void report_waiting(const tt_analysis *analysis, const tt_component *waiter, int64_t stake)
{
    tt_arena *arena = analysis->arena;
    const tt_summary *summary = analysis->summary;
    const tt_component *slow = component_named(summary, waiter->waits_for);
    const char *whom = "the other components in turn";
    if (slow) {
        whom = tt_format(arena, "%s, which is busy for %s against its %s", slow->name,
                         tt_duration(slow->busy).text, tt_duration(waiter->busy).text);
    } else if (strcmp(waiter->waits_for, TT_NOT_MEASURED) == 0) {
        whom = "other components, perhaps those that were not measured. Give them the library too, or start "
               "them "
               "with ticktree run";
    }
    tt_add_finding(analysis, TT_FINDING_COMPONENT_IMBALANCE, slow ? slow->region : TT_NONE, stake,
                   "%s %s %s for %s.%s%s", waiter->name, tt_sees_mpi(summary) ? "waits" : "must wait",
                   tt_stake_phrase(analysis, waiter->idle), whom, summary->coupling->predicted ? " " : "",
                   summary->coupling->advice);
}

static void report_server(const tt_analysis *analysis, const tt_component *server, int64_t stake)
{
    tt_add_finding(analysis, TT_FINDING_IDLE_RANKS, server->region, stake,
                   "%s is mostly idle, as a server is: it is busy for %s on %s of the job's %s. That is no "
                   "imbalance, but it may do with fewer.",
                   server->name, tt_stake_phrase(analysis, server->busy), tt_exact(server->ranks).text,
                   tt_counted(analysis->arena, analysis->summary->run.ranks, "rank"));
}

void tt_find_component_imbalance(const tt_analysis *analysis)
{
    const tt_summary *summary = analysis->summary;
    int64_t least = tt_max(tt_counted_of(&summary->whole)->max / LEAST_SHARE, LEAST_STAKE_NS);
    int64_t stake = waiting_between(summary, analysis->arena);
    if (stake >= least) {
        report_waiting(analysis, worst_waiter(summary), stake);
    }
    TT_EACH (const tt_component, component, summary->components) {
        int64_t spare =
            tt_round((double)component->idle * tt_ratio(component->ranks - 1, summary->whole.ranks));
        if (component->role == TT_ROLE_SERVES && spare >= least) {
            report_server(analysis, component, spare);
        }
    }
}

static int64_t uneven_work_of(const tt_summary_region *region)
{
    return tt_is_mpi(region->kind) ? 0 : tt_work_of(region)->max - tt_work_of(region)->mean;
}

/* The deepest region that has most of a component's uneven work. A region's descendants follow it. */
static int64_t seat_of_uneven_work(const tt_summary *summary, int64_t top)
{
    int64_t seat = top;
    for (int64_t i = top + 1; i < summary->regions.count && summary->regions.items[i].parent >= top; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        if (region->parent == seat &&
            uneven_work_of(region) > uneven_work_of(&summary->regions.items[top]) / 3 * 2) {
            seat = i;
        }
    }
    return seat;
}

void tt_find_losses_of_region_components(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    tt_find_component_imbalance(analysis);
    TT_EACH (const tt_component, component, summary->components) {
        int64_t stake = uneven_work_of(&summary->regions.items[component->region]);
        if (component->idle > stake || stake < tt_worth_a_finding(budget, least_loss)) {
            continue; /* even work would only have it wait longer */
        }
        int64_t seat = seat_of_uneven_work(summary, component->region);
        const tt_stat *work = tt_work_of(&summary->regions.items[seat]);
        tt_integers ranks = {0};
        *TT_PUSH(analysis->arena, &ranks) = work->max_rank;
        tt_finding *finding = tt_charge(
            budget, TT_FINDING_IMBALANCE, seat, stake,
            "%s is uneven over the ranks of %s: even work would save up to %s; %s works %s in it, against "
            "a mean of %s.",
            tt_region_phrase(analysis, seat), seat == component->region ? "its own" : component->name,
            tt_stake_phrase(analysis, stake), tt_rank_list_phrase(analysis, &ranks),
            tt_duration(work->max).text, tt_duration(work->mean).text);
        finding->ranks = ranks;
    }
}

void tt_find_unknown_component_names(const tt_analysis *analysis)
{
    tt_arena *arena = analysis->arena;
    const tt_summary *summary = analysis->summary;
    tt_component_names names = tt_split_component_names(arena, summary, analysis->merge->component_regions);
    TT_EACH (const char *, name, names) {
        if (tt_match_regions(arena, summary, *name).count == 0) {
            const char *nearest = tt_nearest_name(summary, *name);
            tt_add_finding(analysis, TT_FINDING_SETTING, TT_NONE, 0,
                           "TICKTREE_COMPONENTS names %s, which is no region%s", tt_short_name(arena, *name),
                           nearest ? tt_format(arena, "; did you mean %s?", tt_spoken_name(arena, nearest))
                                   : ".");
        }
    }
}

void tt_find_waiting_for_other_components(tt_budget *budget)
{
    const tt_analysis *analysis = budget->analysis;
    const tt_summary *summary = analysis->summary;
    if (!tt_is_one_component(summary) || !tt_sees_mpi(summary)) {
        return;
    }
    int64_t idle = tt_take_idle(budget, tt_counted_of(&summary->whole)->max - tt_busy_time(&summary->whole));
    const tt_part *waiter = tt_where_ranks_wait(budget, budget->parts.list.items, INT64_MAX);
    if (waiter && idle >= tt_worth_a_finding(budget, least_loss)) {
        bool may_be_own = summary->whole.ranks > 1 && !summary->steps;
        tt_charge(budget, TT_FINDING_COMPONENT_IMBALANCE, waiter->region, idle,
                  "Even the busiest rank waits %s, longest in %s: for the job's other components%s.",
                  tt_stake_phrase(analysis, idle), tt_region_phrase(analysis, waiter->region),
                  may_be_own ? ", unless its own ranks take turns at being late" : "");
    }
}
