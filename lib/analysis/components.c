#include "analysis/components.h"

#include "analysis/division.h"
#include "profile/fields.h"

enum {
    SERVER_SHARE = 20,   /* a server works for less than 1/20 of the time that the slowest component does */
    NOTABLE_IDLING = 20, /* 1/20 of the run */
    LEAST_GAIN = 33      /* 1/33 of the run; less is no reason to move a rank */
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
    bool is_named_so = strcasestr(component->name, "xios") || strcasestr(component->name, "server");
    return component->group != slowest->group &&
           (is_named_so || group->busy - in_io < groups.items[slowest->group].busy / SERVER_SHARE);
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

/* Of the time that the slowest group waits, what the others' work can explain. */
static double share_in_turn(const tt_job_model *model, const int64_t *ranks, const tt_rank_group *slowest)
{
    double others = -(double)slowest->busy;
    for (int i = 0; i < model->count; i++) {
        others += model->curves[i].divided / (double)ranks[i];
    }
    return others > (double)slowest->idle ? (double)slowest->idle / others : others > 0;
}

static void advise(tt_arena *arena, tt_summary *summary, tt_rank_groups groups, const tt_component *slowest)
{
    bool *is_divided = TT_NEW(arena, bool, groups.count);
    int *place = TT_NEW(arena, int, groups.count);
    tt_job_model model = {0};
    int64_t ranks[TT_MOST_DIVIDED];
    int64_t total = 0;
    TT_EACH (const tt_component, component, summary->components) {
        if (component->group == TT_NONE || component->role != TT_ROLE_WORKS || is_divided[component->group]) {
            continue;
        }
        if (model.count == TT_MOST_DIVIDED) {
            return;
        }
        const tt_rank_group *group = &groups.items[component->group];
        is_divided[component->group] = true;
        place[component->group] = model.count;
        ranks[model.count] = group->ranks;
        model.curves[model.count++].divided = (double)group->busy * (double)group->ranks;
        total = tt_sum(total, group->ranks);
    }
    int64_t time = tt_counted_of(&summary->whole)->max;
    model.in_turn = share_in_turn(&model, ranks, &groups.items[slowest->group]);
    model.fixed = (double)time - tt_predict_time(&model, ranks);
    int64_t advised[TT_MOST_DIVIDED];
    tt_divide_ranks(&model, total, advised);
    int64_t gain = time - tt_round(tt_predict_time(&model, advised));
    bool is_worth_it = gain > time / LEAST_GAIN;
    summary->coupling->in_turn = tt_stored_ratio(model.in_turn);
    summary->coupling->predicted = tt_max(tt_summary_elapsed(summary) - (is_worth_it ? gain : 0), 1);
    TT_EACH (tt_component, component, summary->components) {
        if (is_worth_it && component->group != TT_NONE && is_divided[component->group]) {
            int at = place[component->group];
            component->suggested_ranks =
                tt_max(tt_round((double)advised[at] * tt_ratio(component->ranks, ranks[at])), 1);
        }
    }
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
    summary->coupling->cost = all_are_known ? coupling_cost(summary) : -1;
    summary->coupling->in_turn = -1;
    if (all_are_known && working_groups > 0 && !waits_for_unseen) {
        advise(arena, summary, groups, slowest);
    }
}
