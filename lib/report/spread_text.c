/* How a region's time is spread over the ranks. */
#include "analysis/regions.h"
#include "base/text.h"
#include "report/phrases.h"
#include "report/table.h"
#include "report/views.h"

#include <stdlib.h>

enum {
    MOST_RANKS_LISTED = 64,
    EXTREME_RANKS = 5,
    HISTOGRAM_BUCKETS = 10
};

typedef struct {
    int64_t rank;
    const char *host;
    int64_t calls;
    int64_t wall;
    int64_t self;
} rank_time;
typedef TT_LIST(rank_time) rank_times;

typedef struct {
    tt_arena *arena;
    tt_region_index index;
    rank_times **by_region; /* null for those not asked for */
} collection;

typedef struct {
    tt_out *out;
    const tt_stat *wall;
    tt_style style;
} drawing;

static bool collect(tt_arena *scratch, const tt_profile *profile, void *context)
{
    collection *all = context;
    const int64_t *places = tt_place_regions(scratch, &all->index, profile);
    const tt_row **rows = tt_slowest_rows(scratch, profile);
    const char *host = tt_copy_text(all->arena, tt_printable(scratch, profile->host));
    for (int64_t i = 0; i < profile->regions.count; i++) {
        if (rows[i] && places[i] != TT_NONE && all->by_region[places[i]]) {
            *TT_PUSH(all->arena, all->by_region[places[i]]) =
                (rank_time){profile->rank, host, rows[i]->calls, rows[i]->wall, rows[i]->self};
        }
    }
    return true;
}

static void add_time_cells(tt_table *table, const drawing *draw, int64_t time)
{
    tt_arena *arena = draw->out->arena;
    tt_table_cell(table, tt_duration(time).text);
    tt_table_cell(table, tt_signed_percent(arena, tt_ratio(time - draw->wall->mean, draw->wall->mean)));
    tt_table_cell(table, tt_bar(arena, draw->style, tt_ratio(time, draw->wall->max)));
}

static void write_ranks(const drawing *draw, const char *title, const rank_time *times, int64_t count)
{
    const char *const headings[] = {title, "host", "calls", "self", "time", "vs mean", "", NULL};
    tt_table table = tt_table_new(draw->out->arena, headings);
    for (const rank_time *time = times; time < times + count; time++) {
        tt_table_row(&table, 0, tt_exact(time->rank).text, "");
        tt_table_cell(&table, time->host);
        tt_table_cell(&table, tt_count(time->calls).text);
        tt_table_cell(&table, tt_duration(time->self).text);
        add_time_cells(&table, draw, time->wall);
    }
    tt_out_char(draw->out, '\n');
    tt_table_write(draw->out, &table);
}

/* `times` are sorted, the slowest first. */
static void write_histogram(const drawing *draw, const rank_times *times)
{
    static const char *const headings[] = {"Time", "ranks", "", NULL};
    tt_arena *arena = draw->out->arena;
    int64_t shortest = times->items[times->count - 1].wall;
    int64_t range = times->items[0].wall - shortest;
    int64_t width = range / HISTOGRAM_BUCKETS + 1;
    int64_t counts[HISTOGRAM_BUCKETS] = {0};
    int64_t fullest = 0;
    TT_EACH (const rank_time, time, *times) {
        int64_t count = ++counts[(time->wall - shortest) / width];
        fullest = tt_max(fullest, count);
    }
    tt_table table = tt_table_new(arena, headings);
    for (int64_t bucket = 0; bucket <= range / width; bucket++) {
        int64_t start = shortest + bucket * width;
        tt_table_row(
            &table, 0,
            tt_format(arena, "%s to %s", tt_duration(start).text, tt_duration(tt_sum(start, width)).text),
            "");
        tt_table_cell(&table, tt_exact(counts[bucket]).text);
        tt_table_cell(&table, tt_bar(arena, draw->style, tt_ratio(counts[bucket], fullest)));
    }
    tt_out_char(draw->out, '\n');
    tt_table_write(draw->out, &table);
}

static int slowest_first(const void *a, const void *b)
{
    const rank_time *first = a;
    const rank_time *second = b;
    return first->wall != second->wall ? TT_COMPARE(second->wall, first->wall)
                                       : TT_COMPARE(first->rank, second->rank);
}

static void write_many_ranks(const drawing *draw, rank_times *times)
{
    qsort(times->items, (size_t)times->count, sizeof *times->items, slowest_first);
    write_histogram(draw, times);
    write_ranks(draw, "Slowest ranks", times->items, EXTREME_RANKS);
    write_ranks(draw, "Fastest ranks", times->items + times->count - EXTREME_RANKS, EXTREME_RANKS);
}

/* Without all the rank files, the summary still has the larger regions' means over groups of ranks. */
static void write_bins(const drawing *draw, const tt_summary *summary, const tt_summary_region *region)
{
    static const char *const headings[] = {"Rank", "host", "time", "vs mean", "", NULL};
    tt_arena *arena = draw->out->arena;
    if (region->by_bin.count == 0) {
        tt_out_text(draw->out, "For so small a region, each rank's time is only in the rank files.\n");
        return;
    }
    tt_table table = tt_table_new(arena, headings);
    TT_EACH (const tt_bin, bin, summary->bins) {
        bool stayed_out =
            region->ranks < summary->whole.ranks && region->by_bin.items[bin - summary->bins.items] == 0;
        if (bin->ranks == 0 || stayed_out) {
            continue;
        }
        const char *last = tt_format(arena, "-%s", tt_exact(bin->last_rank).text);
        tt_table_row(&table, 0, tt_exact(bin->first_rank).text, bin->last_rank > bin->first_rank ? last : "");
        tt_table_cell(&table, tt_format(arena, "%s%s", tt_printable(arena, bin->host),
                                        bin->mixed_hosts ? ", ..." : ""));
        add_time_cells(&table, draw, region->by_bin.items[bin - summary->bins.items]);
    }
    tt_out_char(draw->out, '\n');
    tt_table_write(draw->out, &table);
}

static void write_spread(tt_out *out, const tt_summary *summary, int64_t index, rank_times *times,
                         tt_style style)
{
    const tt_summary_region *region = &summary->regions.items[index];
    const tt_stat *wall = region->stats[TT_WALL];
    tt_out_printf(out, "%s, entered by %s of %s\n",
                  tt_printable(out->arena, tt_summary_path(out->arena, summary, index)),
                  tt_exact(region->ranks).text, tt_counted(out->arena, summary->run.ranks, "rank"));
    tt_out_printf(out, "Mean %s, deviation %s; from %s on rank %s to %s on rank %s\n",
                  tt_duration(wall->mean).text, tt_duration(wall->stddev).text, tt_duration(wall->min).text,
                  tt_exact(wall->min_rank).text, tt_duration(wall->max).text, tt_exact(wall->max_rank).text);
    drawing draw = {out, wall, style};
    if (times->count < region->ranks) {
        write_bins(&draw, summary, region);
    } else if (times->count > MOST_RANKS_LISTED) {
        write_many_ranks(&draw, times);
    } else if (times->count > 0) {
        write_ranks(&draw, "Rank", times->items, times->count);
    }
}

void tt_write_spreads(tt_out *out, const tt_summary *summary, const tt_integers *regions,
                      const tt_rank_source *ranks, tt_style style)
{
    collection all = {out->arena, tt_index_regions(out->arena, summary),
                      TT_NEW(out->arena, rank_times *, summary->regions.count)};
    TT_EACH (const int64_t, region, *regions) {
        all.by_region[*region] = TT_NEW(out->arena, rank_times, 1);
    }
    ranks->each(out->arena, ranks, collect, &all);
    TT_EACH (const int64_t, region, *regions) {
        tt_out_text(out, region == regions->items ? "" : "\n");
        write_spread(out, summary, *region, all.by_region[*region], style);
    }
}
