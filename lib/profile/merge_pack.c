/* A merge as one message. One walk over it serves to size, to pack and to unpack. */
#include "profile/merge.h"

#include <ticktree/ticktree.h>

typedef enum {
    SIZING,
    PACKING,
    UNPACKING
} direction;

typedef struct {
    direction way;
    char *bytes;
    size_t at;
} cursor;

typedef struct {
    uint64_t signature;
    tt_merge merge;
} head;

/* Ranks of different releases must not read each other's structs. */
static const uint64_t signature = (uint64_t)sizeof(tt_merge) << 32 | TICKTREE_VERSION_MAJOR << 20 |
                                  TICKTREE_VERSION_MINOR << 10 | TICKTREE_VERSION_PATCH;

/* The list's header has travelled inside its owner; this adds the items. */
static void walk_list(cursor *message, void *list, size_t item_size)
{
    tt_list view;
    memcpy(&view, list, sizeof view);
    size_t size = (size_t)view.count * item_size;
    message->at += -message->at % _Alignof(tt_int128);
    if (message->way == PACKING && size > 0) {
        memcpy(message->bytes + message->at, view.items, size);
    }
    if (message->way != SIZING) {
        view.items = message->bytes + message->at;
        memcpy(list, &view, sizeof view);
    }
    message->at += size;
}
#define WALK_LIST(message, list) walk_list(message, list, sizeof *(list)->items)

static void walk_text(cursor *message, const char **text)
{
    if (message->way == UNPACKING) {
        *text = message->bytes + message->at;
    }
    size_t size = strlen(*text) + 1;
    if (message->way == PACKING) {
        memcpy(message->bytes + message->at, *text, size);
    }
    message->at += size;
}

static void walk_paths(cursor *message, tt_paths *paths)
{
    WALK_LIST(message, &paths->list);
    TT_EACH (tt_path, path, paths->list) {
        walk_text(message, &path->name);
    }
}

static void walk_ranking(cursor *message, tt_ranking *ranking)
{
    WALK_LIST(message, ranking);
    TT_EACH (tt_ranked, entry, *ranking) {
        for (int i = 0; i < TT_RANKED_TEXTS; i++) {
            walk_text(message, &entry->texts[i]);
        }
    }
}

/* Leaves the lists of `merge` pointing into the message, unless only sizing. */
static void walk(cursor *message, tt_merge *merge)
{
    WALK_LIST(message, &merge->description);
    TT_EACH (tt_fact, fact, merge->description) {
        walk_text(message, &fact->key);
        walk_text(message, &fact->value);
    }
    walk_text(message, &merge->component_regions);
    walk_paths(message, &merge->paths);
    WALK_LIST(message, &merge->regions);
    for (int metric = 0; metric < TT_METRIC_COUNT; metric++) {
        WALK_LIST(message, &merge->columns[metric]);
        WALK_LIST(message, &merge->narrow[metric]);
        WALK_LIST(message, &merge->whole_calls[metric]);
    }
    for (int bin = 0; bin < TT_MAX_BINS; bin++) {
        WALK_LIST(message, &merge->bin_walls[bin]);
        WALK_LIST(message, &merge->bin_apart[bin]);
    }
    WALK_LIST(message, &merge->counters);
    TT_EACH (tt_merged_counter, counter, merge->counters) {
        walk_text(message, &counter->name);
        WALK_LIST(message, &counter->column);
    }
    walk_paths(message, &merge->note_subjects);
    WALK_LIST(message, &merge->notes);
    TT_EACH (tt_merged_note, note, merge->notes) {
        walk_text(message, &note->detail);
    }
    WALK_LIST(message, &merge->hosts);
    WALK_LIST(message, &merge->collectives);
    WALK_LIST(message, &merge->exchanges);
    WALK_LIST(message, &merge->step_work);
    WALK_LIST(message, &merge->step_self);
    WALK_LIST(message, &merge->slow_entries);
    WALK_LIST(message, &merge->traffic.sizes);
    WALK_LIST(message, &merge->traffic.links);
    for (int kind = 0; kind < TT_RANKING_COUNT; kind++) {
        walk_ranking(message, &merge->rankings[kind]);
    }
}

size_t tt_merge_packed_size(const tt_merge *merge)
{
    cursor message = {SIZING, NULL, sizeof(head)};
    tt_merge view = *merge;
    walk(&message, &view);
    return message.at;
}

void tt_merge_pack(const tt_merge *merge, char *bytes)
{
    head *first = (void *)bytes;
    first->signature = signature;
    first->merge = *merge;
    walk(&(cursor){PACKING, bytes, sizeof(head)}, &first->merge);
}

const tt_merge *tt_merge_unpack(char *bytes, size_t size)
{
    head *first = (void *)bytes;
    if (size < sizeof(head) || first->signature != signature) {
        return NULL;
    }
    walk(&(cursor){UNPACKING, bytes, sizeof(head)}, &first->merge);
    return &first->merge;
}
