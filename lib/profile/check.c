#include "profile/check.h"

#include "profile/formats.h"

#define BAD_REGION "it refers to a region that it does not list"
#define BAD_RANK "a rank's number does not fit the number of ranks"
#define BAD_STEPS "its lists of steps do not fit together"

enum {
    MAX_READINGS = 64
};

static bool is_rank_count(int64_t ranks)
{
    return ranks >= 1 && ranks <= TT_MAX_RANKS;
}

static bool is_bucket_width(int64_t width)
{
    return width > 0 && width <= INT64_MAX / TT_TIMELINE_BUCKETS / 2 && (width & (width - 1)) == 0;
}

static const char *check_steps(const tt_steps *steps, int64_t regions)
{
    int64_t kept = steps->numbers.count;
    int64_t buckets = steps->bucket_totals.count;
    if (kept > TT_SAMPLED_STEPS + TT_SLOWEST_STEPS || steps->durations.count != kept ||
        steps->sampled > kept || buckets > TT_TIMELINE_BUCKETS || steps->bucket_longest.count != buckets ||
        !is_bucket_width(steps->bucket_width) || (buckets - 1) * steps->bucket_width >= steps->count) {
        return BAD_STEPS;
    }
    TT_EACH (const tt_series, series, steps->series) {
        if (series->region >= regions) {
            return BAD_REGION;
        }
        if (series->times.count != 0 && series->times.count != kept) {
            return BAD_STEPS;
        }
    }
    return NULL;
}

static bool are_all_below(const tt_integers *values, int64_t limit)
{
    TT_EACH (const int64_t, value, *values) {
        if (*value >= limit) {
            return false;
        }
    }
    return true;
}

static bool is_sound(const tt_calls *calls, int64_t regions)
{
    int64_t count = calls->regions.count;
    return calls->starts.count == count && calls->durations.count == count && calls->open <= count &&
           calls->keys.count == calls->meetings.count && are_all_below(&calls->regions, regions) &&
           are_all_below(&calls->meetings, count);
}

static const char *check_rows(tt_arena *arena, const tt_profile *profile)
{
    const void **last_seen_on = TT_NEW(arena, const void *, profile->regions.count);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        if (thread->calls && !is_sound(thread->calls, profile->regions.count)) {
            return "the lists of its trace do not fit together";
        }
        TT_EACH (const tt_row, row, thread->rows) {
            if (row->region >= profile->regions.count) {
                return BAD_REGION;
            }
            if (last_seen_on[row->region] == thread) {
                return "a thread has two rows for one region";
            }
            last_seen_on[row->region] = thread;
            if (row->open > 1 || row->pending > 1 || row->readings.count > MAX_READINGS) {
                return "a row holds more than one thread can";
            }
        }
    }
    return NULL;
}

const char *tt_check_profile(tt_arena *arena, const tt_profile *profile)
{
    int64_t regions = profile->regions.count;
    if (!is_rank_count(profile->run.ranks) || profile->rank >= profile->run.ranks) {
        return BAD_RANK;
    }
    if (profile->job && (!is_rank_count(profile->job->ranks) || profile->job->rank >= profile->job->ranks)) {
        return BAD_RANK;
    }
    for (int64_t i = 0; i < regions; i++) {
        if (profile->regions.items[i].parent >= i) {
            return "a region comes before its parent";
        }
    }
    TT_EACH (const tt_note, note, profile->notes) {
        if (note->region >= regions) {
            return BAD_REGION;
        }
    }
    TT_EACH (const tt_call_sample, sample, profile->call_samples) {
        if (sample->region >= regions) {
            return BAD_REGION;
        }
    }
    for (int64_t i = 0; profile->sampling && i < profile->sampling->lines.count; i++) {
        if (profile->sampling->lines.items[i].region >= regions) {
            return BAD_REGION;
        }
    }
    const char *flaw = profile->steps ? check_steps(profile->steps, regions) : NULL;
    flaw = flaw || !profile->traffic ? flaw : tt_check_traffic(profile->traffic);
    return flaw ? flaw : check_rows(arena, profile);
}

static const char *check_summary_region(const tt_summary *summary, const tt_summary_region *region)
{
    if (!region->stats[TT_WALL] || !region->stats[TT_SELF]) {
        return "a region has no wall_ns or self_ns";
    }
    for (int metric = 0; metric < TT_METRIC_COUNT; metric++) {
        const tt_stat *stat = region->stats[metric];
        if (stat && tt_metrics[metric].unit == TT_UNIT_NS &&
            (stat->min < 0 || stat->mean < 0 || stat->max < 0)) {
            return "a time is negative";
        }
    }
    if (region->by_bin.count != 0 && region->by_bin.count != summary->bins.count) {
        return "a region's by_bin does not fit the bins";
    }
    return region->ranks > summary->run.ranks ? BAD_RANK : NULL;
}

static bool follows_depth_first(const tt_summary *summary, int64_t index)
{
    int64_t parent = summary->regions.items[index].parent;
    int64_t above = index - 1;
    while (above > parent) {
        above = summary->regions.items[above].parent;
    }
    return above == parent;
}

static const char *check_step_summary(const tt_step_summary *steps, int64_t regions)
{
    TT_EACH (const tt_slow_step, slow, steps->slowest) {
        if (slow->region >= regions) {
            return BAD_REGION;
        }
    }
    TT_EACH (const tt_periodic_work, work, steps->periodic) {
        if (work->region >= regions || work->period == 0) {
            return BAD_STEPS;
        }
    }
    bool fit = is_bucket_width(steps->bucket_width) && steps->bucket_means.count <= TT_TIMELINE_BUCKETS &&
               steps->bucket_means.count == steps->bucket_longest.count &&
               steps->sample_numbers.count == steps->sample_imbalances.count;
    return fit ? NULL : BAD_STEPS;
}

static const char *check_components(const tt_summary *summary)
{
    const tt_job_place *job = summary->run.job;
    if (job && (!is_rank_count(job->ranks) || job->first_rank >= job->ranks)) {
        return BAD_RANK;
    }
    tt_rank_groups groups = summary->coupling ? summary->coupling->groups : (tt_rank_groups){0};
    TT_EACH (const tt_rank_group, group, groups) {
        if (!is_rank_count(group->ranks)) {
            return BAD_RANK;
        }
    }
    TT_EACH (const tt_component, component, summary->components) {
        if (component->region >= summary->regions.count) {
            return BAD_REGION;
        }
        if (!is_rank_count(component->ranks) || component->group >= groups.count) {
            return "a component has no ranks, or is in a group that it does not list";
        }
    }
    const tt_ensemble *ensemble = summary->coupling ? summary->coupling->ensemble : NULL;
    return ensemble && tt_max(ensemble->busy.min_rank, ensemble->busy.max_rank) >= summary->components.count
               ? "its ensemble has a member that it does not list"
               : NULL;
}

const char *tt_check_summary(const tt_summary *summary)
{
    if (!is_rank_count(summary->run.ranks) || summary->bins.count > TT_MAX_BINS) {
        return BAD_RANK;
    }
    TT_EACH (const tt_bin, bin, summary->bins) {
        if (bin->first_rank > bin->last_rank || bin->last_rank >= summary->run.ranks) {
            return BAD_RANK;
        }
    }
    TT_EACH (const tt_finding, finding, summary->findings) {
        if (finding->region >= summary->regions.count) {
            return BAD_REGION;
        }
    }
    const char *flaw = check_summary_region(summary, &summary->whole);
    flaw = flaw ? flaw : check_components(summary);
    for (int64_t i = 0; !flaw && i < summary->regions.count; i++) {
        flaw = follows_depth_first(summary, i) ? check_summary_region(summary, &summary->regions.items[i])
                                               : "its regions are not in depth-first order";
    }
    flaw = flaw || !summary->traffic ? flaw : tt_check_traffic(summary->traffic);
    return flaw || !summary->steps ? flaw : check_step_summary(summary->steps, summary->regions.count);
}
