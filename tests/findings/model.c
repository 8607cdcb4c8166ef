#include "findings/model.h"

#include "base/hash.h"

#include <math.h>
#include <stdio.h>

enum {
    EMPTY_REGION_NS = 60,
    HALO_BYTES_PER_NS = 4,
    MOST_STEPS_TIMES_RANKS = 4000,
    LONGEST_STALL_NS = 200 * MS
};

static model current;
static double machine_slowdown; /* in this step */

/* Of each rank's first thread, so far. */
static struct {
    int64_t worked;
    int64_t queued;
} tallies[MOST_RANKS];

static uint64_t mix(uint64_t a, uint64_t b)
{
    return tt_hash_pair(tt_hash_pair(a, b), b + 1);
}

static double unit(uint64_t hash)
{
    return ((double)(hash >> 11) + 0.5) / 0x1p53;
}

double chance_at(const model *drawn, uint64_t first, uint64_t second)
{
    return unit(mix(mix(drawn->seed, first), second));
}

double draw(model *drawn, double low, double high)
{
    return low + (high - low) * chance_at(drawn, 0, ++drawn->draws);
}

int draw_below(model *drawn, int limit)
{
    return (int)draw(drawn, 0, limit);
}

static double draw_scale(model *drawn, double low, double high)
{
    return exp(draw(drawn, log(low), log(high)));
}

static bool happens(model *drawn, double probability)
{
    return draw(drawn, 0, 1) < probability;
}

/* Running the model */

/* Nearly normal, with a mean of 0 and a deviation of 1. */
static double bell(uint64_t hash)
{
    uint64_t sum = (hash & 0xFFFF) + (hash >> 16 & 0xFFFF) + (hash >> 32 & 0xFFFF) + (hash >> 48);
    return ((double)sum / 0x1p16 - 2) * 1.732;
}

static int64_t with_noise(int64_t time, moment now, int call)
{
    if (!current.is_noisy || time == 0) {
        return time;
    }
    const noise *level = &current.noise;
    uint64_t who = mix(current.seed, (uint64_t)now.rank + 1);
    uint64_t place =
        (uint64_t)((now.action - current.actions) * 8 + call) * MOST_THREADS + (uint64_t)now.thread;
    uint64_t event = mix(who, (uint64_t)now.step << 20 | place);
    double slowdown = level->rank_spread * unit(who) + machine_slowdown + level->jitter * fabs(bell(event));
    double mean_stall = (double)level->least_stall * level->stall_tail / (level->stall_tail - 1);
    double stall = 0;
    if (unit(mix(event, 1)) < level->stalled * (double)time / mean_stall) {
        stall = (double)level->least_stall * pow(unit(mix(event, 2)), -1 / level->stall_tail);
    }
    return tt_round((double)time * (1 + slowdown) + fmin(stall, LONGEST_STALL_NS));
}

/* A lack of cores stretches what the other cause adds, too. */
static int64_t with_causes(int64_t time, moment now)
{
    int64_t queued = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (const cause *planted = current.causes; planted < current.causes + current.cause_count;
             planted++) {
            if (planted->is_active && planted->type->delay && planted->type->waits_for_a_core == pass) {
                int64_t delay = planted->type->delay(&current, planted, now, time);
                time += delay;
                queued += pass ? delay : 0;
            }
        }
    }
    if (now.thread == 0 && now.action->kind == WORK) {
        tallies[now.rank].worked += time;
        tallies[now.rank].queued += queued;
    }
    return time;
}

static void spend_on_threads(moment now, int call, const int64_t *times)
{
    team_times team = {.start = US};
    for (now.thread = 0; now.thread < current.job.threads; now.thread++) {
        team.work[now.thread] = with_noise(times[now.thread], now, call) + EMPTY_REGION_NS;
    }
    if (!current.job.with_openmp) {
        for (int thread = 0; thread < current.job.threads; thread++) {
            spend_on_thread(now.rank, thread, team.work[thread]);
        }
        return;
    }
    for (const cause *planted = current.causes; planted < current.causes + current.cause_count; planted++) {
        if (planted->is_active && planted->action == now.action && planted->type->hinder_team) {
            planted->type->hinder_team(&current, planted, now.rank, &team);
        }
    }
    run_team(now.rank, team);
}

static void work_on_rank(const action *doing, int step, int rank)
{
    int calls = (int)tt_max(doing->calls, 1);
    int64_t times[MOST_THREADS] = {0};
    for (int thread = 0; thread < current.job.threads; thread++) {
        times[thread] = with_causes(doing->time, (moment){doing, step, rank, thread}) / calls;
    }
    for (int call = 0; call < calls && (times[0] > 0 || !doing->skips_if_idle); call++) {
        enter(doing->calls ? rank : NO_RANK, doing->region);
        spend_on_threads((moment){doing, step, rank, 0}, call, times);
        leave(doing->calls ? rank : NO_RANK, doing->region);
    }
}

static void on_workers(void (*call)(int, const char *), const char *region)
{
    for (int rank = 0; rank < current.workers; rank++) {
        call(rank, region);
    }
}

static bool is_done_in_turn(const action *doing)
{
    for (const cause *planted = current.causes; planted < current.causes + current.cause_count; planted++) {
        if (planted->is_active && planted->type->ranks_take_turns && planted->action == doing) {
            return true;
        }
    }
    return false;
}

static void work_in_turn(const action *doing, int step)
{
    on_workers(enter, doing->region);
    for (int rank = 0; rank < current.workers; rank++) {
        int64_t times[MOST_THREADS] = {0};
        for (int thread = 0; thread < current.job.threads; thread++) {
            times[thread] = with_causes(doing->time, (moment){doing, step, rank, thread});
        }
        spend_on_threads((moment){doing, step, rank, 0}, 0, times);
        join_threads(rank);
        if (rank + 1 < current.workers) {
            send_and_receive(rank, rank + 1, 5 * US);
        }
    }
    on_workers(leave, doing->region);
}

static void meet(const action *doing, int step)
{
    moment now = {doing, step, 0, 0};
    int64_t transfer = with_noise(with_causes(doing->time, now), now, 0);
    int64_t bytes = doing->time * HALO_BYTES_PER_NS;
    int workers = current.workers;
    for (int rank = 0; rank < workers; rank++) {
        enter(doing->calls ? rank : NO_RANK, doing->region);
        join_threads(rank);
    }
    switch (doing->way) {
    case BY_RING:
    case BY_ROW:
        exchange_among(workers, doing->way == BY_RING, bytes, transfer);
        break;
    case BY_RING_THEN_ALL:
        exchange_among(workers, true, bytes / 2, transfer / 2);
        allreduce_among(0, workers, 8, transfer / 2);
        break;
    case BY_PAIRS_THEN_ALL:
        for (int first = 0; first + 1 < workers; first += 2) {
            allreduce_among(first, 2, 8, transfer / 2);
        }
        allreduce_among(0, workers, 8, transfer / 2);
        break;
    case BY_REDUCE_AND_BROADCAST:
        reduce_and_broadcast(workers, transfer);
        break;
    default:
        allreduce_among(0, workers, 8, transfer);
    }
    for (int rank = 0; rank < workers && doing->calls; rank++) {
        leave(rank, doing->region);
    }
}

/* Each server hears from one worker in every step. Odd seeds time that. */
static void serve(void)
{
    for (int server = current.workers; server < current.job.ranks; server++) {
        int timed = current.seed % 2 ? server : NO_RANK;
        enter(timed, "serve");
        send_and_receive(server - current.workers, server, 5 * US);
        spend(server, current.step_time / 50);
        leave(timed, "serve");
    }
}

static void run_step(int step)
{
    double phase = 9.0 * step / current.job.steps + (double)(current.seed % 7);
    machine_slowdown = current.noise.wander * (1 + sin(phase)) / 2;
    if (step == 1) {
        memset(tallies, 0, sizeof tallies);
    }
    for (int i = 0; i < current.action_count; i++) {
        const action *doing = &current.actions[(i + current.first_action) % current.action_count];
        if (doing->kind == ENTER || doing->kind == LEAVE) {
            on_workers(doing->kind == ENTER ? enter : leave, doing->region);
        } else if (doing->kind == MEET) {
            meet(doing, step);
        } else if (is_done_in_turn(doing)) {
            work_in_turn(doing, step);
        } else {
            for (int rank = 0; rank < current.workers; rank++) {
                work_on_rank(doing, step, rank);
            }
        }
    }
    serve();
}

/* A starved rank also queues while it spins in MPI. */
static int64_t time_queued(int rank, int64_t elapsed)
{
    for (const cause *planted = current.causes; planted < current.causes + current.cause_count; planted++) {
        if (planted->type->waits_for_a_core && planted->ranks[rank]) {
            double spinning = (double)tt_max(elapsed - tallies[rank].worked, 0);
            return tallies[rank].queued + tt_round(spinning * planted->factor / (1 + planted->factor));
        }
    }
    return tt_round(current.noise.stalled * (double)elapsed);
}

/* Drawing the model */

static action *add(model *drawn, action_kind kind, const char *region)
{
    action *added = &drawn->actions[drawn->action_count];
    *added = (action){.kind = kind};
    if (region) {
        snprintf(added->region, NAME_SIZE, "%.*s", NAME_SIZE - 1, region);
    } else {
        snprintf(added->region, NAME_SIZE, "r%d", drawn->action_count);
        added->calls = 1;
    }
    drawn->action_count++;
    return added;
}

/* Times are weights until scale_times. */
static void draw_phase(model *drawn, const char *parent)
{
    char group[NAME_SIZE];
    bool is_grouped = happens(drawn, 0.5);
    snprintf(group, sizeof group, "%s", is_grouped ? add(drawn, ENTER, NULL)->region : parent);
    for (int left = 1 + draw_below(drawn, 5); left > 0; left--) {
        action *routine = add(drawn, WORK, NULL);
        routine->time = tt_round(draw_scale(drawn, 100, 2000));
        routine->calls = happens(drawn, 0.25) ? 2 + draw_below(drawn, 4) : 1;
    }
    if (is_grouped) {
        add(drawn, WORK, group)->time = tt_round(draw_scale(drawn, 5, 500));
    }
    if (drawn->job.ranks > 1 || drawn->job.threads > 1) {
        /* Mostly in a region of its own, but also amid other work, timed or not. */
        action *meeting = add(drawn, MEET, happens(drawn, 0.75) ? NULL : group);
        meeting->way = (way_to_meet)draw_below(drawn, WAYS_TO_MEET);
        meeting->time = tt_round(draw_scale(drawn, 100, 1000));
    }
    if (is_grouped) {
        add(drawn, LEAVE, group);
    }
}

static void scale_times(model *drawn, action_kind kind, double total)
{
    int64_t weights = 0;
    for (int i = 0; i < drawn->action_count; i++) {
        weights += drawn->actions[i].kind == kind ? drawn->actions[i].time : 0;
    }
    for (int i = 0; i < drawn->action_count; i++) {
        if (drawn->actions[i].kind == kind) {
            drawn->actions[i].time = tt_round(total * tt_ratio(drawn->actions[i].time, weights));
        }
    }
}

static void draw_tree(model *drawn)
{
    add(drawn, WORK, "")->time = tt_round(draw_scale(drawn, 2, 200));
    const char *top = happens(drawn, 0.6) ? "step" : "";
    if (*top) {
        add(drawn, ENTER, top);
    }
    int phases = 1 + draw_below(drawn, 3);
    int second_phase = 0;
    for (int phase = 0; phase < phases; phase++) {
        second_phase = phase == 1 ? drawn->action_count : second_phase;
        draw_phase(drawn, top);
    }
    int output = drawn->action_count;
    add(drawn, WORK, NULL)->is_output = true;
    drawn->actions[output].skips_if_idle = happens(drawn, 0.5);
    if (*top) {
        add(drawn, LEAVE, top);
    } else {
        drawn->first_action = happens(drawn, 0.5) ? second_phase : output;
    }
    scale_times(drawn, WORK, (double)drawn->step_time);
    scale_times(drawn, MEET, (double)drawn->step_time * draw_scale(drawn, 0.002, 0.1));
}

static void draw_job(model *drawn)
{
    static const int sizes[] = {1, 2, 2, 2, 3, 4, 4, 4, 6, 8, 8, 12, 16, 16, 24};
    int ranks =
        happens(drawn, 0.03) ? 72 + 8 * draw_below(drawn, 8) : sizes[draw_below(drawn, TT_COUNT_OF(sizes))];
    int steps = (int)tt_min(tt_round(draw_scale(drawn, 30, 2000)), MOST_STEPS_TIMES_RANKS / ranks);
    int hosts = ranks >= 4 && happens(drawn, 0.6) ? 2 + draw_below(drawn, ranks / 4) : 1;
    drawn->job = (job){.step = run_step, .ranks = ranks, .steps = steps, .time_queued = time_queued};
    drawn->job.ranks_per_host = (ranks + hosts - 1) / hosts;
    drawn->job.threads = ranks <= 8 && happens(drawn, 0.3) ? 2 + draw_below(drawn, MOST_THREADS - 1) : 1;
    drawn->job.with_openmp = drawn->job.threads > 1 && chance_at(drawn, UINT64_MAX, 0) < 0.5;
    drawn->job.without_wrappers = ranks == 1 || happens(drawn, 0.3);
    drawn->job.without_steps = happens(drawn, 0.3);
    drawn->workers = ranks;
    drawn->step_time = tt_round(draw_scale(drawn, 5, 300) * 1e9 / steps);
}

static void draw_noise(model *drawn)
{
    drawn->is_noisy = true;
    drawn->noise.jitter = draw_scale(drawn, 0.003, 0.06);
    drawn->noise.rank_spread = draw(drawn, 0, 0.03);
    drawn->noise.wander = draw(drawn, 0, 0.08);
    drawn->noise.stalled = draw_scale(drawn, 0.0002, 0.005);
    drawn->noise.stall_tail = draw(drawn, 1.2, 2.5);
    drawn->noise.least_stall = tt_round(draw_scale(drawn, 100 * US, 3 * MS));
}

/* Causes in teams come last in the table. Few jobs can have them, so those often do. */
static const cause_type *draw_cause_type(model *drawn)
{
    int general = 0;
    while (!cause_types[general].hinder_team) {
        general++;
    }
    if (drawn->job.with_openmp && happens(drawn, 0.5)) {
        return &cause_types[general + draw_below(drawn, cause_type_count - general)];
    }
    return &cause_types[draw_below(drawn, general)];
}

static void draw_causes(model *drawn)
{
    double lot = draw(drawn, 0, 1);
    int wanted = lot < 0.25 ? 0 : lot < 0.8 ? 1 : MOST_CAUSES;
    for (int tries = 0; drawn->cause_count < wanted && tries < 100; tries++) {
        cause *planted = &drawn->causes[drawn->cause_count];
        *planted = (cause){.type = draw_cause_type(drawn), .is_active = true};
        int64_t extra = tt_round(draw_scale(drawn, 0.25, 1.5) * (double)drawn->step_time);
        bool is_new = drawn->cause_count == 0 || planted->type != drawn->causes[0].type;
        if (is_new && planted->type->plant(drawn, planted, extra)) {
            drawn->cause_count++;
        }
    }
}

model *draw_model(uint64_t seed)
{
    current = (model){.seed = seed};
    draw_job(&current);
    draw_tree(&current);
    draw_noise(&current);
    draw_causes(&current);
    return &current;
}

static int64_t time_saved_without(model *drawn, cause *planted)
{
    int64_t with = time_of(drawn->job);
    planted->is_active = false;
    drawn->is_noisy = false;
    int64_t without = time_of(drawn->job);
    planted->is_active = true;
    drawn->is_noisy = true;
    return with - without;
}

/* One cause can hide another, or add to it; so it is the larger of the costs with and without the other. */
int64_t cost_of(model *drawn, cause *planted)
{
    if (planted->type->finding == TT_FINDING_IDLE_RANKS) {
        return time_of(drawn->job) * planted->rank_count / drawn->job.ranks; /* if they shared the work */
    }
    int64_t cost = time_saved_without(drawn, planted);
    if (drawn->cause_count > 1) {
        cause *other = &drawn->causes[planted == drawn->causes];
        other->is_active = false;
        cost = tt_max(cost, time_saved_without(drawn, planted));
        other->is_active = true;
    }
    if (planted->type->finding == TT_FINDING_TRANSFER) { /* even a quick network takes some time */
        for (int i = 0; i < drawn->action_count; i++) {
            cost += drawn->actions[i].kind == MEET ? drawn->actions[i].time * drawn->job.steps : 0;
        }
    }
    return cost;
}
