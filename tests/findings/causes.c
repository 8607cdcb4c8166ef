/* The causes that a model can have. To add one, write how it is planted and what it delays, and give it a
 * line of the table at the end. */
#include "findings/model.h"

#include <math.h>

static bool is_taken(const model *drawn, const action *wanted)
{
    return drawn->cause_count > 0 && drawn->causes[0].action == wanted;
}

/* Under ticktree-openmp, its construct would time it. */
static bool can_be_untimed(const model *drawn, const action *wanted)
{
    return !drawn->job.with_openmp && !is_taken(drawn, wanted);
}

/* Some timed work that no other cause slows. */
static bool choose_work(model *drawn, cause *planted)
{
    for (int tries = 0; tries < 100; tries++) {
        const action *chosen = &drawn->actions[draw_below(drawn, drawn->action_count)];
        if (chosen->kind == WORK && *chosen->region && !chosen->is_output && !is_taken(drawn, chosen)) {
            planted->action = chosen;
            return true;
        }
    }
    return false;
}

static void strike(cause *planted, int rank)
{
    planted->rank_count += !planted->ranks[rank];
    planted->ranks[rank] = true;
}

static void strike_range(cause *planted, int first, int count)
{
    for (int rank = first; rank < first + count; rank++) {
        strike(planted, rank);
    }
}

/* Mostly one; else up to half of them, scattered or side by side. */
static void choose_ranks(model *drawn, cause *planted)
{
    int count = draw(drawn, 0, 1) < 0.6 ? 1 : 1 + draw_below(drawn, drawn->workers / 2);
    if (draw(drawn, 0, 1) < 0.5) {
        strike_range(planted, draw_below(drawn, drawn->workers - count + 1), count);
    }
    while (planted->rank_count < count) {
        strike(planted, draw_below(drawn, drawn->workers));
    }
}

static void choose_one_rank_or_all(model *drawn, cause *planted)
{
    if (drawn->workers > 1 && draw(drawn, 0, 1) < 0.5) {
        strike(planted, draw_below(drawn, drawn->workers));
    }
}

static bool strikes(const cause *planted, moment now)
{
    return now.action == planted->action && (planted->rank_count == 0 || planted->ranks[now.rank]);
}

static bool with_wrappers(const model *drawn, const cause *planted)
{
    (void)planted;
    return !drawn->job.without_wrappers;
}

/* Without the wrappers, the ranks that wait in a region look like ranks that work in it. If they wait amid
 * other work, or in a long transfer, nothing says which of two uneven regions is the cause. */
static bool waiting_shows(const model *drawn, const cause *planted)
{
    bool shows = true;
    for (int i = 0; i < drawn->action_count; i++) {
        shows &= drawn->actions[i].kind != MEET || drawn->actions[i].calls > 0;
    }
    for (int i = 0; i < drawn->cause_count; i++) {
        const cause_type *type = drawn->causes[i].type;
        shows &= type->finding != TT_FINDING_TRANSFER && !type->ranks_take_turns;
    }
    return shows || with_wrappers(drawn, planted);
}

static bool with_steps(const model *drawn, const cause *planted)
{
    return !drawn->job.without_steps && (planted->rank_count == 0 || waiting_shows(drawn, planted));
}

/* Slow ranks that stay the same */

static bool plant_slow_rank(model *drawn, cause *planted, int64_t extra)
{
    planted->extra = extra;
    choose_ranks(drawn, planted);
    return drawn->workers > 1 && choose_work(drawn, planted);
}

static bool plant_untimed_work(model *drawn, cause *planted, int64_t extra)
{
    planted->extra = extra;
    planted->action = &drawn->actions[0];
    choose_ranks(drawn, planted);
    return drawn->workers > 1 && can_be_untimed(drawn, planted->action);
}

static int64_t delay_always(const model *drawn, const cause *planted, moment now, int64_t time)
{
    (void)drawn, (void)time;
    return strikes(planted, now) ? planted->extra : 0;
}

/* A slow rank that moves: by lot or in turn, in each step or every few */

static bool plant_movement(model *drawn, cause *planted, int64_t extra)
{
    planted->extra = extra;
    planted->period = 1 + draw_below(drawn, 3);
    planted->step = draw_below(drawn, 2);
    return drawn->workers > 1;
}

static bool plant_moving_rank(model *drawn, cause *planted, int64_t extra)
{
    return choose_work(drawn, planted) && plant_movement(drawn, planted, extra);
}

static bool plant_moving_untimed_work(model *drawn, cause *planted, int64_t extra)
{
    planted->action = &drawn->actions[0];
    return can_be_untimed(drawn, planted->action) && plant_movement(drawn, planted, extra);
}

static int64_t delay_moving(const model *drawn, const cause *planted, moment now, int64_t time)
{
    (void)time;
    if (now.action != planted->action) {
        return 0;
    }
    int turn = now.step / planted->period;
    int by_lot = (int)(chance_at(drawn, 1, (uint64_t)turn) * drawn->workers);
    return now.rank == (planted->step ? turn % drawn->workers : by_lot) ? planted->extra : 0;
}

static bool movement_shows(const model *drawn, const cause *planted)
{
    if (!drawn->job.without_steps) {
        return waiting_shows(drawn, planted);
    }
    /* Calls are timed with their children, so how a parent's own work varies is not known. */
    return with_wrappers(drawn, planted) && (planted->action->calls > 0 || !*planted->action->region);
}

/* One thread of every rank */

static bool plant_slow_thread(model *drawn, cause *planted, int64_t extra)
{
    planted->extra = extra;
    planted->step = draw_below(drawn, drawn->job.threads);
    return drawn->job.threads > 1 && choose_work(drawn, planted) && planted->action->calls > 0;
}

static int64_t delay_thread(const model *drawn, const cause *planted, moment now, int64_t time)
{
    return now.thread == planted->step ? delay_always(drawn, planted, now, time) : 0;
}

/* What ticktree-openmp sees, on every rank */

static bool plant_in_teams(model *drawn, cause *planted, int64_t extra)
{
    if (!choose_work(drawn, planted)) {
        return false;
    }
    planted->extra = extra / tt_max(planted->action->calls, 1);
    return true;
}

static void work_serially(const model *drawn, const cause *planted, int rank, team_times *team)
{
    (void)drawn, (void)team;
    spend(rank, planted->extra);
}

static void work_in_critical_section(const model *drawn, const cause *planted, int rank, team_times *team)
{
    (void)rank;
    team->critical += planted->extra / drawn->job.threads;
}

static void start_slowly(const model *drawn, const cause *planted, int rank, team_times *team)
{
    (void)drawn, (void)rank;
    team->start += planted->extra;
}

/* The shape of the job */

static bool plant_pipeline(model *drawn, cause *planted, int64_t extra)
{
    /* Unless all ranks meet in each step, a pipeline fills, and then costs nothing. */
    bool all_meet = false;
    for (int i = 0; i < drawn->action_count; i++) {
        const action *meeting = &drawn->actions[i];
        all_meet |= meeting->kind == MEET && meeting->way != BY_RING && meeting->way != BY_ROW;
    }
    (void)extra;
    return drawn->workers > 1 && all_meet && choose_work(drawn, planted) && planted->action->calls > 0 &&
           planted->action->time * (drawn->workers - 1) > drawn->step_time / 4;
}

static bool plant_servers(model *drawn, cause *planted, int64_t extra)
{
    (void)extra;
    if (drawn->job.ranks < 3 || drawn->cause_count > 0) {
        return false;
    }
    int count = (drawn->job.ranks + 7) / 8;
    drawn->workers -= count;
    strike_range(planted, drawn->workers, count);
    return true;
}

static bool plant_slow_network(model *drawn, cause *planted, int64_t extra)
{
    int64_t transfer = 0;
    for (int i = 0; i < drawn->action_count; i++) {
        transfer += drawn->actions[i].kind == MEET ? drawn->actions[i].time : 0;
    }
    planted->factor = tt_ratio(extra + drawn->step_time / 10, transfer);
    return drawn->workers > 1 && planted->factor < 40;
}

static int64_t delay_transfer(const model *drawn, const cause *planted, moment now, int64_t time)
{
    (void)drawn;
    return now.action->kind == MEET ? tt_round(planted->factor * (double)time) : 0;
}

/* Steps that differ */

static bool plant_periodic_output(model *drawn, cause *planted, int64_t extra)
{
    int longest = drawn->job.steps / 5;
    planted->period = (int)tt_round(exp(draw(drawn, log(2), log(longest))));
    planted->step = draw(drawn, 0, 1) < 0.7 ? 0 : draw_below(drawn, planted->period);
    planted->extra = extra * planted->period / 2;
    choose_one_rank_or_all(drawn, planted);
    for (int i = 0; i < drawn->action_count; i++) {
        planted->action = drawn->actions[i].is_output ? &drawn->actions[i] : planted->action;
    }
    return draw(drawn, 0, 1) < 0.8 || choose_work(drawn, planted);
}

static int64_t delay_periodically(const model *drawn, const cause *planted, moment now, int64_t time)
{
    if (!strikes(planted, now) || now.step % planted->period != planted->step) {
        return 0;
    }
    (void)time;
    double unsteadiness = 0.7 + 0.6 * chance_at(drawn, 2, (uint64_t)now.step); /* of a file system */
    return tt_round((double)planted->extra * unsteadiness);
}

static bool plant_slow_step(model *drawn, cause *planted, int64_t extra)
{
    planted->step = 2 + draw_below(drawn, drawn->job.steps - 1);
    planted->extra = tt_max(extra * drawn->job.steps / 4, 8 * drawn->step_time);
    choose_one_rank_or_all(drawn, planted);
    return choose_work(drawn, planted);
}

static int64_t delay_once(const model *drawn, const cause *planted, moment now, int64_t time)
{
    return now.step == planted->step ? delay_always(drawn, planted, now, time) : 0;
}

static bool plant_drift(model *drawn, cause *planted, int64_t extra)
{
    planted->extra = 2 * extra;
    choose_one_rank_or_all(drawn, planted);
    return choose_work(drawn, planted);
}

static int64_t delay_increasingly(const model *drawn, const cause *planted, moment now, int64_t time)
{
    return delay_always(drawn, planted, now, time) * now.step / drawn->job.steps;
}

/* The machine */

static bool plant_slow_host(model *drawn, cause *planted, int64_t extra)
{
    int size = drawn->job.ranks_per_host;
    int full_hosts = drawn->workers / size;
    planted->factor = tt_ratio(extra, drawn->step_time);
    if (size < 2 || full_hosts < 1 || drawn->workers <= size) {
        return false;
    }
    strike_range(planted, size * draw_below(drawn, full_hosts), size);
    return true;
}

static int64_t delay_in_proportion(const model *drawn, const cause *planted, moment now, int64_t time)
{
    (void)drawn;
    return now.action->kind == WORK && planted->ranks[now.rank] ? tt_round(planted->factor * (double)time)
                                                                : 0;
}

static bool plant_starvation(model *drawn, cause *planted, int64_t extra)
{
    planted->factor = 2 * tt_ratio(extra, drawn->step_time);
    if (drawn->workers > 1 && draw(drawn, 0, 1) < 0.5) {
        choose_ranks(drawn, planted);
    } else {
        strike_range(planted, 0, drawn->workers);
    }
    return true;
}

/* The core is taken away in bursts. */
static int64_t delay_in_bursts(const model *drawn, const cause *planted, moment now, int64_t time)
{
    uint64_t event = (uint64_t)now.step * MOST_ACTIONS + (uint64_t)(now.action - drawn->actions);
    double burst = -log(chance_at(drawn, 3 + (uint64_t)now.rank, event));
    return tt_round(burst * (double)delay_in_proportion(drawn, planted, now, time));
}

const cause_type cause_types[] = {
    {"slow rank", TT_FINDING_IMBALANCE, IN_ITS_REGION, plant_slow_rank, delay_always,
     .can_be_told = waiting_shows},
    {"moving slow rank", TT_FINDING_MOVING_IMBALANCE, IN_ITS_REGION, plant_moving_rank, delay_moving,
     .can_be_told = movement_shows},
    {"untimed work", TT_FINDING_UNTIMED_IMBALANCE, IN_NO_REGION, plant_untimed_work, delay_always,
     .can_be_told = waiting_shows},
    {"moving untimed work", TT_FINDING_UNTIMED_IMBALANCE, IN_NO_REGION, plant_moving_untimed_work,
     delay_moving, .can_be_told = movement_shows},
    {"slow thread", TT_FINDING_THREAD_IMBALANCE, IN_ITS_REGION, plant_slow_thread, delay_thread,
     .can_be_told = NULL},
    {"pipeline", TT_FINDING_PIPELINE, IN_ITS_REGION, plant_pipeline, .can_be_told = with_wrappers,
     .ranks_take_turns = true},
    {"idle server", TT_FINDING_IDLE_RANKS, IN_NO_REGION, plant_servers, .can_be_told = with_wrappers},
    {"slow network", TT_FINDING_TRANSFER, ANYWHERE, plant_slow_network, delay_transfer,
     .can_be_told = with_wrappers},
    {"periodic output", TT_FINDING_PERIODIC, IN_ITS_REGION, plant_periodic_output, delay_periodically,
     .can_be_told = with_steps},
    {"one slow step", TT_FINDING_SLOW_STEP, IN_ITS_REGION, plant_slow_step, delay_once,
     .can_be_told = with_steps},
    {"drift", TT_FINDING_DRIFT, IN_ITS_REGION, plant_drift, delay_increasingly, .can_be_told = with_steps},
    {"slow host", TT_FINDING_SLOW_NODE, IN_NO_REGION, plant_slow_host, delay_in_proportion,
     .can_be_told = waiting_shows},
    {"starved ranks", TT_FINDING_STARVED, IN_NO_REGION, plant_starvation, delay_in_bursts,
     .waits_for_a_core = true},
    {"serial code", TT_FINDING_OPENMP_SERIAL, IN_ITS_REGION, plant_in_teams, .hinder_team = work_serially},
    {"critical section", TT_FINDING_OPENMP_LOCK, IN_ITS_REGION, plant_in_teams,
     .hinder_team = work_in_critical_section},
    {"slow OpenMP runtime", TT_FINDING_OPENMP_OVERHEAD, IN_ITS_REGION, plant_in_teams,
     .hinder_team = start_slowly},
};
const int cause_type_count = TT_COUNT_OF(cause_types);
