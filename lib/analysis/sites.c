#include "analysis/sites.h"

#include "base/units.h"

#include <string.h>

enum {
    NEGLIGIBLE_SHARE = 10 /* a call goes by the name of one site if the others have 1/10 of its time */
};

static tt_int128 time_in(const tt_merge *merge, int64_t path)
{
    return tt_column_at(&merge->columns[TT_WALL], path)->sum;
}

/* A poll follows its loops, so that the two leads stay parent and child. Whatever the order of merging was,
 * the choice is the same. */
static int64_t *choose_leads(tt_arena *arena, const tt_merge *merge, const int64_t *first)
{
    const tt_merged_region *regions = merge->regions.items;
    int64_t *lead = tt_copy(arena, first, merge->regions.count, sizeof *first);
    for (int64_t path = 0; path < merge->regions.count; path++) {
        int64_t *best = &lead[first[path]];
        int order = TT_COMPARE(time_in(merge, path), time_in(merge, *best));
        *best = order > 0 || (order == 0 && regions[path].order < regions[*best].order) ? path : *best;
    }
    for (int64_t path = TT_WHOLE_RUN + 1; path < merge->regions.count; path++) {
        int64_t parent = merge->paths.list.items[path].parent;
        if (lead[first[path]] == path && regions[parent].kind == TT_KIND_MPI_POLL) {
            lead[first[parent]] = parent;
        }
    }
    for (int64_t path = 0; path < merge->regions.count; path++) {
        lead[path] = lead[first[path]];
    }
    return lead;
}

/* Gives a list items of its own, as many as there are paths; an empty one stays so. */
static void own_items(tt_arena *arena, void *list, size_t item_size, int64_t count)
{
    tt_list old;
    memcpy(&old, list, sizeof old);
    if (old.count > 0) {
        tt_list own = {memcpy(tt_alloc(arena, count, item_size), old.items, (size_t)old.count * item_size),
                       count, count};
        memcpy(list, &own, sizeof own);
    }
}
#define OWN_ITEMS(arena, list, count) own_items(arena, list, sizeof *(list)->items, count)

static void join_column(tt_arena *arena, const tt_joined_sites *joined, tt_metric metric)
{
    const tt_merge *apart = joined->apart;
    tt_column *column = &joined->merge->columns[metric];
    OWN_ITEMS(arena, column, apart->regions.count);
    for (int64_t path = 0; path < column->count; path++) {
        if (tt_is_site(apart, path)) {
            column->items[path] = (tt_spread){0};
        }
    }
    for (int64_t path = 0; path < column->count; path++) {
        tt_spread_combine(&column->items[joined->lead[path]],
                          tt_column_at(&apart->whole_calls[metric], path));
    }
}

static void join_sums(tt_arena *arena, const tt_joined_sites *joined, tt_integers *sums)
{
    OWN_ITEMS(arena, sums, joined->apart->regions.count);
    for (int64_t path = 0; path < sums->count; path++) {
        int64_t moved = sums->items[path];
        sums->items[path] = 0;
        sums->items[joined->lead[path]] = tt_sum(sums->items[joined->lead[path]], moved);
    }
}

static uint64_t hash_of_lead(tt_arena *arena, const tt_joined_sites *joined, uint64_t hash)
{
    tt_paths *paths = &joined->apart->paths;
    int64_t path = tt_paths_find_hash(arena, paths, hash);
    return path == TT_NONE ? hash : paths->list.items[joined->lead[path]].hash;
}

static void join_cells(tt_arena *arena, const tt_joined_sites *joined, tt_cells *cells)
{
    OWN_ITEMS(arena, cells, cells->count);
    TT_EACH (tt_cell, cell, *cells) {
        cell->path = hash_of_lead(arena, joined, cell->path);
    }
    tt_cells_sort(cells);
}

/* The name is for the findings' sentences. */
static void join_regions(tt_arena *arena, const tt_joined_sites *joined)
{
    tt_merge *merge = joined->merge;
    int64_t paths = merge->regions.count;
    int64_t *others = TT_NEW(arena, int64_t, paths);
    OWN_ITEMS(arena, &merge->regions, paths);
    OWN_ITEMS(arena, &merge->paths.list, paths);
    for (int64_t path = 0; path < paths; path++) {
        tt_merged_region *site = &merge->regions.items[path];
        tt_merged_region *call = &merge->regions.items[joined->lead[path]];
        if (site != call) {
            uint64_t order = call->order;
            tt_merged_region_add(call, site);
            call->order = order;
            *site = (tt_merged_region){.order = site->order, .shortest = INT64_MAX, .kind = site->kind};
            others[joined->lead[path]]++;
        }
    }
    for (int64_t path = 0; path < paths; path++) {
        if (time_in(merge, path) - time_in(joined->apart, path) > time_in(merge, path) / NEGLIGIBLE_SHARE) {
            const char **name = &merge->paths.list.items[path].name;
            *name = tt_format(arena, "%s and %s", *name, tt_counted(arena, others[path], "more site"));
        }
    }
}

tt_joined_sites tt_join_sites(tt_arena *arena, tt_merge *merge)
{
    const int64_t *first = tt_first_sites(arena, merge);
    if (!first) {
        return (tt_joined_sites){merge, merge, NULL};
    }
    tt_joined_sites joined = {tt_copy(arena, merge, 1, sizeof *merge), merge,
                              choose_leads(arena, merge, first)};
    joined.merge->paths = (tt_paths){.list = merge->paths.list};
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        join_column(arena, &joined, metric);
    }
    for (int bin = 0; bin < TT_MAX_BINS; bin++) {
        join_sums(arena, &joined, &joined.merge->bin_walls[bin]);
        join_sums(arena, &joined, &joined.merge->bin_apart[bin]);
    }
    join_regions(arena, &joined);
    join_cells(arena, &joined, &joined.merge->collectives);
    join_cells(arena, &joined, &joined.merge->exchanges);
    join_cells(arena, &joined, &joined.merge->step_self);
    OWN_ITEMS(arena, &joined.merge->slow_entries, merge->slow_entries.count);
    TT_EACH (tt_slow_entry, entry, joined.merge->slow_entries) {
        entry->path = hash_of_lead(arena, &joined, entry->path);
    }
    return joined;
}

/* Summed over the ranks, and over a call's sites. */
typedef struct {
    tt_summary_region whole;
    double blocked;
    double wait; /* as each site's own calls suggest */
} call_totals;

static double total_wait(const tt_summary_region *region)
{
    return region->stats[TT_WAIT] ? (double)region->stats[TT_WAIT]->mean * (double)region->ranks : 0;
}

static void shift(tt_stat *stat, int64_t change, int64_t most)
{
    stat->mean = tt_max(tt_sum(stat->mean, change), 0);
    stat->min = tt_min(tt_max(tt_sum(stat->min, change), 0), stat->mean);
    stat->max = tt_max(tt_min(tt_sum(stat->max, change), most), stat->mean);
}

/* Where the sites' own estimates add up to too much, all shrink alike. What they lack comes from their
 * transfers. */
static void share_waiting(tt_summary_region *site, const tt_spread *blocked, const call_totals *call)
{
    double lacking = total_wait(&call->whole) - call->wait;
    double own = total_wait(site);
    double part = lacking < 0 ? own : (double)blocked->sum - own;
    double all = lacking < 0 ? call->wait : call->blocked - call->wait;
    if (!site->stats[TT_WAIT] || all <= 0 || site->ranks == 0) {
        return;
    }
    int64_t change = tt_round(lacking * part / all / (double)site->ranks);
    shift(site->stats[TT_WAIT], change, blocked->max);
    if (site->stats[TT_IO] && tt_kinds[site->kind].account == TT_ACCOUNT_IO) {
        shift(site->stats[TT_IO], -change, blocked->max);
    }
}

void tt_part_sites(const tt_analysis *analysis, const tt_joined_sites *joined)
{
    if (!joined->lead) {
        return;
    }
    const tt_merge *merge = joined->apart;
    tt_analysis apart = tt_analyze(analysis->arena, joined->apart, &analysis->summary->run.missing_ranks);
    call_totals *calls = TT_NEW(analysis->arena, call_totals, merge->regions.count);
    for (int64_t path = 0; path < merge->regions.count; path++) {
        call_totals *call = &calls[joined->lead[path]];
        call->whole = *tt_region_of_path(analysis, joined->lead[path]);
        call->blocked += (double)tt_column_at(&merge->columns[TT_WAIT], path)->sum;
        call->wait += total_wait(tt_region_of_path(&apart, path));
    }
    for (int64_t path = 0; path < merge->regions.count; path++) {
        if (!tt_is_site(merge, path)) {
            continue;
        }
        const call_totals *call = &calls[joined->lead[path]];
        tt_summary_region *site = tt_region_of_path(analysis, path);
        *site = *tt_region_of_path(&apart, path);
        share_waiting(site, tt_column_at(&merge->columns[TT_WAIT], path), call);
        /* Who came last to an exchange shows only among all of its ranks. */
        bool is_shared = tt_kinds[site->kind].meeting == TT_MEETS_PARTNERS && site->ranks < call->whole.ranks;
        if ((is_shared && total_wait(site) > 0) || site->calls == call->whole.calls) {
            site->last_ranks = call->whole.last_ranks;
        }
    }
}
