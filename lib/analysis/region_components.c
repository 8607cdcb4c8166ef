/* The components of one executable, as E3SM and CESM have them: regions on sets of ranks, which may overlap.
 * The sets are known to a bin of the heat map. */
#include "analysis/components.h"

#include "analysis/regions.h"
#include "base/text.h"

#include <inttypes.h>

static void add_names(tt_arena *arena, tt_component_names *names, char *text, const char *separators)
{
    for (char *name = strsep(&text, separators); name; name = strsep(&text, separators)) {
        name += strspn(name, " \t");
        name[tt_trimmed_length(name, strlen(name))] = '\0';
        if (*name) {
            *TT_PUSH(arena, names) = name;
        }
    }
}

/* Blanks separate names too, except in one that is a region's as it stands. */
tt_component_names tt_split_component_names(tt_arena *arena, const tt_summary *summary, const char *text)
{
    tt_component_names pieces = {0};
    add_names(arena, &pieces, tt_copy_text(arena, text), ",;\"\t\r\n");
    tt_component_names names = {0};
    TT_EACH (const char *, piece, pieces) {
        bool is_whole = pieces.count > 1 || tt_match_regions(arena, summary, *piece).count > 0;
        add_names(arena, &names, tt_copy_text(arena, *piece), is_whole ? "" : " ");
    }
    return names;
}

static int64_t time_on_all_ranks(const tt_summary *summary, int64_t region)
{
    return tt_time_per_rank(summary, &summary->regions.items[region], TT_WALL);
}

/* The largest, if the name has several callers; or TT_NONE. */
static int64_t region_named(tt_arena *arena, const tt_summary *summary, const char *name)
{
    tt_integers matches = tt_match_regions(arena, summary, name);
    int64_t largest = TT_NONE;
    TT_EACH (const int64_t, match, matches) {
        if (largest == TT_NONE || time_on_all_ranks(summary, *match) > time_on_all_ranks(summary, largest)) {
            largest = *match;
        }
    }
    return largest;
}

static uint64_t bins_of(const tt_summary *summary, const tt_component *component)
{
    const tt_integers *times = &summary->regions.items[component->region].by_bin;
    uint64_t bins = 0;
    for (int64_t bin = 0; bin < times->count; bin++) {
        bins |= (uint64_t)(times->items[bin] > 0) << bin;
    }
    return bins;
}

static const char *rank_list_of(tt_arena *arena, const tt_summary *summary, const tt_component *component)
{
    uint64_t bins = bins_of(summary, component);
    tt_out text = tt_out_to_memory(arena);
    int64_t listed = 0;
    for (int64_t bin = 0; bin < summary->bins.count; bin++) {
        if (!(bins >> bin & 1)) {
            continue;
        }
        int64_t first = summary->bins.items[bin].first_rank;
        while (bin + 1 < summary->bins.count && bins >> (bin + 1) & 1) {
            bin++;
        }
        int64_t last = summary->bins.items[bin].last_rank;
        tt_out_printf(&text, "%s%" PRId64, text.used ? "," : "", first);
        if (last > first) {
            tt_out_printf(&text, "-%" PRId64, last);
        }
        listed += last - first + 1;
    }
    return TT_JOIN(arena, listed > component->ranks ? "among " : "", tt_out_string(&text));
}

static void add_component(tt_arena *arena, tt_summary *summary, int64_t index)
{
    TT_EACH (const tt_component, known, summary->components) {
        if (known->region == index) {
            return;
        }
    }
    const tt_summary_region *region = &summary->regions.items[index];
    tt_component *component = TT_PUSH(arena, &summary->components);
    *component = (tt_component){
        .name = tt_spoken_name(arena, region->name),
        .folder = "",
        .region = index,
        .ranks = region->ranks,
        .threads = region->threads,
        .work = tt_copy(arena, tt_work_of(region), 1, sizeof(tt_stat)),
        .busy = tt_busy_time(region),
        .group = TT_NONE,
        .waits_for = "",
    };
    component->rank_list = rank_list_of(arena, summary, component);
}

/* In a large job, neighbours share the bin between them. */
static bool overlap(const tt_summary *summary, uint64_t a, uint64_t b)
{
    int shared = __builtin_popcountll(a & b);
    int smaller = (int)tt_min(__builtin_popcountll(a), __builtin_popcountll(b));
    return shared > 0 && (summary->run.ranks <= TT_MAX_BINS || 2 * shared > smaller);
}

/* A component on all ranks, as a coupler often is, stays there whatever the others get. */
static bool is_movable(const tt_summary *summary, const tt_component *component)
{
    return component->ranks < summary->whole.ranks && bins_of(summary, component) != 0;
}

/* Returns the bins of the group. */
static uint64_t gather_group(tt_summary *summary, tt_component *first, int64_t group)
{
    first->group = group;
    uint64_t bins = bins_of(summary, first);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        TT_EACH (tt_component, other, summary->components) {
            if (other->group == TT_NONE && is_movable(summary, other) &&
                overlap(summary, bins, bins_of(summary, other))) {
                other->group = group;
                bins |= bins_of(summary, other);
                has_grown = true;
            }
        }
    }
    return bins;
}

static int64_t largest_of(const int64_t *values, int64_t count)
{
    int64_t largest = 0;
    for (int64_t i = 0; i < count; i++) {
        largest = tt_max(largest, values[i]);
    }
    return largest;
}

static tt_rank_group weigh_group(const tt_summary *summary, int64_t group, uint64_t bins)
{
    tt_rank_group sums = {.ranks = summary->run.ranks <= TT_MAX_BINS ? __builtin_popcountll(bins) : 0};
    int64_t busy_by_bin[TT_MAX_BINS] = {0};
    TT_EACH (const tt_component, component, summary->components) {
        const tt_integers *times = &summary->regions.items[component->region].by_bin;
        for (int64_t bin = 0; component->group == group && bin < times->count; bin++) {
            double share = tt_ratio(times->items[bin], largest_of(times->items, times->count));
            busy_by_bin[bin] = tt_sum(busy_by_bin[bin], tt_round(share * (double)component->busy));
            sums.ranks = tt_max(sums.ranks, component->ranks);
        }
    }
    sums.busy = largest_of(busy_by_bin, TT_MAX_BINS);
    return sums;
}

/* Over the whole run, since ranks wait for other components outside their own. */
static tt_stat *waiting_of(tt_arena *arena, const tt_summary *summary, uint64_t bins)
{
    tt_spread spread = {0};
    for (int64_t bin = 0; bin < summary->bins.count; bin++) {
        tt_spread one = tt_spread_of(summary->bins.items[bin].wait, summary->bins.items[bin].first_rank);
        if (bins >> bin & 1) {
            tt_spread_combine(&spread, &one);
        }
    }
    tt_stat stat = tt_spread_stat(&spread);
    return tt_copy(arena, &stat, 1, sizeof stat);
}

/* A group waits for the slowest at least by their difference. With the wrappers, more may have been seen. */
static void find_waiting(tt_arena *arena, tt_summary *summary, tt_rank_groups groups)
{
    int64_t slowest = 0;
    TT_EACH (tt_rank_group, group, groups) {
        slowest = tt_max(slowest, group->busy);
        group->idle = INT64_MAX;
    }
    TT_EACH (tt_component, component, summary->components) {
        tt_rank_group *group = component->group == TT_NONE ? NULL : &groups.items[component->group];
        if (summary->whole.stats[TT_MPI]) {
            component->wait = waiting_of(arena, summary, bins_of(summary, component));
        } else if (group) {
            int64_t idle = slowest - group->busy;
            int64_t rank = component->work->max_rank;
            component->wait = tt_copy(arena, &(tt_stat){idle, rank, idle, rank, idle, 0}, 1, sizeof(tt_stat));
        }
        if (group) {
            group->idle = tt_max(tt_min(group->idle, component->wait->min), slowest - group->busy);
        }
    }
}

void tt_list_region_components(const tt_analysis *analysis)
{
    tt_arena *arena = analysis->arena;
    tt_summary *summary = analysis->summary;
    tt_component_names names = tt_split_component_names(arena, summary, analysis->merge->component_regions);
    TT_EACH (const char *, name, names) {
        int64_t region = region_named(arena, summary, *name);
        if (region != TT_NONE) {
            add_component(arena, summary, region);
        }
    }
    if (summary->components.count == 0) {
        return;
    }
    tt_rank_groups groups = {0};
    TT_EACH (tt_component, component, summary->components) {
        if (component->group == TT_NONE && is_movable(summary, component)) {
            int64_t group = groups.count;
            tt_rank_group sums = weigh_group(summary, group, gather_group(summary, component, group));
            *TT_PUSH(arena, &groups) = sums;
        }
    }
    find_waiting(arena, summary, groups);
    tt_weigh_components(arena, summary, groups);
}
