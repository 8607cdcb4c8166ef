#include "record.h"

enum {
    RETIRED_RECORDS = 16
};

tt_lock ft_lock;
TT_THREAD_LOCAL char ft_this_thread;

static tt_arena records;
static ft_record *unused_records;
static int64_t last_serial;

unsigned ft_lane_probes(ft_lane *lane, const ft_timer *timer)
{
    unsigned probes = ft_probes_of(timer);
    if (probes & ~lane->root_probes) {
        lane->root_slots |= tt_probes_read(probes & ~lane->root_probes, lane->root_readings);
        lane->root_probes |= probes;
    }
    return probes;
}

static ft_record *open_record(ft_timer *timer, ft_lane *first)
{
    ft_record *record = unused_records;
    if (record) {
        unused_records = record->next_unused;
    } else {
        record = tt_try_alloc(&records, sizeof *record, _Alignof(ft_record));
    }
    if (!record) {
        return NULL;
    }
    TT_SET(record->lanes, first);
    TT_SET(record->owner, timer);
    record->began = tt_clock_read();
    record->inherited_by_root = (ft_amounts){0};
    TT_SET(record->serial, ++last_serial);
    TT_SET(timer->serial, last_serial);
    TT_SET(timer->record, record);
    return record;
}

static bool add_lane(ft_timer *timer, ft_lane *lane)
{
    ft_record *record = ft_record_of(timer);
    if (!record || TT_GET(record->owner) != timer) {
        return open_record(timer, lane) != NULL;
    }
    _Atomic(ft_lane *) *end = &record->lanes;
    while (TT_PEEK(*end)) {
        end = &TT_PEEK(*end)->next;
    }
    TT_SET(*end, lane);
    return true;
}

ft_lane *ft_lane_open(ft_timer *timer)
{
    ft_lane *lane = ft_lane_of(timer);
    if (lane) {
        return lane;
    }
    tt_instance *instance = tt_instance_create((tt_instance_owner){timer, ft_start_general, ft_stop_general});
    if (!instance) {
        return NULL;
    }
    lane = tt_try_alloc(tt_instance_arena(instance), sizeof *lane, _Alignof(ft_lane));
    if (lane) {
        lane->thread = &ft_this_thread;
        lane->instance = instance;
    }
    if (!lane || !add_lane(timer, lane)) {
        tt_instance_destroy(instance);
        return NULL;
    }
    return lane;
}

ft_mark *ft_mark_of(const ft_lane *lane, int64_t entry)
{
    ft_mark *mark = entry >= 0 && entry < lane->marks.count ? &lane->marks.items[entry] : NULL;
    return mark && mark->place > 0 ? mark : NULL;
}

static void add_empty_mark(tt_arena *arena, void *context)
{
    ft_lane *lane = context;
    TT_PUSH(arena, &lane->marks)->place = 0;
}

ft_mark *ft_mark_add(ft_record *record, ft_lane *lane, int64_t entry)
{
    while (entry >= lane->marks.count) {
        if (!tt_arena_run(tt_instance_arena(lane->instance), add_empty_mark, lane)) {
            return NULL;
        }
    }
    lane->marks.items[entry] = (ft_mark){.place = ++record->last_place};
    return &lane->marks.items[entry];
}

static void recycle(ft_record *record)
{
    TT_SET(record->serial, 0);
    tt_arena_free(&record->last_rows_arena);
    record->last_rows = NULL;
    record->next_unused = unused_records;
    unused_records = record;
}

void ft_record_retire(ft_record *record)
{
    static ft_record *retired[RETIRED_RECORDS];
    static int oldest;
    TT_SET(record->owner, NULL);
    for (ft_lane *lane = TT_PEEK(record->lanes); lane;) {
        tt_instance *instance = lane->instance;
        while (lane->thread == &ft_this_thread && tt_instance_stop_innermost(instance)) {
        }
        lane = TT_PEEK(lane->next);
        tt_instance_destroy(instance);
    }
    TT_SET(record->lanes, NULL);
    if (retired[oldest]) {
        recycle(retired[oldest]);
    }
    retired[oldest] = record;
    oldest = (oldest + 1) % RETIRED_RECORDS;
}
