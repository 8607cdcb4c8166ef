/* Caliper's json-split, for Hatchet's GraphFrame.from_caliper. Hatchet renames the two columns of seconds
 * to "time" and "time (inc)", and "mpi.rank" to "rank". */
#include "analysis/regions.h"
#include "base/text.h"
#include "report/exports.h"

typedef struct {
    tt_out *out;
    tt_region_index index;
    int64_t rows;
} records;

static void write_columns(tt_out *out, const char *const *names)
{
    tt_out_text(out, "\"columns\":[\"path\"");
    for (const char *const *name = names; *name; name++) {
        tt_out_printf(out, ",\"%s\"", *name);
    }
    tt_out_text(out, "],\n\"column_metadata\":[{\"is_value\":false}");
    for (const char *const *name = names; *name; name++) {
        tt_out_text(out, ",{\"is_value\":true}");
    }
    tt_out_text(out, "],\n");
}

static void write_nodes(tt_out *out, const tt_summary *summary)
{
    tt_out_text(out, "\"nodes\":[");
    TT_EACH (const tt_summary_region, region, summary->regions) {
        tt_out_text(out, region == summary->regions.items ? "\n{\"label\":" : ",\n{\"label\":");
        tt_out_json_string(out, region->name);
        tt_out_text(out, ",\"column\":\"path\"");
        if (region->parent != TT_NONE) {
            tt_out_text(out, ",\"parent\":");
            tt_out_integer(out, region->parent);
        }
        tt_out_char(out, '}');
    }
    tt_out_text(out, "],\n");
}

static void add_seconds(tt_out *out, int64_t nanoseconds)
{
    tt_out_char(out, ',');
    tt_out_seconds(out, nanoseconds);
}

#define COMMON_COLUMNS "count", "sum#time.duration", "inclusive#sum#time.duration"

static void start_record(records *data, int64_t node, int64_t calls, int64_t self, int64_t wall)
{
    tt_out_text(data->out, data->rows++ > 0 ? ",\n[" : "\n[");
    tt_out_integer(data->out, node);
    tt_out_char(data->out, ',');
    tt_out_integer(data->out, calls);
    add_seconds(data->out, self);
    add_seconds(data->out, wall);
}

static bool write_rank(tt_arena *scratch, const tt_profile *profile, void *context)
{
    records *data = context;
    const int64_t *places = tt_place_regions(scratch, &data->index, profile);
    const tt_row **rows = tt_slowest_rows(scratch, profile);
    for (int64_t i = 0; i < profile->regions.count; i++) {
        if (rows[i] && places[i] != TT_NONE) {
            start_record(data, places[i], rows[i]->calls, rows[i]->self, rows[i]->wall);
            tt_out_char(data->out, ',');
            tt_out_integer(data->out, profile->rank);
            tt_out_char(data->out, ']');
        }
    }
    return !data->out->error;
}

static void write_regions(records *data, const tt_summary *summary)
{
    TT_EACH (const tt_summary_region, region, summary->regions) {
        start_record(data, region - summary->regions.items, region->calls,
                     tt_time_per_rank(summary, region, TT_SELF), tt_time_per_rank(summary, region, TT_WALL));
        add_seconds(data->out, region->stats[TT_WALL]->min);
        add_seconds(data->out, region->stats[TT_WALL]->max);
        tt_out_char(data->out, ']');
    }
}

void tt_write_hatchet(tt_out *out, const tt_summary *summary, const tt_rank_source *ranks)
{
    static const char *const by_rank[] = {COMMON_COLUMNS, "mpi.rank", NULL};
    static const char *const by_region[] = {COMMON_COLUMNS, "min#inclusive#sum#time.duration",
                                            "max#inclusive#sum#time.duration", NULL};
    tt_out_text(out, "{\"program\":");
    tt_out_json_string(out, summary->run.program);
    tt_out_text(out, ",\"mpi.world.size\":");
    tt_out_integer(out, summary->run.ranks);
    tt_out_text(out, ",\n");
    write_columns(out, ranks ? by_rank : by_region);
    write_nodes(out, summary);

    tt_out_text(out, "\"data\":[");
    records data = {.out = out};
    if (ranks) {
        data.index = tt_index_regions(out->arena, summary);
        ranks->each(out->arena, ranks, write_rank, &data);
    } else {
        write_regions(&data, summary);
    }
    tt_out_text(out, "]}\n");
}
