/* summary.txt: its order of parts, the tree of regions and the top regions. */
#include "report/table.h"
#include "report/text.h"

enum {
    TOP_REGIONS = 10
};

int64_t *tt_summary_depths(tt_arena *arena, const tt_summary *summary)
{
    int64_t *depths = TT_NEW(arena, int64_t, summary->regions.count);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        int64_t parent = summary->regions.items[i].parent;
        depths[i] = parent == TT_NONE ? 0 : depths[parent] + 1;
    }
    return depths;
}

/* "3", or "3.1" for its thread 1. */
static void add_place(tt_table *table, const tt_summary_region *region, int64_t rank, int64_t thread)
{
    char text[2 * TT_INTEGER_SIZE + 1];
    char *end = tt_put_integer(text, rank);
    if (region->threads > 1 || thread != 0) {
        *end++ = '.';
        end = tt_put_integer(end, thread);
    }
    *end = '\0';
    tt_table_cell(table, text);
}

static void add_figures(tt_table *table, const tt_summary *summary, const tt_summary_region *region)
{
    const tt_stat *wall = region->stats[TT_WALL];
    tt_table_cell(table, tt_count(region->calls).text);
    tt_table_cell(table, tt_percent(tt_ratio(wall->mean, tt_summary_elapsed(summary))).text);
    tt_table_cell(table, tt_duration(wall->mean).text);
    tt_table_cell(table, tt_duration(region->stats[TT_SELF]->mean).text);
    if (summary->whole.ranks > 1) {
        tt_table_cell(table, tt_exact(region->ranks).text);
        tt_table_cell(table, tt_duration(wall->min).text);
        add_place(table, region, wall->min_rank, region->min_thread);
        tt_table_cell(table, tt_duration(wall->max).text);
        add_place(table, region, wall->max_rank, region->max_thread);
        tt_table_cell(table, tt_duration(wall->stddev).text);
        tt_table_cell(table, tt_percent(tt_ratio(wall->max - wall->mean, wall->max)).text);
    }
}

static void write_tree(tt_out *out, const tt_summary *summary)
{
    static const char *const over_ranks[] = {"Region", "calls", "% run", "mean",   "self",  "ranks", "min",
                                             "at",     "max",   "at",    "stddev", "imbal", NULL};
    static const char *const one_rank[] = {"Region", "calls", "% run", "total", "self", NULL};
    tt_arena scratch = tt_arena_scratch(out->arena);
    const int64_t *depths = tt_summary_depths(&scratch, summary);
    tt_table table = tt_table_new(&scratch, summary->whole.ranks > 1 ? over_ranks : one_rank);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        tt_table_row(&table, depths[i], region->name, region->open > 0 ? " (open)" : "");
        add_figures(&table, summary, region);
    }
    tt_out_char(out, '\n');
    tt_table_write(out, &table);
    tt_arena_free(&scratch);

    if (summary->regions.count == 0) {
        tt_out_text(out, "No region was timed.\n");
    } else if (summary->whole.ranks > 1) {
        tt_out_text(
            out,
            "A rank's time is its slowest thread's. % run: mean / longest rank's elapsed. at: rank.thread. "
            "imbal: 1 - mean / max.\n");
    } else {
        tt_out_text(out, "A region's time is its slowest thread's. % run: total / elapsed time.\n");
    }
}

/* Over all ranks, so that a region that few enter does not outweigh one that all do. */
static int64_t self_per_rank(const tt_summary *summary, int64_t index)
{
    const tt_summary_region *region = &summary->regions.items[index];
    return tt_round((double)region->stats[TT_SELF]->mean * tt_ratio(region->ranks, summary->whole.ranks));
}

static void write_top_regions(tt_out *out, const tt_summary *summary)
{
    static const char *const headings[] = {"Top regions by self time", "self", "% run", "max", "at", NULL};
    int64_t top[TOP_REGIONS + 1];
    int64_t count = 0;
    for (int64_t i = 0; i < summary->regions.count; i++) {
        int64_t at = count;
        for (; at > 0 && self_per_rank(summary, top[at - 1]) < self_per_rank(summary, i); at--) {
            top[at] = top[at - 1];
        }
        top[at] = i;
        count = tt_min(count + 1, TOP_REGIONS);
    }
    tt_table table = tt_table_new(out->arena, headings);
    for (int64_t i = 0; i < count; i++) {
        const tt_stat *self = summary->regions.items[top[i]].stats[TT_SELF];
        tt_table_row(&table, 0, tt_summary_label(out->arena, summary, top[i]), "");
        tt_table_cell(&table, tt_duration(self_per_rank(summary, top[i])).text);
        tt_table_cell(&table,
                      tt_percent(tt_ratio(self_per_rank(summary, top[i]), tt_summary_elapsed(summary))).text);
        if (summary->whole.ranks > 1) {
            tt_table_cell(&table, tt_duration(self->max).text);
            tt_table_cell(&table, tt_exact(self->max_rank).text);
        }
    }
    tt_out_text(out, count > 0 ? "\n" : "");
    tt_table_write(out, &table);
}

const char *tt_summary_label(tt_arena *arena, const tt_summary *summary, int64_t index)
{
    const tt_summary_region *region = &summary->regions.items[index];
    if (region->parent == TT_NONE) {
        return region->name;
    }
    return tt_format(arena, "%s > %s", summary->regions.items[region->parent].name, region->name);
}

void tt_write_summary_text(tt_out *out, const tt_summary *summary)
{
    tt_write_summary_head(out, summary);
    write_tree(out, summary);
    write_top_regions(out, summary);
    tt_write_mpi_tables(out, summary);
    tt_write_probe_tables(out, summary);
    tt_write_further_findings(out, summary);
}
