/* summary.txt: its order of parts, and the top regions. */
#include "analysis/regions.h"
#include "report/table.h"
#include "report/text.h"
#include "report/views.h"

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

static int64_t self_per_rank(const tt_summary *summary, int64_t index)
{
    return tt_time_per_rank(summary, &summary->regions.items[index], TT_SELF);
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
        return tt_spoken_name(arena, region->name);
    }
    return tt_format(arena, "%s > %s", tt_spoken_name(arena, summary->regions.items[region->parent].name),
                     tt_spoken_name(arena, region->name));
}

void tt_write_styled_summary(tt_out *out, const tt_summary *summary, tt_style style)
{
    tt_write_summary_head(out, summary);
    tt_write_view(out, summary, &(tt_view){0}, style);
    write_top_regions(out, summary);
    tt_write_mpi_tables(out, summary);
    tt_write_probe_tables(out, summary);
    tt_write_further_findings(out, summary);
}

void tt_write_summary_text(tt_out *out, const tt_summary *summary)
{
    tt_write_styled_summary(out, summary, (tt_style){0});
}
