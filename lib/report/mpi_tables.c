/* Work, waiting and transfer by region, and the MPI calls that take the time. */
#include "report/table.h"
#include "report/text.h"

#include <inttypes.h>

enum {
    CALL_SHARE_OF_RUN = 1000 /* smaller MPI calls stand in the tree only */
};

static void add_split(tt_table *table, const tt_summary_region *region)
{
    const tt_stat *mpi = region->stats[TT_MPI];
    const tt_stat *wait = region->stats[TT_WAIT];
    tt_table_cell(table, mpi && wait ? tt_duration(wait->mean).text : "");
    tt_table_cell(table, mpi && wait ? tt_duration(tt_max(mpi->mean - wait->mean, 0)).text : "");
}

static void add_ratio(tt_table *table, double ratio)
{
    tt_table_cell(table, ratio >= 0 ? tt_percent(ratio).text : "");
}

static void write_efficiencies(tt_out *out, const tt_summary *summary)
{
    static const char *const headings[] = {"Efficiency of large regions",
                                           "work",
                                           "waiting",
                                           "transfer",
                                           "balance",
                                           "comm",
                                           "parallel",
                                           "threads",
                                           "lost in steps",
                                           NULL};
    const int64_t *depths = tt_summary_depths(out->arena, summary);
    tt_table table = tt_table_new(out->arena, headings);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        if (region->efficiency) {
            tt_table_row(&table, depths[i], region->name, "");
            tt_table_cell(&table,
                          region->stats[TT_WORK] ? tt_duration(region->stats[TT_WORK]->mean).text : "");
            add_split(&table, region);
            add_ratio(&table, region->efficiency->load_balance);
            add_ratio(&table, region->efficiency->communication);
            add_ratio(&table, region->efficiency->parallel);
            add_ratio(&table, region->efficiency->thread_balance);
            bool has_loss = region->step_imbalance && summary->whole.ranks > 1;
            tt_table_cell(&table, has_loss ? tt_duration(region->step_imbalance->lost).text : "");
        }
    }
    tt_out_text(out, table.rows > 0 ? "\n" : "");
    tt_table_write(out, &table);
}

static const char *last_ranks_text(tt_arena *arena, const tt_culprits *last)
{
    tt_out text = tt_out_to_memory(arena);
    TT_EACH (const tt_culprit, culprit, *last) {
        tt_out_printf(&text, "%s%" PRId64 " (%s)", text.used ? ", " : "", culprit->rank,
                      tt_percent(culprit->share).text);
    }
    return tt_out_string(&text);
}

static void write_calls(tt_out *out, const tt_summary *summary)
{
    static const char *const headings[] = {"MPI calls", "calls",      "bytes", "waiting",
                                           "transfer",  "last ranks", NULL};
    tt_table table = tt_table_new(out->arena, headings);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        if (tt_is_mpi(region->kind) &&
            region->stats[TT_WALL]->max > tt_summary_elapsed(summary) / CALL_SHARE_OF_RUN) {
            tt_table_row(&table, 0, tt_summary_label(out->arena, summary, i), "");
            tt_table_cell(&table, tt_count(region->calls).text);
            tt_table_cell(&table, region->bytes > 0 ? tt_byte_size(region->bytes).text : "");
            add_split(&table, region);
            tt_table_cell(&table, last_ranks_text(out->arena, &region->last_ranks));
        }
    }
    if (table.rows > 0) {
        tt_out_char(out, '\n');
        tt_table_write(out, &table);
        tt_out_text(
            out, "Waiting and transfer are estimates, as means over ranks. last ranks: who caused what share "
                 "of the waiting.\n");
    }
}

void tt_write_mpi_tables(tt_out *out, const tt_summary *summary)
{
    write_efficiencies(out, summary);
    write_calls(out, summary);
}
