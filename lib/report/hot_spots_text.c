/* The functions that take the program's own time: of the run, and of each region with much self time. */
#include "base/text.h"
#include "report/text.h"

enum {
    LEAST_SHARE =
        100, /* one part in so many: of the sampled time for a region, of its region's for a function */
    MOST_IN_DETAIL = 10,
    MOST_LINES = 3
};

typedef struct {
    const tt_summary *summary;
    tt_table table;
    bool has_doubts;
} hot_table;

static const char *lines_of(tt_arena *arena, const tt_hot_spot *spot, int64_t most)
{
    tt_out text = tt_out_to_memory(arena);
    tt_out_text(&text, tt_hot_spot_place(arena, spot));
    for (int64_t i = 1; i < tt_min(spot->lines.count, most); i++) {
        const tt_source_line *line = &spot->lines.items[i];
        if (line->time > spot->time / 10 && strcmp(line->file, spot->file) == 0) {
            tt_out_char(&text, ',');
            tt_out_integer(&text, line->line);
        }
    }
    return tt_printable(arena, tt_out_string(&text));
}

static void add_spots(hot_table *hot, int64_t depth, const tt_hot_spots *spots, int64_t sampled, int64_t most)
{
    tt_arena *arena = hot->table.cells.arena;
    for (int64_t i = 0; i < tt_min(spots->count, most) && spots->items[i].time >= sampled / LEAST_SHARE;
         i++) {
        const tt_hot_spot *spot = &spots->items[i];
        bool is_doubtful = spot->samples < TT_ENOUGH_SAMPLES;
        bool has_ranks = hot->summary->whole.ranks > 1;
        hot->has_doubts |= is_doubtful;
        tt_table_row(&hot->table, depth, tt_hot_spot_name(arena, spot), "");
        tt_table_cell(&hot->table, TT_JOIN(arena, is_doubtful ? "~" : "", tt_duration(spot->time).text));
        tt_table_cell(&hot->table, tt_percent(tt_ratio(spot->time, sampled)).text);
        tt_table_cell(&hot->table, has_ranks ? tt_duration(spot->max).text : "");
        tt_table_cell(&hot->table, has_ranks ? tt_exact(spot->max_rank).text : "");
        tt_table_cell(&hot->table, lines_of(arena, spot, MOST_LINES));
    }
}

static void write_table(tt_out *out, hot_table *hot)
{
    tt_write_probe_table(out, &hot->table);
    if (hot->has_doubts) {
        tt_out_printf(out, "~ Fewer than %d samples: too few to trust.\n", TT_ENOUGH_SAMPLES);
    }
}

void tt_write_top_hot_spots(tt_out *out, const tt_summary *summary, int64_t most)
{
    static const char *const headings[] = {
        "Hot spots in the program's own code", "CPU time", "share", "max", "at", "where", NULL};
    hot_table hot = {summary, tt_table_new(out->arena, headings), false};
    add_spots(&hot, 0, &summary->whole.hot_spots, tt_sampled_time(&summary->whole), most);
    write_table(out, &hot);
}

void tt_write_hot_spots_by_region(tt_out *out, const tt_labels *labels)
{
    static const char *const headings[] = {
        "Hot spots by region", "CPU time", "share", "max", "at", "where", NULL};
    const tt_summary *summary = labels->summary;
    int64_t in_all = tt_sampled_time(&summary->whole);
    hot_table hot = {summary, tt_table_new(out->arena, headings), false};
    if (tt_own_sampled_time(summary, TT_NONE) == in_all) {
        return; /* the run's own list says it all */
    }
    for (int64_t region = TT_NONE; region < summary->regions.count; region++) {
        int64_t sampled = tt_own_sampled_time(summary, region);
        if (sampled > 0 && sampled >= in_all / LEAST_SHARE) {
            tt_table_row(&hot.table, 0,
                         region == TT_NONE ? "outside all regions" : tt_label_of(out->arena, labels, region),
                         "");
            tt_table_cell(&hot.table, tt_duration(sampled).text);
            add_spots(&hot, 1, tt_own_hot_spots(summary, region), sampled, MOST_IN_DETAIL);
        }
    }
    write_table(out, &hot);
}
