/* rank-NNNNNN.txt */
#include "base/text.h"
#include "report/table.h"
#include "report/text.h"

#define FIGURES                                                                                              \
    "starts", "stops", "total", "self", "mean", "shortest", "longest", "stddev", "ticks", "bytes", NULL

static void add_figures(tt_table *table, const tt_row *row)
{
    int64_t timed = row->calls - row->recursive;
    int64_t finished = row->wall - (row->open ? row->unstopped : 0);
    tt_table_cell(table, tt_count(row->starts).text);
    tt_table_cell(table, tt_count(row->stops).text);
    tt_table_cell(table, tt_duration(row->wall).text);
    tt_table_cell(table, tt_duration(row->self).text);
    tt_table_cell(table, timed > 0 ? tt_duration(finished / timed).text : "-");
    tt_table_cell(table, timed > 0 ? tt_duration(row->shortest).text : "-");
    tt_table_cell(table, timed > 0 ? tt_duration(row->longest).text : "-");
    tt_table_cell(table, timed > 1 ? tt_duration(row->deviation).text : "-");
    tt_table_cell(table,
                  row->ticks < 1000 ? tt_exact(row->ticks).text : tt_amount_of((double)row->ticks).text);
    tt_table_cell(table, row->bytes > 0 ? tt_byte_size(row->bytes).text : "");
}

static void write_title(tt_out *out, const tt_profile *profile)
{
    tt_out_text(out, "ticktree: rank ");
    tt_out_integer(out, profile->rank);
    tt_out_text(out, " of ");
    tt_out_integer(out, profile->run.ranks);
    tt_out_text(out, " of ");
    tt_out_text(out, tt_printable(out->arena, profile->run.program));
    tt_out_text(out, " on ");
    tt_out_text(out, tt_printable(out->arena, profile->host));
    tt_out_text(out, ", ");
    tt_out_text(out, tt_duration(profile->elapsed).text);
    if (profile->peak_resident_bytes > 0) {
        tt_out_text(out, ", peak resident size ");
        tt_out_text(out, tt_byte_size(profile->peak_resident_bytes).text);
    }
    tt_out_char(out, '\n');
    if (profile->ending >= TT_ENDING_SNAPSHOT) {
        tt_out_text(out, "Incomplete: written at ");
        tt_out_text(out, tt_ending_text(out->arena, profile));
        tt_out_text(out, ". Open regions show their time so far.\n");
    }
}

typedef struct {
    int64_t *order;
    int64_t *depths;
} tree_shape;

static tree_shape shape_of(tt_arena *arena, const tt_profile *profile)
{
    int64_t count = profile->regions.count;
    int64_t *parents = TT_NEW(arena, int64_t, count);
    int64_t *depths = TT_NEW(arena, int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        parents[i] = profile->regions.items[i].parent;
        depths[i] = parents[i] == TT_NONE ? 0 : depths[parents[i]] + 1;
    }
    return (tree_shape){tt_depth_first(arena, parents, NULL, count), depths};
}

/* The regions that a worker only sits under have a name and no figures. */
static void write_thread(tt_out *out, const tt_profile *profile, const tt_thread_profile *thread,
                         tree_shape tree)
{
    static const char *const headings[] = {"Region", FIGURES};
    tt_arena scratch = tt_arena_scratch(out->arena);
    const tt_row **rows = TT_NEW(&scratch, const tt_row *, profile->regions.count);
    bool *shown = TT_NEW(&scratch, bool, profile->regions.count);
    TT_EACH (const tt_row, row, thread->rows) {
        rows[row->region] = row;
        for (int64_t at = row->region; at != TT_NONE && !shown[at]; at = profile->regions.items[at].parent) {
            shown[at] = true;
        }
    }
    tt_table table = tt_table_new(&scratch, headings);
    for (int64_t i = 0; i < profile->regions.count; i++) {
        int64_t region = tree.order[i];
        if (shown[region]) {
            bool is_open = rows[region] && rows[region]->open;
            tt_table_row(&table, tree.depths[region], profile->regions.items[region].name,
                         is_open ? " (open)" : "");
        }
        if (rows[region]) {
            add_figures(&table, rows[region]);
        }
    }
    tt_out_text(out, "\nThread ");
    tt_out_integer(out, thread->number);
    tt_write_thread_place(out, &thread->place);
    tt_out_char(out, '\n');
    tt_table_write(out, &table);
    tt_arena_free(&scratch);
}

static void write_by_name(tt_out *out, const tt_profile *profile)
{
    static const char *const headings[] = {"By name and thread", FIGURES};
    tt_arena scratch = tt_arena_scratch(out->arena);
    tt_named_rows rows = tt_list_by_name(&scratch, profile);
    tt_table table = tt_table_new(&scratch, headings);
    TT_EACH (const tt_named_row, named, rows) {
        tt_table_row(&table, 0, named->name, named->suffix);
        add_figures(&table, &named->row);
    }
    tt_out_text(out, rows.count > 0 ? "\n" : "");
    tt_table_write(out, &table);
    tt_arena_free(&scratch);
}

static void write_overhead(tt_out *out, const tt_profile *profile)
{
    static const char *const headings[] = {"Timer overhead", "pairs", "cost", "% run", NULL};
    tt_table table = tt_table_new(out->arena, headings);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        int64_t pairs = 0;
        int64_t cost = 0;
        TT_EACH (const tt_row, row, thread->rows) {
            pairs = tt_sum(pairs, row->starts);
            cost = tt_sum(cost, tt_row_overhead(profile, row));
        }
        tt_table_row(&table, 0, "thread ", tt_exact(thread->number).text);
        tt_table_cell(&table, tt_count(pairs).text);
        tt_table_cell(&table, tt_duration(cost).text);
        tt_table_cell(&table, tt_percent(tt_ratio(cost, profile->elapsed)).text);
    }
    tt_out_char(out, '\n');
    tt_table_write(out, &table);
    tt_out_text(out, "A start and stop cost ");
    tt_out_text(out, tt_amount_of((double)profile->pair_cost_ps / 1000).text);
    tt_out_text(out, " ns as measured here");
    if (profile->probed_pair_cost_ps > 0) {
        tt_out_text(out, ", and ");
        tt_out_text(out, tt_duration(profile->probed_pair_cost_ps / 1000).text);
        tt_out_text(out, " with probes");
    }
    tt_out_text(out, ". The clock is ");
    tt_out_text(out, tt_printable(out->arena, profile->clock));
    tt_out_text(out, ", at ");
    tt_out_text(out, tt_amount_of((double)profile->ticks_per_second).text);
    tt_out_text(out, " ticks a second.\n");
}

void tt_write_profile_text(tt_out *out, const tt_profile *profile)
{
    write_title(out, profile);
    tree_shape tree = shape_of(out->arena, profile);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        write_thread(out, profile, thread, tree);
    }
    write_by_name(out, profile);
    tt_write_rank_probe_tables(out, profile);
    write_overhead(out, profile);
}
