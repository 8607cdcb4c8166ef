/* What the probes read. */
#include "report/table.h"
#include "report/text.h"

void tt_write_probe_tables(tt_out *out, const tt_summary *summary)
{
    static const char *const headings[] = {"CPU time, summed over threads", "user", "system", NULL};
    const int64_t *depths = tt_summary_depths(out->arena, summary);
    tt_table table = tt_table_new(out->arena, headings);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        if (region->stats[TT_USER] && region->stats[TT_SYSTEM]) {
            tt_table_row(&table, depths[i], region->name, "");
            tt_table_cell(&table, tt_duration(region->stats[TT_USER]->mean).text);
            tt_table_cell(&table, tt_duration(region->stats[TT_SYSTEM]->mean).text);
        }
    }
    tt_out_text(out, table.rows > 0 ? "\n" : "");
    tt_table_write(out, &table);
}

static bool has_readings(const tt_profile *profile)
{
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            if (row->readings.count > 0) {
                return true;
            }
        }
    }
    return false;
}

void tt_write_rank_probe_tables(tt_out *out, const tt_profile *profile)
{
    static const char *const headings[] = {"CPU time", "user", "system", NULL};
    if (!has_readings(profile)) {
        return;
    }
    tt_named_rows rows = tt_list_by_name(out->arena, profile);
    tt_table table = tt_table_new(out->arena, headings);
    TT_EACH (const tt_named_row, named, rows) {
        const tt_reading *user = tt_row_reading(&named->row, TT_READING_USER);
        const tt_reading *system = tt_row_reading(&named->row, TT_READING_SYSTEM);
        if (user && system) {
            tt_table_row(&table, 0, named->name, named->suffix);
            tt_table_cell(&table, tt_duration(user->total).text);
            tt_table_cell(&table, tt_duration(system->total).text);
        }
    }
    tt_out_text(out, table.rows > 0 ? "\n" : "");
    tt_table_write(out, &table);
}
