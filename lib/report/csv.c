/* RFC 4180 rows for pandas or a spreadsheet. What was not measured is an empty cell, or no column at all. */
#include "analysis/regions.h"
#include "report/exports.h"

typedef struct {
    tt_out *out;
    const tt_summary *summary;
    bool measured[TT_METRIC_COUNT];
    tt_paths counters;
    bool has_estimates;
    tt_region_index index;
    tt_integers chain;
    tt_out path;
} sheet;

void tt_out_seconds(tt_out *out, int64_t nanoseconds)
{
    const int64_t second = 1000000000;
    int64_t magnitude = nanoseconds < 0 ? -nanoseconds : nanoseconds;
    tt_out_text(out, nanoseconds < 0 ? "-" : "");
    tt_out_integer(out, magnitude / second);
    char decimals[TT_INTEGER_SIZE];
    char *end = tt_put_integer(decimals, second + magnitude % second);
    decimals[0] = '.'; /* in place of the leading 1, which kept the zeros */
    tt_out_bytes(out, decimals, (size_t)(end - decimals));
}

static bool starts_formula(const char *text)
{
    const char *first = text + strspn(text, " \"");
    return *first && strchr("=+-@", *first);
}

/* An apostrophe keeps a spreadsheet from running text as a formula. One that expects semicolons or tabs
 * starts cells after those as well, in spite of the quotes. */
static void write_quoted(tt_out *out, const char *text)
{
    tt_out_text(out, *text && strchr("\t\r\n", *text) ? "\"'" : "\"");
    for (const char *at = text; *at; at++) {
        if ((at == text || strchr(";\t\r\n", at[-1])) && starts_formula(at)) {
            tt_out_char(out, '\'');
        }
        tt_out_repeat(out, *at, *at == '"' ? 2 : 1);
    }
    tt_out_char(out, '"');
}

static void text_cell(tt_out *out, const char *text)
{
    tt_out_char(out, ',');
    write_quoted(out, text);
}

static void number_cell(tt_out *out, int64_t number)
{
    tt_out_char(out, ',');
    tt_out_integer(out, number);
}

static const char *unit_of(tt_metric metric)
{
    return tt_metrics[metric].unit == TT_UNIT_NS ? "s" : "bytes";
}

static void metric_cell(tt_out *out, tt_metric metric, int64_t value)
{
    tt_out_char(out, ',');
    (tt_metrics[metric].unit == TT_UNIT_NS ? tt_out_seconds : tt_out_integer)(out, value);
}

#define REGION_HEADINGS "region,parent,depth,path,name"

static void start_row(sheet *csv, int64_t index)
{
    const tt_summary_region *region = &csv->summary->regions.items[index];
    tt_lineage(csv->out->arena, csv->summary, index, &csv->chain);
    csv->path.used = 0;
    TT_EACH (const int64_t, link, csv->chain) {
        tt_out_text(&csv->path, link == csv->chain.items ? "" : " > ");
        tt_out_text(&csv->path, csv->summary->regions.items[*link].name);
    }
    tt_out_integer(csv->out, index);
    tt_out_char(csv->out, ',');
    if (region->parent != TT_NONE) {
        tt_out_integer(csv->out, region->parent);
    }
    number_cell(csv->out, csv->chain.count - 1);
    text_cell(csv->out, tt_out_string(&csv->path));
    text_cell(csv->out, region->name);
}

static void end_headings(const sheet *csv)
{
    TT_EACH (const tt_path, counter, csv->counters.list) {
        text_cell(csv->out, counter->name);
    }
    tt_out_text(csv->out, csv->has_estimates ? ",counters_estimated\n" : "\n");
}

static void end_row(const sheet *csv, bool is_estimate)
{
    if (csv->has_estimates) {
        number_cell(csv->out, is_estimate);
    }
    tt_out_char(csv->out, '\n');
}

static void write_stat(tt_out *out, tt_metric metric, const tt_stat *stat)
{
    if (!stat) {
        tt_out_text(out, ",,,,,,");
        return;
    }
    metric_cell(out, metric, stat->mean);
    metric_cell(out, metric, stat->min);
    metric_cell(out, metric, stat->max);
    metric_cell(out, metric, stat->stddev);
    number_cell(out, stat->min_rank);
    number_cell(out, stat->max_rank);
}

static void write_counter_total(tt_out *out, const tt_summary_region *region, const char *name)
{
    tt_out_char(out, ',');
    TT_EACH (const tt_counter_stat, counter, region->counters) {
        if (strcmp(counter->name, name) == 0) {
            tt_out_integer(out, counter->total);
        }
    }
}

static void write_regions(sheet *csv)
{
    tt_out *out = csv->out;
    tt_out_text(out, REGION_HEADINGS ",calls,ranks,threads,open");
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        const char *name = tt_metrics[metric].column;
        const char *unit = unit_of(metric);
        if (csv->measured[metric]) {
            tt_out_printf(out, ",%s_mean_%s,%s_min_%s,%s_max_%s,%s_sd_%s,%s_min_rank,%s_max_rank", name, unit,
                          name, unit, name, unit, name, unit, name, name);
        }
    }
    end_headings(csv);

    TT_EACH (const tt_summary_region, region, csv->summary->regions) {
        start_row(csv, region - csv->summary->regions.items);
        number_cell(out, region->calls);
        number_cell(out, region->ranks);
        number_cell(out, region->threads);
        number_cell(out, region->open);
        for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
            if (csv->measured[metric]) {
                write_stat(out, metric, region->stats[metric]);
            }
        }
        TT_EACH (const tt_path, counter, csv->counters.list) {
            write_counter_total(out, region, counter->name);
        }
        end_row(csv, tt_has_estimated_counts(region));
    }
}

static void reading_cell(tt_out *out, tt_metric metric, const tt_reading *reading)
{
    if (reading && metric == TT_METRIC_COUNT) {
        number_cell(out, reading->total);
    } else if (reading) {
        metric_cell(out, metric, reading->total);
    } else {
        tt_out_char(out, ',');
    }
}

static void write_measurements(const sheet *csv, const tt_row *row)
{
    number_cell(csv->out, row->calls);
    number_cell(csv->out, row->open);
    const int64_t times[] = {row->wall, row->self, row->shortest, row->longest, row->deviation};
    for (int64_t i = 0; i < TT_COUNT_OF(times); i++) {
        metric_cell(csv->out, TT_WALL, times[i]);
    }
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        if (csv->measured[metric] && tt_is_read_by_probe(metric)) {
            reading_cell(csv->out, metric, tt_row_reading(row, tt_metrics[metric].key));
        }
    }
    TT_EACH (const tt_path, counter, csv->counters.list) {
        reading_cell(csv->out, TT_METRIC_COUNT, tt_row_reading(row, counter->name));
    }
}

static bool write_rank(tt_arena *scratch, const tt_profile *profile, void *context)
{
    sheet *csv = context;
    const int64_t *places = tt_place_regions(scratch, &csv->index, profile);
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            if (places[row->region] != TT_NONE) {
                start_row(csv, places[row->region]);
                number_cell(csv->out, profile->rank);
                text_cell(csv->out, profile->host);
                number_cell(csv->out, thread->number);
                write_measurements(csv, row);
                end_row(csv, profile->counters_estimated);
            }
        }
    }
    return !csv->out->error;
}

static void write_ranks(sheet *csv, const tt_rank_source *ranks)
{
    tt_out_text(csv->out, REGION_HEADINGS
                ",rank,host,thread,calls,open,wall_s,self_s,shortest_call_s,longest_call_s,call_stddev_s");
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        if (csv->measured[metric] && tt_is_read_by_probe(metric)) {
            tt_out_printf(csv->out, ",%s_%s", tt_metrics[metric].column, unit_of(metric));
        }
    }
    end_headings(csv);
    csv->index = tt_index_regions(csv->out->arena, csv->summary);
    ranks->each(csv->out->arena, ranks, write_rank, csv);
}

void tt_write_csv(tt_out *out, const tt_summary *summary, const tt_rank_source *ranks)
{
    sheet csv = {
        .out = out,
        .summary = summary,
        .measured = {[TT_WALL] = true, [TT_SELF] = true},
        .path = tt_out_to_memory(out->arena),
    };
    TT_EACH (const tt_summary_region, region, summary->regions) {
        for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
            csv.measured[metric] = csv.measured[metric] || region->stats[metric];
        }
        csv.has_estimates |= tt_has_estimated_counts(region);
        TT_EACH (const tt_counter_stat, counter, region->counters) {
            tt_paths_add(out->arena, &csv.counters, TT_NONE, counter->name);
        }
    }
    if (ranks) {
        write_ranks(&csv, ranks);
    } else {
        write_regions(&csv);
    }
}
