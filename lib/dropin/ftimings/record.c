#include "record.h"

enum {
    RETIRED_RECORDS = 16
};

tt_lock ft_lock;
TT_THREAD_LOCAL char ft_this_thread;

static tt_arena records;
static ft_record *unused_records;
static int64_t last_serial;

void ft_lane_begin(ft_lane *lane, tt_node *node, unsigned probes)
{
    if (probes & ~lane->root_probes) {
        lane->root_slots |= tt_probes_read(probes & ~lane->root_probes, lane->root_readings);
        lane->root_probes |= probes;
    }
    tt_instance_begin(lane->tree, node, probes);
}

static ft_record *open_record(ft_timer *timer)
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
    TT_SET(record->owner, timer);
    record->began = tt_clock_read();
    record->inherited_by_root = (ft_amounts){0};
    TT_SET(record->serial, ++last_serial);
    TT_SET(timer->serial, last_serial);
    TT_SET(timer->record, record);
    return record;
}

ft_lane *ft_lane_open(ft_timer *timer)
{
    ft_lane *lane = ft_lane_of(timer);
    if (lane) {
        return lane;
    }
    tt_tree *tree = tt_instance_create();
    if (!tree) {
        return NULL;
    }
    ft_record *record = ft_record_of(timer);
    if (!record || TT_GET(record->owner) != timer) {
        record = open_record(timer);
    }
    lane = record ? tt_try_alloc(&tree->arena, sizeof *lane, _Alignof(ft_lane)) : NULL;
    if (!lane) {
        tt_instance_destroy(tree);
        return NULL;
    }
    lane->thread = &ft_this_thread;
    lane->tree = tree;
    _Atomic(ft_lane *) *end = &record->lanes;
    while (TT_PEEK(*end)) {
        end = &TT_PEEK(*end)->next;
    }
    TT_SET(*end, lane);
    return lane;
}

ft_mark *ft_mark_of(const ft_lane *lane, const tt_node *node)
{
    ft_mark *mark = node->index < lane->marks.count ? &lane->marks.items[node->index] : NULL;
    return mark && mark->place > 0 ? mark : NULL;
}

static void cover_all_nodes(tt_arena *arena, void *context)
{
    ft_lane *lane = context;
    while (lane->marks.count < TT_PEEK(lane->tree->node_count)) {
        TT_PUSH(arena, &lane->marks)->place = 0;
    }
}

ft_mark *ft_mark_add(ft_record *record, ft_lane *lane, const tt_node *node)
{
    if (node->index >= lane->marks.count && !tt_arena_run(&lane->tree->arena, cover_all_nodes, lane)) {
        return NULL;
    }
    ft_mark *mark = &lane->marks.items[node->index];
    if (mark->place == 0) {
        mark->place = ++record->last_place;
    }
    return mark;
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
        tt_tree *tree = lane->tree;
        lane = TT_PEEK(lane->next);
        tt_instance_destroy(tree);
    }
    TT_SET(record->lanes, NULL);
    if (retired[oldest]) {
        recycle(retired[oldest]);
    }
    retired[oldest] = record;
    oldest = (oldest + 1) % RETIRED_RECORDS;
}
