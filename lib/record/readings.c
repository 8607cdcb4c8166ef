#include "record/readings.h"

tt_readings *tt_node_grow_readings(tt_arena *arena, tt_node *node, int capacity)
{
    tt_readings *old = tt_node_readings(node);
    tt_extra *extra = tt_node_extra(arena, node);
    size_t size = sizeof *old + (size_t)capacity * sizeof old->slots[0];
    tt_readings *readings = extra ? tt_try_alloc(arena, size, _Alignof(tt_readings)) : NULL;
    if (!readings) {
        return NULL;
    }
    readings->capacity = capacity;
    if (old) {
        TT_SET(readings->measured, TT_PEEK(old->measured));
        for (int slot = 0; slot < old->capacity; slot++) {
            TT_SET(readings->slots[slot].total, TT_PEEK(old->slots[slot].total));
        }
    }
    TT_SET(extra->readings, readings);
    return readings;
}
