#include "analysis/components.h"

#include "analysis/advice.h"
#include "profile/fields.h"

#include <math.h>

enum {
    SERVER_SHARE = 20, /* a server has less than 1/20 of the slowest component's work, on a rank and in all */
    NOTABLE_IDLING = 20 /* 1/20 of the run */
};

int64_t tt_busy_time(const tt_summary_region *region)
{
    if (!region->stats[TT_WORK] || !region->stats[TT_WAIT]) {
        return tt_counted_of(region)->max;
    }
    /* Where the slow rank changes from step to step, each rank's total hides part of the slowest's. */
    const tt_stat *work = region->stats[TT_WORK];
    int64_t slowest =
        tt_max(work->max, tt_sum(work->mean, region->step_imbalance ? region->step_imbalance->lost : 0));
    int64_t in_mpi = region->stats[TT_MPI] ? region->stats[TT_MPI]->mean : 0;
    return tt_min(tt_sum(slowest, tt_max(in_mpi - region->stats[TT_WAIT]->mean, 0)),
                  tt_counted_of(region)->max);
}

static const tt_component *slowest_of(const tt_summary *summary, tt_rank_groups groups)
{
    const tt_component *slowest = NULL;
    TT_EACH (const tt_component, component, summary->components) {
        if (component->group == TT_NONE) {
            continue;
        }
        int order =
            slowest ? TT_COMPARE(groups.items[component->group].busy, groups.items[slowest->group].busy) : 1;
        slowest = order > 0 || (order == 0 && component->busy > slowest->busy) ? component : slowest;
    }
    return slowest;
}

/* Writing files is what an I/O server is there for. */
static bool is_server(const tt_summary *summary, const tt_component *component, tt_rank_groups groups,
                      const tt_component *slowest)
{
    const tt_rank_group *group = &groups.items[component->group];
    const tt_stat *io = tt_summary_at(summary, component->region)->stats[TT_IO];
    int64_t in_io = io && group->busy == component->busy ? tt_min(io->max, group->busy) : 0;
    bool is_named_so = strcasestr(component->name, "xios") ||
                       (strcasestr(component->name, "server") && !strcasestr(component->name, "observer"));
    /* A model with far too many ranks is mostly idle too, but has as much work in all as the others. */
    const tt_rank_group *busiest = &groups.items[slowest->group];
    double share =
        tt_ratio(group->busy - in_io, busiest->busy) * fmax(tt_ratio(group->ranks, busiest->ranks), 1);
    return group != busiest && (is_named_so || (busiest->busy > 0 && share < 1.0 / SERVER_SHARE));
}

static bool lacks_some(const tt_summary *summary)
{
    TT_EACH (const tt_component, component, summary->components) {
        if (component->role == TT_ROLE_NOT_MEASURED) {
            return true;
        }
    }
    return false;
}

/* The share of the measured cores' time in which no component is busy. */
static double coupling_cost(const tt_summary *summary)
{
    double busy = 0;
    double cores = 0;
    bool share_ranks = false;
    TT_EACH (const tt_component, component, summary->components) {
        share_ranks |= component->role != TT_ROLE_NOT_MEASURED && !*component->folder;
    }
    TT_EACH (const tt_component, component, summary->components) {
        double own = (double)component->ranks * (share_ranks ? 1 : (double)tt_max(component->threads, 1));
        busy += (double)component->busy * own;
        cores += component->role == TT_ROLE_NOT_MEASURED ? 0 : own;
    }
    double all =
        (double)tt_counted_of(&summary->whole)->max * (share_ranks ? (double)summary->whole.ranks : cores);
    return all > busy ? tt_stored_ratio(1 - busy / all) : 0;
}

void tt_weigh_components(tt_arena *arena, tt_summary *summary, tt_rank_groups groups)
{
    int64_t time = tt_counted_of(&summary->whole)->max;
    const tt_component *slowest = slowest_of(summary, groups);
    bool waits_for_unseen =
        slowest && lacks_some(summary) && groups.items[slowest->group].idle > time / NOTABLE_IDLING;
    bool all_are_known = true;
    int64_t working_groups = 0;
    TT_EACH (tt_component, component, summary->components) {
        component->suggested_ranks = component->ranks;
        component->efficiency =
            component->work ? tt_stored_ratio(tt_ratio(tt_min(component->work->mean, time), time)) : -1;
        all_are_known &= component->work || component->role == TT_ROLE_NOT_MEASURED;
        if (!slowest || component->group == TT_NONE) {
            continue;
        }
        const tt_rank_group *group = &groups.items[component->group];
        component->role = is_server(summary, component, groups, slowest) ? TT_ROLE_SERVES : TT_ROLE_WORKS;
        working_groups += component->role == TT_ROLE_WORKS && component->group != slowest->group;
        component->idle = group->idle;
        if (group->idle > time / NOTABLE_IDLING && component->role == TT_ROLE_WORKS) {
            const char *other = component->group == slowest->group ? TT_THE_OTHERS : slowest->name;
            component->waits_for = waits_for_unseen ? TT_NOT_MEASURED : other;
        }
    }
    summary->coupling = TT_NEW(arena, tt_coupling, 1);
    *summary->coupling = (tt_coupling){
        .cost = all_are_known ? coupling_cost(summary) : -1, .in_turn = -1, .advice = "", .groups = groups};
    if (all_are_known && working_groups > 0 && !waits_for_unseen) {
        tt_advise_from_one_run(arena, summary, slowest->group);
    }
}
