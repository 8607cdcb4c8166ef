/* The table of regions, as a tree or flat. */
#include "base/units.h"
#include "report/phrases.h"
#include "report/table.h"
#include "report/text.h"
#include "report/views.h"

/* A region is marked if evening it out would save this much of the run, and of its own slowest rank. */
#define MARKED_SHARE_OF_RUN 0.02
#define MARKED_IMBALANCE 0.1

typedef struct {
    tt_table table;
    const tt_summary *summary;
    tt_style style;
} listing;

static void add_duration(tt_table *table, int64_t time)
{
    tt_table_end_figure(table, tt_put_duration(tt_table_begin_figure(table), time));
}

/* "3", or "3.1" for its thread 1. */
static void add_place(tt_table *table, const tt_summary_region *region, int64_t rank, int64_t thread)
{
    char *end = tt_put_integer(tt_table_begin_figure(table), rank);
    if (region->threads > 1 || thread != 0) {
        *end++ = '.';
        end = tt_put_integer(end, thread);
    }
    tt_table_end_figure(table, end);
}

static void add_share(listing *list, int64_t time)
{
    double share = tt_ratio(time, tt_summary_elapsed(list->summary));
    tt_table_cell(&list->table, tt_share_of_run(list->summary, time).text);
    tt_table_cell(&list->table, share <= 1 ? tt_bar(list->table.cells.arena, list->style, share) : "");
}

static void add_imbalance(listing *list, const tt_stat *wall)
{
    double imbalance = tt_ratio(wall->max - wall->mean, wall->max);
    bool marked = imbalance >= MARKED_IMBALANCE &&
                  tt_ratio(wall->max - wall->mean, tt_summary_elapsed(list->summary)) >= MARKED_SHARE_OF_RUN;
    tt_table_cell(&list->table, tt_paint(list->table.cells.arena, list->style,
                                         marked ? TT_INK_DOUBTFUL : TT_INK_NONE, tt_percent(imbalance).text));
}

static void add_spread(listing *list, const tt_summary_region *region)
{
    tt_table *table = &list->table;
    const tt_stat *wall = region->stats[TT_WALL];
    tt_table_end_figure(table, tt_put_integer(tt_table_begin_figure(table), region->ranks));
    add_duration(table, wall->min);
    add_place(table, region, wall->min_rank, region->min_thread);
    add_duration(table, wall->max);
    add_place(table, region, wall->max_rank, region->max_thread);
    add_duration(table, wall->stddev);
    add_imbalance(list, wall);
}

static void add_remainder(listing *list, const tt_outline_line *line, const char *noun, int64_t time)
{
    tt_arena *arena = list->table.cells.arena;
    tt_table_row(&list->table, line->depth, tt_format(arena, "(%s)", tt_counted(arena, line->members, noun)),
                 "");
    tt_table_cell(&list->table, "");
    add_share(list, time);
    add_duration(&list->table, time);
}

static void add_times(listing *list, const tt_summary_region *region)
{
    tt_table_cell(&list->table, tt_count(region->calls).text);
    add_share(list, region->stats[TT_WALL]->mean);
    add_duration(&list->table, region->stats[TT_WALL]->mean);
    add_duration(&list->table, region->stats[TT_SELF]->mean);
}

static void add_path(listing *list, const tt_outline_line *line)
{
    const tt_summary_region *region = &list->summary->regions.items[line->region];
    bool needs_callers = line->depth == 0 && region->parent != TT_NONE;
    const char *name =
        needs_callers ? tt_summary_path(list->table.cells.arena, list->summary, line->region) : region->name;
    tt_table_row(&list->table, line->depth, name, region->open > 0 ? " (open)" : "");
    if (region->ranks == 0) {
        return; /* a worker's regions sit under it */
    }
    add_times(list, region);
    if (list->summary->whole.ranks > 1) {
        add_spread(list, region);
    }
    tt_table_cell(&list->table, tt_note_on(region));
}

static void add_name(listing *list, const tt_outline_line *line)
{
    tt_table_row(&list->table, 0, line->name, "");
    tt_table_cell(&list->table, tt_count(line->calls).text);
    add_share(list, line->self);
    add_duration(&list->table, line->self);
    add_duration(&list->table, line->wall);
    tt_table_cell(&list->table, tt_exact(line->members).text);
    if (list->summary->whole.ranks > 1) {
        const char *bound = line->members > 1 ? "<= " : "";
        tt_table_cell(&list->table,
                      tt_format(list->table.cells.arena, "%s%s", bound, tt_duration(line->max).text));
    }
}

typedef struct {
    const char *headings[TT_MAX_COLUMNS];
    const char *legend;
} layout;

/* By flat, then by whether there are several ranks. */
static const layout layouts[2][2] = {
    {{{"Region", "calls", "% run", "", "total", "self", "note"},
      "A region's time is its slowest thread's. % run: total / elapsed time.\n"},
     {{"Region", "calls", "% run", "", "mean", "self", "ranks", "min", "at", "max", "at", "stddev", "imbal",
       "note"},
      "A rank's time is its slowest thread's. % run: mean / longest rank's elapsed. at: rank.thread. "
      "imbal: 1 - mean / max.\n"}},
    {{{"Name", "calls", "% run", "", "self", "total", "paths"},
      "A path's time is its slowest thread's. % run: self / elapsed time.\n"},
     {{"Name", "calls", "% run", "", "self", "total", "paths", "max"},
      "self, total: means over all ranks. % run: self / longest rank's elapsed. max: the slowest rank's "
      "total.\n"}},
};

void tt_write_view(tt_out *out, const tt_summary *summary, const tt_view *view, tt_style style)
{
    const layout *chosen = &layouts[view->flat][summary->whole.ranks > 1];
    tt_arena scratch = tt_arena_scratch(out->arena);
    tt_outline outline = tt_outline_of(&scratch, summary, view);
    listing list = {tt_table_new(&scratch, chosen->headings), summary, style};
    list.table.page_width = tt_max(style.columns, TT_PAGE_WIDTH);
    TT_EACH (const tt_outline_line, line, outline) {
        if (line->name) {
            (view->flat ? add_name : add_path)(&list, line);
        } else if (view->flat) {
            add_remainder(&list, line, "other name", line->self);
        } else {
            add_remainder(&list, line, "other region", line->wall);
        }
    }
    tt_out_char(out, '\n');
    tt_table_write(out, &list.table);
    tt_out_text(out, outline.count > 0 ? chosen->legend : "No region was timed.\n");
    tt_arena_free(&scratch);
}

static void add_large_region(listing *list, const tt_outline_line *line, const char *name)
{
    const tt_summary_region *region = &list->summary->regions.items[line->region];
    tt_table_row(&list->table, line->depth, name, region->open > 0 ? " (open)" : "");
    if (region->ranks == 0) {
        return;
    }
    add_times(list, region);
    if (list->summary->whole.ranks > 1) {
        const tt_stat *wall = region->stats[TT_WALL];
        const tt_stat *wait = region->stats[TT_WAIT];
        tt_table_cell(&list->table, wait && wait->mean > 0 ? tt_duration(wait->mean).text : "");
        add_duration(&list->table, wall->max);
        add_place(&list->table, region, wall->max_rank, region->max_thread);
        add_imbalance(list, wall);
    }
    tt_table_last_cell(&list->table, tt_note_on(region));
}

void tt_write_large_regions(tt_out *out, const tt_labels *labels, int64_t threshold, tt_style style)
{
    const tt_summary *summary = labels->summary;
    const char *const headings[] = {
        "Large regions", "calls",   "% run", "",   summary->whole.ranks > 1 ? "mean" : "total",
        "self",          "waiting", "max",   "at", "imbal",
        "note",          NULL};
    tt_arena scratch = tt_arena_scratch(out->arena);
    tt_outline outline = tt_outline_of(&scratch, summary, &(tt_view){.threshold = {.time = threshold}});
    listing list = {tt_table_new(&scratch, headings), summary, style};
    list.table.page_width = tt_max(style.columns, TT_PAGE_WIDTH);
    int64_t hidden = summary->regions.count;
    TT_EACH (const tt_outline_line, line, outline) {
        if (line->name) {
            add_large_region(&list, line, labels->names[line->region]);
            hidden--;
        } else if (line->wall >= threshold) {
            add_remainder(&list, line, "other region", line->wall);
        }
    }
    tt_out_char(out, '\n');
    tt_table_write(out, &list.table);
    if (hidden > 0) {
        tt_out_printf(out, "Not shown: %s below %s, or %s of the run, on every rank.\n",
                      tt_counted(out->arena, hidden, "region"), tt_duration(threshold).text,
                      tt_percent(tt_ratio(threshold, tt_summary_elapsed(summary))).text);
    }
    tt_arena_free(&scratch);
}
