/* summary.txt: its order of parts, and the top regions. */
#include "analysis/regions.h"
#include "base/text.h"
#include "report/phrases.h"
#include "report/table.h"
#include "report/text.h"
#include "report/views.h"

enum {
    LEAD_LINES = 80,
    CLOSING_LINES = 2, /* of the lead: a blank one, and where the rest is */
    TOP_REGIONS_ALWAYS = 3,
    TOP_SHARE_OF_RUN = 100 /* the others need one part in so many */
};

static int64_t self_per_rank(const tt_summary *summary, int64_t index)
{
    return tt_time_per_rank(summary, &summary->regions.items[index], TT_SELF);
}

void tt_write_top_regions(tt_out *out, const tt_labels *labels, int64_t most)
{
    static const char *const headings[] = {
        "Top regions by self time", "self", "% run", "max", "at", "note", NULL};
    const tt_summary *summary = labels->summary;
    int64_t *top = TT_NEW(out->arena, int64_t, most + 1);
    int64_t count = 0;
    for (int64_t i = 0; i < summary->regions.count; i++) {
        int64_t self = self_per_rank(summary, i);
        int64_t at = count;
        for (; at > 0 && self_per_rank(summary, top[at - 1]) < self; at--) {
            top[at] = top[at - 1];
        }
        top[at] = i;
        count = tt_min(count + 1, most);
    }
    int64_t least = tt_summary_elapsed(summary) / TOP_SHARE_OF_RUN;
    while (count > TOP_REGIONS_ALWAYS && summary->regions.items[top[count - 1]].stats[TT_SELF]->max < least) {
        count--;
    }
    tt_table table = tt_table_new(out->arena, headings);
    for (int64_t i = 0; i < count; i++) {
        const tt_summary_region *region = &summary->regions.items[top[i]];
        const tt_stat *self = region->stats[TT_SELF];
        tt_table_row(&table, 0, tt_label_of(out->arena, labels, top[i]), "");
        tt_table_cell(&table, tt_duration(self_per_rank(summary, top[i])).text);
        tt_table_cell(&table, tt_share_of_run(summary, self_per_rank(summary, top[i])).text);
        if (summary->whole.ranks > 1) {
            tt_table_cell(&table, tt_duration(self->max).text);
            tt_table_cell(&table, tt_exact(self->max_rank).text);
        }
        tt_table_last_cell(&table, tt_note_on(region));
    }
    tt_out_text(out, count > 0 ? "\n" : "");
    tt_table_write(out, &table);
}

static void write_details(tt_out *out, const tt_labels *labels, tt_style style)
{
    tt_write_further_findings(out, labels->summary);
    tt_write_all_components(out, labels->summary);
    tt_write_top_hot_spots(out, labels->summary, 2 * (int64_t)TT_TOP_REGIONS);
    tt_write_hot_spots_by_region(out, labels);
    tt_write_mpi_tables(out, labels);
    tt_write_traffic(out, labels->summary);
    tt_write_file_tables(out, labels);
    tt_write_probe_tables(out, labels);
    tt_write_view(out, labels->summary, &(tt_view){0}, style);
}

/* Goes by the plain text, so that a terminal and a file agree. */
static bool is_short(tt_arena *arena, const tt_labels *labels)
{
    if (labels->summary->regions.count > LEAD_LINES) {
        return false;
    }
    tt_out whole = tt_out_to_memory(arena);
    tt_write_summary_head(&whole, labels->summary);
    tt_write_top_regions(&whole, labels, TT_TOP_REGIONS);
    write_details(&whole, labels, (tt_style){0});
    return tt_count_lines(tt_out_string(&whole)) <= LEAD_LINES;
}

void tt_write_styled_summary(tt_out *out, const tt_summary *summary, bool lead_only, tt_style style)
{
    tt_labels labels = tt_label_regions(out->arena, summary);
    if (is_short(out->arena, &labels)) {
        tt_write_summary_head(out, summary);
        tt_write_top_regions(out, &labels, TT_TOP_REGIONS);
        write_details(out, &labels, style);
        return;
    }
    tt_write_lead(out, &labels, LEAD_LINES - CLOSING_LINES, style);
    const char *regions = tt_counted(out->arena, summary->regions.count, "region");
    if (lead_only) {
        tt_out_printf(out, "\nFor the details and the whole tree of %s, add --all, or read summary.txt.\n",
                      regions);
        return;
    }
    tt_out_printf(out, "\n==== The details follow, and last the whole tree of %s. ====\n", regions);
    write_details(out, &labels, style);
}

void tt_write_summary_text(tt_out *out, const tt_summary *summary)
{
    tt_write_styled_summary(out, summary, false, (tt_style){0});
}
