#include "analysis/parts.h"

#include "analysis/imbalance.h"

#include <math.h>

/* A server does less than this share of what the usual rank does. */
static const double server_share = 0.25;

static const double least_loan = 0.01; /* of a region's total; less may be rounding */

enum {
    UNEVEN_SHARE_OF_EXTRA = 3, /* totals that differ by 1/3 of some extra time show that not all had it */
    LEAF_TENTHS = 9,           /* a region with so many tenths of self time holds nothing else */
    ALIKE_FIFTHS = 3           /* deviations are alike if the least is so many fifths of the largest */
};

tt_part *tt_part_of(const tt_parts *parts, int64_t region)
{
    int64_t place = parts->place[region + 1];
    return place == TT_NONE ? NULL : &parts->list.items[place];
}

int64_t tt_own_cost(const tt_part *part, const tt_part_in_step *time)
{
    return part->is_meeting ? time->min : time->max;
}

/* Of a region, summed over all ranks. */
typedef struct {
    int64_t path;
    double own_apart; /* of its self time, what is in no part */
    double in_calls;  /* in the MPI calls directly under it */
    double lent;      /* under recursion: what routines above it ran for inside it */
} region_totals;

static int64_t time_apart(const tt_merge *merge, int64_t path, int64_t bin)
{
    const tt_integers *apart = &merge->bin_apart[bin];
    return path < apart->count ? apart->items[path] / merge->run.bins[bin].ranks : 0;
}

/* Handed-over time that its caller cannot have held delayed nobody. */
static bool was_spent_elsewhere(const tt_summary *summary, const tt_summary_region *region)
{
    const tt_summary_region *parent = tt_summary_at(summary, region->parent);
    return region->stats[TT_HANDED_OVER] && parent->ranks > 0 &&
           region->stats[TT_WALL]->max > parent->stats[TT_WALL]->max;
}

static void list_parts(tt_arena *arena, const tt_summary *summary, const tt_merge *merge,
                       region_totals *totals, tt_parts *parts)
{
    parts->place = TT_NEW(arena, int64_t, summary->regions.count + 1);
    for (int64_t index = TT_NONE; index < summary->regions.count; index++) {
        const tt_summary_region *region = tt_summary_at(summary, index);
        parts->place[index + 1] = TT_NONE;
        if (region->by_bin.count == 0 || was_spent_elsewhere(summary, region)) {
            continue;
        }
        parts->place[index + 1] = parts->list.count;
        tt_part *part = TT_PUSH(arena, &parts->list);
        part->region = index;
        part->is_meeting = tt_may_wait(region->kind);
        tt_part *parent = index == TT_NONE ? NULL : tt_part_of(parts, region->parent);
        for (int64_t bin = 0; bin < parts->bins; bin++) {
            double ranks = (double)summary->bins.items[bin].ranks;
            int64_t apart = time_apart(merge, totals[index + 1].path, bin);
            part->by_bin[bin] = region->by_bin.items[bin] - apart;
            totals[index + 1].own_apart += (double)apart * ranks;
            if (parent) {
                parent->by_bin[bin] = tt_sum(parent->by_bin[bin], -part->by_bin[bin]);
                totals[region->parent + 1].own_apart -= (double)apart * ranks;
                totals[region->parent + 1].in_calls +=
                    tt_is_mpi(region->kind) ? (double)part->by_bin[bin] * ranks : 0;
            }
            parts->run_time = index == TT_NONE ? tt_max(parts->run_time, part->by_bin[bin]) : parts->run_time;
        }
        if (parent && tt_is_own_code(region->kind)) {
            parent->has_child_regions = true;
        }
    }
}

/* In A > B > A, the second A's time lies within B's total but is A's self time. So whatever of a region's
 * total is no self time of it or under it is passed upwards, until it reaches the routine that ran. */
static void return_loans(const tt_summary *summary, const tt_parts *parts, region_totals *totals)
{
    for (int64_t index = summary->regions.count - 1; index >= 0; index--) {
        const tt_summary_region *region = &summary->regions.items[index];
        double wall = (double)region->stats[TT_WALL]->mean * (double)region->ranks;
        region_totals *own = &totals[index + 1];
        own->lent = fmax(own->lent + wall - (double)region->stats[TT_SELF]->mean * (double)region->ranks, 0);
        totals[region->parent + 1].lent += own->lent - wall;

        tt_part *part = tt_part_of(parts, index);
        tt_part *parent = tt_part_of(parts, region->parent);
        own->lent = own->lent > least_loan * wall ? own->lent : 0;
        if (!part || !parent || own->lent == 0) {
            continue;
        }
        double unlent = -own->lent;
        for (int64_t bin = 0; bin < parts->bins; bin++) {
            unlent += (double)part->by_bin[bin] * (double)summary->bins.items[bin].ranks;
        }
        /* It is known only over all ranks, so each keeps as much. */
        int64_t kept = tt_round(fmax(unlent, 0)) / tt_max(region->ranks, 1);
        for (int64_t bin = 0; bin < parts->bins; bin++) {
            int64_t moved = tt_max(part->by_bin[bin] - kept, 0);
            part->by_bin[bin] -= moved;
            parent->by_bin[bin] = tt_sum(parent->by_bin[bin], moved);
        }
    }
}

/* Children can add up to more than their parent has: each is its slowest thread's, and some hold time that
 * was handed over. The parent's self time is known over all ranks, and makes up for that. */
static void restore_overlap(const tt_summary *summary, const tt_parts *parts, tt_part *part,
                            region_totals totals)
{
    const tt_summary_region *region = tt_summary_at(summary, part->region);
    double missing = (double)region->stats[TT_SELF]->mean * (double)region->ranks - fmax(totals.own_apart, 0);
    if (region->threads > 1) { /* a thread's self time holds its wait for the one that calls MPI */
        missing -= totals.in_calls;
    }
    for (int64_t bin = 0; bin < parts->bins; bin++) {
        missing -= (double)part->by_bin[bin] * (double)summary->bins.items[bin].ranks;
    }
    int64_t per_rank = tt_max(tt_round(missing) / tt_max(region->ranks, 1), 0);
    for (int64_t bin = 0; bin < parts->bins; bin++) {
        int64_t wall = region->by_bin.items[bin];
        part->by_bin[bin] = tt_min(tt_max(tt_sum(part->by_bin[bin], per_rank), 0), wall);
    }
}

/* By bin: the time in regions that most ranks enter. Returns the ranks of the largest of those. */
static int64_t time_in_common_regions(const tt_summary *summary, const tt_parts *parts, int64_t *times)
{
    int64_t ranks = summary->whole.ranks;
    int64_t largest = 0;
    TT_EACH (const tt_part, part, parts->list) {
        const tt_summary_region *region = tt_summary_at(summary, part->region);
        if (part->region == TT_NONE || 2 * region->ranks <= summary->whole.ranks) {
            continue;
        }
        for (int64_t bin = 0; bin < parts->bins; bin++) {
            times[bin] = tt_sum(times[bin], part->by_bin[bin]);
        }
        if (region->stats[TT_SELF]->mean > largest) {
            largest = region->stats[TT_SELF]->mean;
            ranks = region->ranks;
        }
    }
    return ranks;
}

/* If some ranks have the least work and the others alike, the mean and the deviation give their number. */
static int64_t ranks_with_least_work(const tt_summary *summary)
{
    const tt_stat *work = summary->whole.stats[TT_WORK];
    double gap = tt_ratio(work->mean - work->min, work->stddev);
    return tt_round((double)summary->whole.ranks / (1 + gap * gap));
}

/* Servers are a minority that take next to no part in the others' work. With the wrappers they are seen to
 * wait; without, they skip the others' regions. They must not count in the means that work is held against.
 */
static void set_servers_apart(tt_arena *arena, const tt_summary *summary, tt_parts *parts)
{
    int64_t times[TT_MAX_BINS] = {0};
    int64_t ranks = summary->whole.ranks;
    int64_t servers = tt_sees_mpi(summary) ? 0 : ranks - time_in_common_regions(summary, parts, times);
    tt_integers present = {0};
    for (int64_t bin = 0; bin < parts->bins; bin++) {
        times[bin] = tt_sees_mpi(summary) ? summary->bins.items[bin].work : times[bin];
        parts->is_working[bin] = summary->bins.items[bin].ranks > 0;
        if (parts->is_working[bin]) {
            *TT_PUSH(arena, &present) = times[bin];
        }
    }
    parts->working_ranks = ranks;
    double usual = (double)tt_quantile(present.items, present.count, 50);
    if (tt_sees_mpi(summary) && (double)summary->whole.stats[TT_WORK]->min < usual * server_share) {
        servers = tt_max(ranks_with_least_work(summary), 1);
    }
    if (servers == 0 || ranks < 3) {
        return;
    }
    for (int64_t bin = 0; bin < parts->bins; bin++) {
        int64_t size = summary->bins.items[bin].ranks;
        if (size > 0 && (double)times[bin] < usual * (1 - (1 - server_share) / (double)size)) {
            parts->is_working[bin] = false;
            parts->working_ranks--;
        }
    }
    if (!parts->has_each_rank) {
        parts->working_ranks = ranks - tt_min(servers, ranks / 2);
    }
}

void tt_restate_part(const tt_parts *parts, tt_part *part)
{
    int64_t sum = 0;
    part->min = INT64_MAX;
    part->max = -1;
    for (int64_t bin = 0; bin < parts->bins; bin++) {
        if (parts->is_working[bin]) {
            sum = tt_sum(sum, part->by_bin[bin]);
            part->min = tt_min(part->min, part->by_bin[bin]);
            part->max_rank = part->by_bin[bin] > part->max ? bin : part->max_rank;
            part->max = tt_max(part->max, part->by_bin[bin]);
        }
    }
    part->mean = sum / parts->working_ranks;
}

/* Bins of several ranks would dilute a single slow one. */
static void state_from_spread(const tt_summary *summary, const tt_parts *parts, tt_part *part,
                              region_totals totals)
{
    const tt_summary_region *region = tt_summary_at(summary, part->region);
    bool uses_files = region->stats[TT_IO_OUTSIDE_MPI] && region->stats[TT_IO_OUTSIDE_MPI]->max > 0;
    bool is_leaf_with_mpi = !part->has_child_regions && !uses_files && !tt_is_mpi(region->kind) &&
                            tt_sees_mpi(summary) && totals.lent <= 0;
    const tt_stat *own = is_leaf_with_mpi ? tt_work_of(region) : region->stats[TT_SELF];
    double entered = tt_ratio(region->ranks, tt_max(region->ranks, parts->working_ranks));
    int64_t apart = is_leaf_with_mpi ? 0 : part->apart;
    part->min = region->ranks < parts->working_ranks ? 0 : tt_max(own->min - apart, 0);
    part->mean = tt_round((double)tt_max(own->mean - apart, 0) * entered);
    part->max = tt_max(own->max - apart, 0);
    part->max_rank = own->max_rank;
    bool is_of_servers = parts->working_ranks < summary->whole.ranks && part->mean < part->max / 2 &&
                         (double)part->max > (double)tt_summary_elapsed(summary) * (1 - server_share);
    if (is_of_servers) {
        *part = (tt_part){.region = part->region, .is_meeting = part->is_meeting};
    }
}

tt_parts tt_cut_into_parts(tt_arena *arena, const tt_summary *summary, const tt_merge *merge,
                           const int64_t *region_of_path)
{
    tt_parts parts = {.bins = summary->bins.count, .has_each_rank = summary->run.ranks <= TT_MAX_BINS};
    region_totals *totals = TT_NEW(arena, region_totals, summary->regions.count + 1);
    for (int64_t path = 0; path < merge->regions.count; path++) {
        totals[region_of_path[path] + 1].path = path;
    }
    list_parts(arena, summary, merge, totals, &parts);
    return_loans(summary, &parts, totals);
    TT_EACH (tt_part, part, parts.list) {
        restore_overlap(summary, &parts, part, totals[part->region + 1]);
        part->apart = tt_round(fmax(totals[part->region + 1].own_apart, 0)) /
                      tt_max(tt_summary_at(summary, part->region)->ranks, 1);
    }
    set_servers_apart(arena, summary, &parts);
    TT_EACH (tt_part, part, parts.list) {
        if (parts.has_each_rank) {
            tt_restate_part(&parts, part);
        } else {
            state_from_spread(summary, &parts, part, totals[part->region + 1]);
        }
    }
    return parts;
}

int64_t tt_idle_at_end(const tt_summary *summary, const tt_parts *parts)
{
    const tt_integers *elapsed = &summary->whole.by_bin;
    int64_t longest = 0;
    int64_t sum = 0;
    int64_t count = 0;
    for (int64_t bin = 0; bin < elapsed->count; bin++) {
        if (parts->is_working[bin]) {
            longest = tt_max(longest, elapsed->items[bin]);
            sum = tt_sum(sum, elapsed->items[bin]);
            count++;
        }
    }
    return (parts->has_each_rank ? longest : tt_summary_elapsed(summary)) - sum / tt_max(count, 1);
}

bool tt_falls_on_some_ranks(const tt_summary *summary, const tt_parts *parts, const tt_part *part,
                            int64_t extra)
{
    const tt_summary_region *region = tt_summary_at(summary, part->region);
    if (region->ranks < parts->working_ranks) {
        return true;
    }
    /* Totals also differ where some ranks are slower throughout, but their steps then vary alike. */
    const tt_stat *deviation = region->stats[TT_STEP_DEVIATION];
    bool holds_nothing_else = region->stats[TT_SELF]->mean > region->stats[TT_WALL]->mean / 10 * LEAF_TENTHS;
    bool all_vary = part->min > extra / UNEVEN_SHARE_OF_EXTRA && holds_nothing_else && deviation &&
                    deviation->min > deviation->max / 5 * ALIKE_FIFTHS;
    return !all_vary && part->max - part->min > extra / UNEVEN_SHARE_OF_EXTRA;
}
