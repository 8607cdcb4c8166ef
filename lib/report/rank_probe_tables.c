/* What the probes read on one rank, by name and thread. Async-signal-safe. */
#include "base/text.h"
#include "report/derived.h"
#include "report/text.h"

enum {
    EVENTS_IN_TABLE = 3,
    ROOM_FOR_EVENTS = 90,
    COUNT_WIDTH = 13,
    RATE_WIDTH = 14
};

static bool has_any(const tt_row *row, const char *const *names)
{
    while (*names && !tt_row_reading(row, *names)) {
        names++;
    }
    return *names != NULL;
}

/* Returns whether there are readings of any kind. */
static bool list_events(tt_arena *arena, const tt_profile *profile, tt_paths *events)
{
    bool has_readings = false;
    TT_EACH (const tt_thread_profile, thread, profile->threads) {
        TT_EACH (const tt_row, row, thread->rows) {
            TT_EACH (const tt_reading, reading, row->readings) {
                has_readings = true;
                if (tt_metric_of_reading(reading->name) == TT_METRIC_COUNT) {
                    tt_paths_add(arena, events, TT_NONE, reading->name);
                }
            }
        }
    }
    return has_readings;
}

/* The time that each row's readings cover. Threads run side by side, so a sum's is its slowest thread's. */
static const int64_t *covered_times(tt_arena *arena, tt_named_rows rows)
{
    int64_t *times = TT_NEW(arena, int64_t, rows.count);
    int64_t slowest = 0;
    for (int64_t i = 0; i < rows.count; i++) {
        const tt_named_row *named = &rows.items[i];
        if (i > 0 && strcmp(named->name, named[-1].name) != 0) {
            slowest = 0;
        }
        times[i] = named->thread == TT_NONE ? slowest : named->row.wall - named->row.unstopped;
        slowest = tt_max(slowest, times[i]);
    }
    return times;
}

typedef struct {
    const char *const *headings;
    const char *const *readings;
    tt_figure (*text)(int64_t);
    const int64_t *times; /* if not null, a rate follows each reading */
    bool omits_sums;
} table_plan;

static void write_readings(tt_out *out, tt_named_rows rows, table_plan plan)
{
    tt_table table = tt_table_new(out->arena, plan.headings);
    for (int64_t i = 0; i < rows.count; i++) {
        const tt_named_row *named = &rows.items[i];
        if (!has_any(&named->row, plan.readings) || (plan.omits_sums && named->thread == TT_NONE)) {
            continue;
        }
        tt_table_row(&table, 0, named->name, named->suffix);
        for (const char *const *name = plan.readings; *name; name++) {
            const tt_reading *reading = tt_row_reading(&named->row, *name);
            tt_table_cell(&table, reading ? plan.text(reading->total).text : "");
            if (plan.times) {
                tt_table_cell(&table, reading ? tt_rate_figure(reading->total, plan.times[i]).text : "");
            }
        }
    }
    tt_write_probe_table(out, &table);
}

/* Writes a table of as many events from `first` on as fit the page, and returns their number. */
static int64_t write_events(tt_out *out, tt_named_rows rows, const int64_t *times, const tt_paths *events,
                            int64_t first, const char *title)
{
    const char *headings[2 * EVENTS_IN_TABLE + 2] = {title};
    const char *readings[EVENTS_IN_TABLE + 1] = {0};
    int64_t count = 0;
    for (int64_t width = 0; count < EVENTS_IN_TABLE && first + count < events->list.count; count++) {
        const char *event = events->list.items[first + count].name;
        const char *heading = tt_printable(out->arena, event);
        width += tt_max(tt_text_width(heading), COUNT_WIDTH) + RATE_WIDTH;
        if (count > 0 && width > ROOM_FOR_EVENTS) {
            break;
        }
        readings[count] = event;
        headings[2 * count + 1] = heading;
        headings[2 * count + 2] = "per second";
    }
    write_readings(out, rows, (table_plan){headings, readings, tt_exact, times, false});
    return count;
}

static void write_group(tt_out *out, tt_named_rows rows, tt_metric_group group)
{
    const char *headings[TT_METRIC_COUNT + 2] = {tt_group_titles[group]};
    const char *readings[TT_METRIC_COUNT + 1] = {0};
    table_plan plan = {headings, readings, tt_duration, NULL, false};
    int count = 0;
    for (tt_metric metric = 0; metric < TT_METRIC_COUNT; metric++) {
        const tt_metric_info *info = &tt_metrics[metric];
        if (info->group == group && tt_is_read_by_probe(metric)) {
            readings[count++] = info->key;
            headings[count] = info->heading;
            plan.text = tt_formatter_of(metric);
            plan.omits_sums = info->source == TT_SOURCE_PROCESS; /* all threads see the same process */
        }
    }
    if (count > 0) {
        write_readings(out, rows, plan);
    }
}

static double row_count(const void *row, const char *event)
{
    const tt_reading *reading = tt_row_reading(row, event);
    return reading ? (double)reading->total : -1;
}

void tt_write_rank_probe_tables(tt_out *out, const tt_profile *profile)
{
    tt_paths events = {0};
    if (!list_events(out->arena, profile, &events)) {
        return;
    }
    tt_named_rows rows = tt_list_by_name(out->arena, profile);
    const int64_t *times = covered_times(out->arena, rows);
    const char *title = profile->counters_estimated ? "Counters (estimates)" : "Counters";
    for (tt_metric_group group = 0; group < TT_GROUP_COUNT; group++) {
        write_group(out, rows, group);
    }
    for (int64_t first = 0; first < events.list.count;) {
        first += write_events(out, rows, times, &events, first, title);
    }
    tt_table derived = tt_derived_table(out->arena, profile->counters_estimated);
    for (int64_t i = 0; i < rows.count; i++) {
        const tt_named_row *named = &rows.items[i];
        tt_derived_row(&derived, 0, named->name, named->suffix, times[i], row_count, &named->row);
    }
    tt_write_probe_table(out, &derived);
}
