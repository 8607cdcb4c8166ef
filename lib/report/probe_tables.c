/* What the probes read, over all ranks. */
#include "base/text.h"
#include "report/derived.h"
#include "report/text.h"

void tt_write_probe_table(tt_out *out, tt_table *table)
{
    tt_out_text(out, table->rows > 0 ? "\n" : "");
    tt_table_write(out, table);
}

tt_figure tt_rate_figure(int64_t count, int64_t wall)
{
    return wall > 0 ? tt_amount_of(1e9 * tt_ratio(count, wall)) : (tt_figure){""};
}

/* The mean, and perhaps the maximum and its rank. */
static void add_stat(tt_table *table, bool with_max, const tt_stat *stat, tt_figure (*text)(int64_t))
{
    const tt_figure none = {""};
    tt_table_cell(table, (stat ? text(stat->mean) : none).text);
    tt_table_cell(table, (stat && with_max ? text(stat->max) : none).text);
    tt_table_cell(table, (stat && with_max ? tt_exact(stat->max_rank) : none).text);
}

static bool has_any(const tt_summary_region *region, const tt_metric *metrics, int count)
{
    for (const tt_metric *metric = metrics; metric < metrics + count; metric++) {
        if (region->stats[*metric]) {
            return true;
        }
    }
    return false;
}

static void write_group(tt_out *out, const tt_labels *labels, tt_metric_group group)
{
    const tt_summary *summary = labels->summary;
    tt_partial_tree tree = tt_partial_tree_new(out->arena, labels);
    const char *headings[TT_MAX_COLUMNS + 1] = {tt_group_titles[group]};
    tt_metric shown[TT_MAX_COLUMNS / 3];
    bool is_brief = group == TT_GROUP_OPENMP; /* all regions have it: only large ones, and only means */
    int count = 0;
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT && count < TT_COUNT_OF(shown); metric++) {
        if (tt_metrics[metric].group == group) {
            headings[3 * count + 1] = tt_metrics[metric].heading;
            headings[3 * count + 2] = "max";
            headings[3 * count + 3] = "rank";
            shown[count++] = metric;
        }
    }
    tt_table table = tt_table_new(out->arena, headings);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        if (!has_any(region, shown, count) || (is_brief && !region->efficiency)) {
            continue;
        }
        tt_row_name name = tt_name_row(out->arena, &tree, i);
        tt_table_row(&table, name.depth, name.text, "");
        for (const tt_metric *metric = shown; metric < shown + count; metric++) {
            add_stat(&table, !is_brief && summary->run.ranks > 1, region->stats[*metric],
                     tt_formatter_of(*metric));
        }
    }
    tt_write_probe_table(out, &table);
}

static const tt_counter_stat *counter_of(const tt_summary_region *region, const char *event)
{
    TT_EACH (const tt_counter_stat, counter, region->counters) {
        if (strcmp(counter->name, event) == 0) {
            return counter;
        }
    }
    return NULL;
}

/* `event` may be null, for any. */
static bool is_estimate(const tt_summary *summary, const char *event)
{
    TT_EACH (const tt_summary_region, region, summary->regions) {
        const tt_counter_stat *counter = event ? counter_of(region, event) : NULL;
        if (event ? counter && counter->estimated : tt_has_estimated_counts(region)) {
            return true;
        }
    }
    return false;
}

static void write_counter(tt_out *out, const tt_labels *labels, const char *event)
{
    const tt_summary *summary = labels->summary;
    tt_partial_tree tree = tt_partial_tree_new(out->arena, labels);
    const char *title = tt_format(out->arena, "%s%s", tt_printable(out->arena, event),
                                  is_estimate(summary, event) ? " (estimates)" : "");
    const char *headings[] = {title,  "total", "per second", "ranks", "min",
                              "rank", "mean",  "max",        "rank",  NULL};
    tt_table table = tt_table_new(out->arena, headings);
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        const tt_counter_stat *counter = counter_of(region, event);
        if (!counter) {
            continue;
        }
        tt_row_name name = tt_name_row(out->arena, &tree, i);
        tt_table_row(&table, name.depth, name.text, "");
        tt_table_cell(&table, tt_count(counter->total).text);
        tt_table_cell(&table, tt_rate_figure(counter->total, region->stats[TT_WALL]->max).text);
        if (summary->run.ranks > 1) {
            tt_table_cell(&table, tt_exact(counter->ranks).text);
            tt_table_cell(&table, tt_count(counter->per_rank.min).text);
            tt_table_cell(&table, tt_exact(counter->per_rank.min_rank).text);
            add_stat(&table, true, &counter->per_rank, tt_count);
        }
    }
    tt_write_probe_table(out, &table);
}

/* Ranks that could not count the event are taken to be like the others, so that ratios stay true. */
static double job_count(const void *source, const char *event)
{
    const tt_summary_region *region = source;
    const tt_counter_stat *counter = counter_of(region, event);
    return counter ? (double)counter->total * tt_ratio(region->ranks, counter->ranks) : -1;
}

static void write_counters(tt_out *out, const tt_labels *labels)
{
    const tt_summary *summary = labels->summary;
    tt_partial_tree tree = tt_partial_tree_new(out->arena, labels);
    tt_paths events = {0};
    tt_table derived = tt_derived_table(out->arena, is_estimate(summary, NULL));
    for (int64_t i = 0; i < summary->regions.count; i++) {
        const tt_summary_region *region = &summary->regions.items[i];
        TT_EACH (const tt_counter_stat, counter, region->counters) {
            tt_paths_add(out->arena, &events, TT_NONE, counter->name);
        }
        if (region->counters.count > 0) {
            tt_row_name name = tt_name_row(out->arena, &tree, i);
            tt_derived_row(&derived, name.depth, name.text, "", region->stats[TT_WALL]->max, job_count,
                           region);
        }
    }
    tt_write_probe_table(out, &derived);
    TT_EACH (const tt_path, event, events.list) {
        write_counter(out, labels, event->name);
    }
    if (is_estimate(summary, NULL)) {
        tt_out_text(out, "Estimates: the events were multiplexed, so each may have been counted part of the "
                         "time, and scaled up.\n");
    }
}

void tt_write_probe_tables(tt_out *out, const tt_labels *labels)
{
    for (tt_metric_group group = 0; group < TT_GROUP_COUNT; group++) {
        if (tt_group_titles[group]) {
            write_group(out, labels, group);
        }
    }
    write_counters(out, labels);
}
