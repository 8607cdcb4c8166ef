#include "record/steps.h"

#include "base/lock.h"
#include "base/options.h"
#include "base/text.h"
#include "record/clock.h"
#include "record/pauses.h"
#include "record/trace_steps.h"

#include <ticktree/ticktree.h>

#include <math.h>

enum {
    KEPT_STEPS = TT_SAMPLED_STEPS + TT_SLOWEST_STEPS, /* slots: the sample, then the slowest */
    MAX_KEPT_SERIES = 4096,
    SERIES_SHARE = 200, /* a region's times are written if it takes 1/200 of some kept step */
    /* A region that has not run for so many steps is no longer visited. Its next start is a slower one. */
    IDLE_STEPS_BEFORE_DORMANT = 16,
    PAUSED_STEP_SHARE = 100, /* a step with less than 1/100 of it recorded counts as paused throughout */
    PATIENCE_MS = 200
};

/* Of one node, or of the whole step. In ticks. */
typedef struct {
    int64_t last; /* its time so far, at the last step's end */
    int64_t sum;
    double squares;
    int64_t *kept; /* by slot; null until needed, and past MAX_KEPT_SERIES */
    tt_node *node;
    int64_t ran_in; /* the last step in which it had time, or woke */
} track;

static tt_lock lock;
static _Atomic bool region_has_ended_a_step;
static _Atomic bool had_steps_before_reset;

static struct step_record {
    tt_arena arena;
    const tt_thread *owner;
    int64_t count;
    track whole;
    int64_t paused; /* in all, at the last step's end */
    int64_t loop_steps;
    int64_t loop_ticks;
    TT_LIST(track) tracks; /* by node index */
    tt_integers awake;     /* the tracks that a step's end visits, with room for all */
    int64_t kept_series;
    int64_t numbers[KEPT_STEPS]; /* 0 in a free slot */
    int64_t durations[KEPT_STEPS];
    int next_to_leave_sample;
    int bucket_shift;
    int64_t bucket_totals[TT_TIMELINE_BUCKETS];
    int64_t bucket_longest[TT_TIMELINE_BUCKETS];
} steps;

int64_t tt_deviation(int64_t count, int64_t sum, double squares)
{
    if (count < 2) {
        return 0;
    }
    double mean = tt_ratio(sum, count);
    double variance = squares / (double)count - mean * mean;
    return variance > 0 ? tt_round(sqrt(variance)) : 0;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " ");
}

bool tt_name_ends_step(const char *name)
{
    const char *wanted = tt_option_text(TT_OPTION_STEP);
    if (!*wanted) {
        return false;
    }
    name = skip_blanks(name);
    while (*wanted && tt_upper_case(*wanted) == tt_upper_case(*name)) {
        wanted = skip_blanks(wanted + 1);
        name = skip_blanks(name + 1);
    }
    return !*wanted && (!*name || *name == '[');
}

bool tt_is_within_step_region(const tt_node *node)
{
    while (node && !(TT_PEEK(node->phase) & TT_ENDS_STEP)) {
        node = node->parent;
    }
    return node != NULL;
}

static uint64_t key_in_slot(int slot)
{
    return steps.numbers[slot] ? tt_step_key(steps.numbers[slot]) : UINT64_MAX;
}

/* These two give the step a slot, or return TT_NONE. */
static int admit_to_sample(int64_t number, int64_t duration)
{
    int slot = steps.next_to_leave_sample;
    if (tt_step_key(number) >= key_in_slot(slot)) {
        return TT_NONE;
    }
    steps.numbers[slot] = number;
    steps.durations[slot] = duration;
    for (int other = 0; other < TT_SAMPLED_STEPS; other++) {
        if (key_in_slot(other) > key_in_slot(steps.next_to_leave_sample)) {
            steps.next_to_leave_sample = other;
        }
    }
    return slot;
}

static int admit_to_slowest(int64_t number, int64_t duration)
{
    int slot = TT_SAMPLED_STEPS;
    for (int other = slot + 1; other < KEPT_STEPS; other++) {
        slot = steps.durations[other] < steps.durations[slot] ? other : slot;
    }
    if (duration <= steps.durations[slot]) {
        return TT_NONE;
    }
    steps.numbers[slot] = number;
    steps.durations[slot] = duration;
    return slot;
}

static void add_to_timeline(int64_t number, int64_t duration)
{
    int64_t position = number - TT_FIRST_MEASURED_STEP;
    if (position >> steps.bucket_shift == TT_TIMELINE_BUCKETS) {
        steps.bucket_shift++;
        for (int64_t i = 0; i < TT_TIMELINE_BUCKETS; i++) {
            bool in_use = i < TT_TIMELINE_BUCKETS / 2;
            steps.bucket_totals[i] = in_use ? steps.bucket_totals[2 * i] + steps.bucket_totals[2 * i + 1] : 0;
            steps.bucket_longest[i] =
                in_use ? tt_max(steps.bucket_longest[2 * i], steps.bucket_longest[2 * i + 1]) : 0;
        }
    }
    int64_t bucket = position >> steps.bucket_shift;
    steps.bucket_totals[bucket] += duration;
    steps.bucket_longest[bucket] = tt_max(steps.bucket_longest[bucket], duration);
}

/* Returns the track's time in the step that ends. */
static int64_t advance(track *series, int64_t so_far)
{
    int64_t ticks = steps.count >= TT_FIRST_MEASURED_STEP ? tt_max(so_far - series->last, 0) : 0;
    series->last = so_far;
    series->sum += ticks;
    series->squares += (double)ticks * (double)ticks;
    return ticks;
}

static void keep(track *series, int slot, int64_t ticks)
{
    if (!series->kept && ticks > 0 && steps.kept_series < MAX_KEPT_SERIES) {
        series->kept = tt_try_alloc(&steps.arena, KEPT_STEPS * sizeof(int64_t), _Alignof(int64_t));
        steps.kept_series++;
    }
    if (series->kept) {
        series->kept[slot] = ticks;
    }
}

/* A dormant track's slots still hold the steps that had them before. */
static int64_t kept_time(const track *series, int slot)
{
    return series->kept && steps.numbers[slot] <= series->ran_in ? series->kept[slot] : 0;
}

static void grow_tracks(tt_arena *arena, void *context)
{
    const tt_tree *tree = context;
    int64_t count = TT_PEEK(tree->node_count);
    TT_RESERVE(arena, &steps.tracks, count);
    TT_RESERVE(arena, &steps.awake, steps.tracks.capacity);
    for (int64_t i = steps.tracks.count; i < count; i++) {
        tt_node *node = i == 0 ? tree->root : TT_PEEK(steps.tracks.items[i - 1].node->next_created);
        if (TT_PEEK(node->phase) & TT_DORMANT) { /* from before a reset */
            TT_SET(node->phase, TT_PEEK(node->phase) - TT_DORMANT);
        }
        steps.tracks.items[i] = (track){.node = node, .ran_in = steps.count};
        steps.awake.items[steps.awake.count++] = i;
    }
    steps.tracks.count = count;
}

void tt_steps_wake(tt_node *node)
{
    TT_SET(node->phase, TT_PEEK(node->phase) & ~(uint64_t)TT_DORMANT);
    tt_lock_take(&lock);
    track *series = node->index < steps.tracks.count ? &steps.tracks.items[node->index] : NULL;
    if (series && series->node == node) {
        for (int slot = 0; series->kept && slot < KEPT_STEPS; slot++) {
            series->kept[slot] = kept_time(series, slot);
        }
        series->last = TT_PEEK(node->total);
        series->ran_in = steps.count;
        steps.awake.items[steps.awake.count++] = node->index;
    }
    tt_lock_release(&lock);
}

/* Returns false if the node has fallen dormant. */
static bool visit(track *series, int sample_slot, int slow_slot, int64_t now)
{
    tt_node *node = series->node;
    tt_tally tally = {.state = tt_node_state(node), .started = TT_PEEK(node->started)};
    int64_t so_far =
        TT_PEEK(node->total) + (tally.state == TT_IDLE ? 0 : tt_unstopped_ticks(node, &tally, now));
    if (so_far != series->last || tally.state != TT_IDLE) {
        series->ran_in = steps.count;
    }
    int64_t ticks = advance(series, so_far);
    if (sample_slot != TT_NONE) {
        keep(series, sample_slot, ticks);
    }
    if (slow_slot != TT_NONE) {
        keep(series, slow_slot, ticks);
    }
    /* A file call has no start that could wake it. */
    if (steps.count - series->ran_in < IDLE_STEPS_BEFORE_DORMANT || tt_is_file_call(TT_PEEK(node->kind))) {
        return true;
    }
    TT_SET(node->phase, TT_PEEK(node->phase) | TT_DORMANT);
    return false;
}

/* A program may go on counting steps while it is paused. Those would pass for steps that took no time. */
static void add_to_loop(int64_t duration, int64_t now)
{
    int64_t paused = tt_paused_in_all(now).ticks[TT_PAUSE_BY_USER];
    int64_t recorded = duration - tt_max(paused - steps.paused, 0);
    steps.paused = paused;
    if (recorded > duration / PAUSED_STEP_SHARE) {
        steps.loop_steps++;
        steps.loop_ticks += recorded;
    }
}

static void record_step(tt_tree *tree, int64_t now)
{
    steps.count++;
    int64_t duration = advance(&steps.whole, now);
    add_to_loop(duration, now);
    int sample_slot = TT_NONE;
    int slow_slot = TT_NONE;
    if (steps.count >= TT_FIRST_MEASURED_STEP) {
        add_to_timeline(steps.count, duration);
        sample_slot = admit_to_sample(steps.count, duration);
        slow_slot = admit_to_slowest(steps.count, duration);
    }
    if (steps.tracks.count < TT_PEEK(tree->node_count)) {
        tt_arena_run(&steps.arena, grow_tracks, tree);
    }
    int64_t still_awake = 0;
    TT_EACH (const int64_t, index, steps.awake) {
        if (visit(&steps.tracks.items[*index], sample_slot, slow_slot, now)) {
            steps.awake.items[still_awake++] = *index;
        }
    }
    steps.awake.count = still_awake;
    if (tree->trace) {
        tt_trace_end_step(steps.count, now);
    }
}

int tt_end_step(tt_thread *thread, tt_step_source source)
{
    if (thread->is_worker) {
        return TICKTREE_ERROR_STATE;
    }
    if (source == TT_STEP_BY_REGION) {
        TT_SET(region_has_ended_a_step, true);
    } else if (TT_GET(region_has_ended_a_step)) {
        return TICKTREE_OK;
    }
    int64_t now = tt_ticks();
    tt_lock_take(&lock);
    if (!steps.owner) {
        steps.owner = thread;
    }
    bool owns = steps.owner == thread;
    if (owns) {
        record_step(&thread->tree, now);
    }
    tt_lock_release(&lock);
    return owns ? TICKTREE_OK : TICKTREE_ERROR_STATE;
}

void tt_steps_reset(void)
{
    tt_lock_take(&lock);
    TT_SET(had_steps_before_reset, TT_PEEK(had_steps_before_reset) || steps.count > 0);
    tt_arena_free(&steps.arena);
    steps = (struct step_record){0};
    tt_lock_release(&lock);
}

typedef struct {
    tt_profile *profile;
    const tt_integers *regions;
    int slots[KEPT_STEPS]; /* of the kept steps, in the profile's order */
} step_capture;

static bool is_listed(const tt_integers *numbers, int64_t number)
{
    TT_EACH (const int64_t, listed, *numbers) {
        if (*listed == number) {
            return true;
        }
    }
    return false;
}

static void capture_whole_steps(tt_arena *arena, tt_steps *out, step_capture *capture)
{
    int64_t measured = steps.count - TT_FIRST_MEASURED_STEP + 1;
    out->mean = tt_ticks_to_ns(steps.whole.sum) / measured;
    out->loop_steps = steps.loop_steps;
    out->loop_time = tt_ticks_to_ns(steps.loop_ticks);
    out->deviation = tt_ticks_to_ns(tt_deviation(measured, steps.whole.sum, steps.whole.squares));
    for (int slot = 0; slot < KEPT_STEPS; slot++) {
        if (steps.numbers[slot] && !is_listed(&out->numbers, steps.numbers[slot])) {
            capture->slots[out->numbers.count] = slot;
            *TT_PUSH(arena, &out->numbers) = steps.numbers[slot];
            *TT_PUSH(arena, &out->durations) = tt_ticks_to_ns(steps.durations[slot]);
            out->sampled += slot < TT_SAMPLED_STEPS;
        }
    }
    for (int64_t bucket = 0; bucket <= (measured - 1) >> steps.bucket_shift; bucket++) {
        *TT_PUSH(arena, &out->bucket_totals) = tt_ticks_to_ns(steps.bucket_totals[bucket]);
        *TT_PUSH(arena, &out->bucket_longest) = tt_ticks_to_ns(steps.bucket_longest[bucket]);
    }
}

static bool matters(const track *series)
{
    for (int slot = 0; series->kept && slot < KEPT_STEPS; slot++) {
        if (kept_time(series, slot) > steps.durations[slot] / SERIES_SHARE) {
            return true;
        }
    }
    return false;
}

static void capture_steps(tt_arena *arena, void *context)
{
    step_capture *capture = context;
    tt_steps *out = TT_NEW(arena, tt_steps, 1);
    out->count = steps.count;
    out->bucket_width = INT64_C(1) << steps.bucket_shift;
    int64_t measured = steps.count - TT_FIRST_MEASURED_STEP + 1;
    if (measured > 0) {
        capture_whole_steps(arena, out, capture);
    }
    for (int64_t i = 0; measured > 0 && i < tt_min(steps.tracks.count, capture->regions->count); i++) {
        const track *series = &steps.tracks.items[i];
        if (series->sum == 0 || capture->regions->items[i] == TT_NONE) {
            continue;
        }
        tt_series *written = TT_PUSH(arena, &out->series);
        written->region = capture->regions->items[i];
        written->mean = tt_ticks_to_ns(series->sum) / measured;
        written->deviation = tt_ticks_to_ns(tt_deviation(measured, series->sum, series->squares));
        int64_t kept = matters(series) ? out->numbers.count : 0;
        TT_RESERVE(arena, &written->times, kept);
        for (int64_t step = 0; step < kept; step++) {
            *TT_PUSH(arena, &written->times) = tt_ticks_to_ns(kept_time(series, capture->slots[step]));
        }
    }
    capture->profile->steps = out;
}

void tt_steps_capture(tt_arena *arena, tt_profile *profile, const tt_tree *tree, const tt_integers *regions)
{
    if (profile->steps || !tt_lock_try(&lock, PATIENCE_MS)) {
        return;
    }
    if (steps.owner && &steps.owner->tree == tree) {
        tt_arena_run(arena, capture_steps, &(step_capture){.profile = profile, .regions = regions});
    }
    tt_lock_release(&lock);
}

int64_t tt_step_length(const tt_profile *profile)
{
    return !profile->steps && TT_GET(had_steps_before_reset) ? 0 : tt_option_number(TT_OPTION_STEP_LENGTH);
}

void tt_steps_add_notes(tt_arena *arena, tt_profile *profile)
{
    const char *wanted = tt_option_text(TT_OPTION_STEP);
    if (*wanted && !TT_GET(region_has_ended_a_step)) {
        *TT_PUSH(arena, &profile->notes) =
            (tt_note){TT_NOTE_NO_STEP_REGION, tt_valid_utf8(arena, wanted), "", TT_NONE, 1};
    }
}
