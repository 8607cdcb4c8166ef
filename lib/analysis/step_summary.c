/* What the steps say: the typical one, drift, the slowest ones, and imbalance within each. */
#include "analysis/analysis.h"

#include <stdlib.h>

enum {
    SLOWEST_LISTED = 5,
    WORK_SHARE_OF_DELAY = 5, /* work that grew by 1/5 of a wait's growth is the likelier cause */
    TIMES_THE_USUAL_OUTPUT = 3,
    FEWEST_STEPS_FOR_DRIFT = 12
};

typedef struct {
    int64_t number;
    int64_t duration;
    int64_t imbalance;
} sampled_step;
typedef TT_LIST(sampled_step) step_list;

/* A rank that entered the region but has no cell spent next to no time in it. */
static int64_t imbalance_of(const tt_cell *cell, int64_t ranks)
{
    return tt_max(cell->max - cell->sum / tt_max(ranks, cell->count), 0);
}

static void add_up_losses(const tt_analysis *analysis, tt_blames *blames)
{
    const tt_culprits *slowest = tt_name_culprits(analysis, blames);
    TT_EACH (const tt_blame, blame, *blames) {
        tt_summary_region *region = tt_region_of_path(analysis, blame->path);
        if (!region->step_imbalance) {
            region->step_imbalance = TT_NEW(analysis->arena, tt_step_imbalance, 1);
            region->step_imbalance->slowest = slowest[blame->path];
        }
        region->step_imbalance->lost = tt_sum(region->step_imbalance->lost, blame->lost);
    }
}

static const tt_slow_step *find_slow_step(const tt_step_summary *steps, int64_t number)
{
    TT_EACH (const tt_slow_step, slow, steps->slowest) {
        if (slow->step == number) {
            return slow;
        }
    }
    return NULL;
}

/* How many of the run's steps a sampled one stands for. One of the slowest stands only for itself. */
static double usual_weight(const tt_analysis *analysis)
{
    const tt_step_summary *steps = analysis->summary->steps;
    int64_t in_run = steps->count - TT_FIRST_MEASURED_STEP + 1;
    int64_t in_sample = 0;
    TT_EACH (const tt_cell, cell, analysis->merge->step_work) {
        if (cell->path == TT_STEP_DURATION_PATH) {
            bool is_slow = find_slow_step(steps, cell->tag) != NULL;
            in_run -= is_slow;
            in_sample += !is_slow;
        }
    }
    return tt_ratio(tt_max(in_run, in_sample), in_sample);
}

static int by_number(const void *a, const void *b)
{
    return TT_COMPARE(((const sampled_step *)a)->number, ((const sampled_step *)b)->number);
}

/* Gives each region its step_imbalance, and returns the sampled steps in order. */
static step_list read_sample(const tt_analysis *analysis)
{
    step_list steps = {0};
    tt_blames blames = {0};
    int64_t ranks_in_step = 0;
    double usual = usual_weight(analysis);
    double weight = usual;
    TT_EACH (const tt_cell, cell, analysis->merge->step_work) {
        if (cell->path == TT_STEP_DURATION_PATH) { /* always a step's first cell */
            *TT_PUSH(analysis->arena, &steps) = (sampled_step){cell->tag, cell->max, 0};
            ranks_in_step = cell->count;
            weight = find_slow_step(analysis->summary->steps, cell->tag) ? 1 : usual;
            continue;
        }
        int64_t path = tt_path_of_hash(analysis, cell->path);
        int64_t lost = imbalance_of(cell, tt_min(ranks_in_step, tt_region_of_path(analysis, path)->ranks));
        *TT_PUSH(analysis->arena, &blames) =
            (tt_blame){path, cell->max_rank, tt_round((double)lost * weight)};
        if (path == TT_WHOLE_RUN && steps.count > 0) {
            steps.items[steps.count - 1].imbalance = lost;
        }
    }
    if (steps.count > 0) {
        qsort(steps.items, (size_t)steps.count, sizeof(sampled_step), by_number);
        add_up_losses(analysis, &blames);
    }
    return steps;
}

static int64_t quantile(tt_arena *arena, const step_list *steps, int64_t first, int64_t count,
                        int64_t percent)
{
    int64_t *durations = TT_NEW(arena, int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        durations[i] = steps->items[first + i].duration;
    }
    return tt_quantile(durations, count, percent);
}

static void describe_sample(tt_arena *arena, tt_step_summary *out, const step_list *steps)
{
    out->median = quantile(arena, steps, 0, steps->count, 50);
    out->low = quantile(arena, steps, 0, steps->count, 10);
    out->high = quantile(arena, steps, 0, steps->count, 90);
    if (steps->count >= FEWEST_STEPS_FOR_DRIFT) {
        /* The lower quartile, since noise and periodic work only ever add to a step. */
        int64_t third = steps->count / 3;
        out->drift =
            quantile(arena, steps, steps->count - third, third, 25) - quantile(arena, steps, 0, third, 25);
    }
    TT_EACH (const sampled_step, step, *steps) {
        *TT_PUSH(arena, &out->sample_numbers) = step->number;
        *TT_PUSH(arena, &out->sample_imbalances) = step->imbalance;
    }
}

static bool is_wait(const tt_analysis *analysis, int64_t region)
{
    const tt_part *part = tt_part_of(&analysis->parts, region);
    return part ? part->is_meeting : tt_may_wait(tt_summary_at(analysis->summary, region)->kind);
}

static bool is_occasional(const tt_summary *summary, int64_t index)
{
    const tt_summary_region *region = tt_summary_at(summary, index);
    return index != TT_NONE && region->calls / tt_max(region->ranks, 1) <= summary->steps->count / 2;
}

/* When one rank is late, the others lose as much where they wait for it. So work that grew is the likelier
 * cause than a wait, even if it is only a part of the delay. Of two alike, it is the one that most steps
 * lack, or else the earlier. */
static bool is_likelier_cause(const tt_analysis *analysis, const tt_slow_step *candidate,
                              const tt_slow_step *chosen, int64_t largest_excess)
{
    const tt_summary *summary = analysis->summary;
    if (is_wait(analysis, candidate->region) != is_wait(analysis, chosen->region)) {
        return is_wait(analysis, chosen->region) && candidate->excess >= largest_excess / WORK_SHARE_OF_DELAY;
    }
    if (candidate->excess < largest_excess / 3 * 2) {
        return false;
    }
    if (is_occasional(summary, candidate->region) != is_occasional(summary, chosen->region)) {
        return is_occasional(summary, candidate->region);
    }
    return candidate->region < chosen->region;
}

static int by_falling_duration(const void *left, const void *right)
{
    const tt_slow_step *a = left;
    const tt_slow_step *b = right;
    return a->duration != b->duration ? TT_COMPARE(b->duration, a->duration) : TT_COMPARE(a->step, b->step);
}

static void list_slowest(const tt_analysis *analysis, tt_step_summary *out)
{
    int64_t largest_excess[TT_SLOW_ENTRIES] = {0};
    TT_EACH (const tt_slow_entry, entry, analysis->merge->slow_entries) {
        int64_t region = analysis->region_of_path[tt_path_of_hash(analysis, entry->path)];
        tt_slow_step candidate = {entry->step, entry->duration, region, entry->rank, entry->excess};
        int64_t at = 0;
        while (at < out->slowest.count && out->slowest.items[at].step != entry->step) {
            at++;
        }
        if (at == out->slowest.count) {
            *TT_PUSH(analysis->arena, &out->slowest) = candidate;
            largest_excess[at] = entry->excess;
        }
        tt_slow_step *chosen = &out->slowest.items[at];
        int64_t duration = tt_max(chosen->duration, entry->duration);
        if (is_likelier_cause(analysis, &candidate, chosen, largest_excess[at])) {
            *chosen = candidate;
        }
        chosen->duration = duration;
    }
    if (out->slowest.count > 0) {
        qsort(out->slowest.items, (size_t)out->slowest.count, sizeof(tt_slow_step), by_falling_duration);
    }
}

/* A rank that is late at the end of one step makes the others wait in the next. Through halo exchanges,
 * the wait then spreads by one neighbour a step. */
static bool is_echo(const tt_analysis *analysis, const tt_slow_step *slow)
{
    const tt_step_summary *steps = analysis->summary->steps;
    bool waits = is_wait(analysis, slow->region);
    bool may_wait = waits || !analysis->summary->whole.stats[TT_WAIT];
    int64_t reach = waits ? analysis->parts.working_ranks : 1;
    TT_EACH (const tt_slow_step, earlier, steps->slowest) {
        int64_t distance = slow->step - earlier->step;
        if (may_wait && distance > 0 && distance <= reach && earlier->excess >= slow->excess / 2 &&
            (waits || (earlier->rank != slow->rank && earlier->region != slow->region))) {
            return true;
        }
    }
    return false;
}

/* Periodic work is no slow step, and nor is the wait for it; unless it took several times its usual. */
static bool is_due_to_periodic_work(const tt_analysis *analysis, const tt_slow_step *slow)
{
    int64_t reach = is_wait(analysis, slow->region) ? analysis->parts.working_ranks : 0;
    TT_EACH (const tt_periodic_work, work, analysis->summary->steps->periodic) {
        int64_t since = (slow->step - work->first_step) % work->period;
        bool is_its_doing =
            slow->region == work->region || reach > 0 || !analysis->summary->whole.stats[TT_WAIT];
        if (is_its_doing && since >= 0 && since <= reach &&
            slow->excess / TIMES_THE_USUAL_OUTPUT < work->extra) {
            return true;
        }
    }
    return false;
}

static int64_t periodic_time_in(const tt_step_summary *steps, int64_t step)
{
    int64_t time = 0;
    TT_EACH (const tt_periodic_work, work, steps->periodic) {
        time = tt_sum(time, tt_is_periodic_step(work, step) ? work->extra : 0);
    }
    return time;
}

static void drop_slow_steps(const tt_analysis *analysis,
                            bool (*is_dropped)(const tt_analysis *, const tt_slow_step *))
{
    tt_step_summary *out = analysis->summary->steps;
    tt_slow_step *kept = TT_NEW(analysis->arena, tt_slow_step, out->slowest.count);
    int64_t count = 0;
    TT_EACH (const tt_slow_step, slow, out->slowest) {
        if (!is_dropped(analysis, slow)) {
            kept[count++] = *slow;
        }
    }
    for (int64_t i = 0; i < count; i++) {
        out->slowest.items[i] = kept[i];
    }
    out->slowest.count = count;
}

static int64_t ordinary_step(const tt_analysis *analysis, const step_list *sample)
{
    const tt_step_summary *steps = analysis->summary->steps;
    tt_integers durations = {0};
    TT_EACH (const sampled_step, step, *sample) {
        if (periodic_time_in(steps, step->number) == 0) {
            *TT_PUSH(analysis->arena, &durations) = step->duration;
        }
    }
    int64_t median = durations.count > 0 ? tt_quantile(durations.items, durations.count, 50) : steps->low;
    /* In a ring, the wait for such a step draws out all that follow it; but not their mean. */
    int64_t mean = steps->mean;
    if (steps->periodic.count > 0) {
        mean -= tt_periodic_time(&steps->periodic.items[0]) / tt_max(steps->count - 1, 1);
    }
    return steps->periodic.count > 0 && mean > 0 ? tt_min(median, mean) : median;
}

static int by_step(const void *a, const void *b)
{
    return TT_COMPARE(((const tt_part_in_step *)a)->step, ((const tt_part_in_step *)b)->step);
}

/* If a server is the slowest in a part, only the least time says anything of the others. */
static tt_cell without_servers(const tt_analysis *analysis, const tt_cell *cell)
{
    const tt_parts *parts = &analysis->parts;
    tt_cell rest = *cell;
    if (parts->has_each_rank && !parts->is_working[cell->max_rank]) {
        rest.sum = tt_clamp128((tt_int128)cell->min * parts->working_ranks);
        rest.max = cell->min;
    }
    return rest;
}

void tt_sample_steps_of_parts(const tt_analysis *analysis)
{
    int64_t ranks = analysis->parts.working_ranks;
    TT_EACH (const tt_cell, cell, analysis->merge->step_self) {
        int64_t region = analysis->region_of_path[tt_path_of_hash(analysis, cell->path)];
        tt_part *part = tt_part_of(&analysis->parts, region);
        if (part && part->max > 0 && part->steps.count < TT_SAMPLED_STEPS) {
            tt_cell of_workers = without_servers(analysis, cell);
            /* A rank that has no cell spent next to no time there. */
            int64_t least = of_workers.count < ranks ? 0 : of_workers.min;
            int64_t mean = tt_max(tt_min(of_workers.sum / ranks, of_workers.max), least);
            *TT_PUSH(analysis->arena, &part->steps) =
                (tt_part_in_step){of_workers.tag, least, mean, of_workers.max};
        }
    }
    TT_EACH (const tt_part, part, analysis->parts.list) {
        if (part->steps.count > 0) {
            qsort(part->steps.items, (size_t)part->steps.count, sizeof(tt_part_in_step), by_step);
        }
    }
}

void tt_summarize_steps(const tt_analysis *analysis)
{
    const tt_timeline *timeline = &analysis->merge->run.timeline;
    if (timeline->width == 0) {
        return;
    }
    tt_arena *arena = analysis->arena;
    tt_step_summary *out = TT_NEW(arena, tt_step_summary, 1);
    analysis->summary->steps = out;
    out->count = analysis->merge->run.steps;
    const tt_summary_region *whole = &analysis->summary->whole;
    if (whole->stats[TT_STEP_MEAN]) {
        out->mean = whole->stats[TT_STEP_MEAN]->max;
        out->deviation = whole->stats[TT_STEP_DEVIATION]->mean;
    }
    out->bucket_width = timeline->width;
    for (int bucket = 0; bucket < TT_TIMELINE_BUCKETS && timeline->steps[bucket] > 0; bucket++) {
        *TT_PUSH(arena, &out->bucket_means) = timeline->totals[bucket] / timeline->steps[bucket];
        *TT_PUSH(arena, &out->bucket_longest) = timeline->longest[bucket];
    }
    list_slowest(analysis, out);
    /* Only the slowest few stand for themselves in the sample, but an echo's cause may be any of them. */
    int64_t candidates = out->slowest.count;
    out->slowest.count = tt_min(candidates, TT_SLOWEST_STEPS);
    step_list sample = read_sample(analysis);
    out->slowest.count = candidates;
    describe_sample(arena, out, &sample);
    drop_slow_steps(analysis, is_echo);
    tt_find_periodic_work(analysis);
    drop_slow_steps(analysis, is_due_to_periodic_work);
    out->slowest.count = tt_min(out->slowest.count, SLOWEST_LISTED);
    out->ordinary = ordinary_step(analysis, &sample);
}
