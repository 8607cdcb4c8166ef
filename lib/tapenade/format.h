/* Tapenade's event log: a count of names, each name as (id, length, bytes), and then events to the end of
 * the file. The count, ids and lengths have 32 bits. All is in the host's byte order. */
#ifndef TT_TAPENADE_FORMAT_H
#define TT_TAPENADE_FORMAT_H

#include <stdint.h>

typedef enum tt_tapenade_kind {
    TT_TAPENADE_BEGIN = 1,
    TT_TAPENADE_END,
    TT_TAPENADE_END_FORWARD,
    TT_TAPENADE_BEGIN_SNAPSHOT,
    TT_TAPENADE_END_SNAPSHOT,
    TT_TAPENADE_END_ORIGINAL
} tt_tapenade_kind;

typedef struct __attribute__((packed)) tt_tapenade_event {
    uint32_t id;
    uint32_t kind;
    int64_t time;  /* ticks since the first event */
    uint32_t size; /* bytes on the tape, modulo 2^32 */
} tt_tapenade_event;

_Static_assert(sizeof(tt_tapenade_event) == 20, "an event has no padding");

#endif
