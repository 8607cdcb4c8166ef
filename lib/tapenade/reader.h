/* Reads Tapenade's event log as a stream, in memory that does not grow with the number of events. */
#ifndef TT_TAPENADE_READER_H
#define TT_TAPENADE_READER_H

#include "profile/paths.h"
#include "tapenade/format.h"

#include <stdio.h>

typedef struct tt_tapenade_id {
    uint32_t id;
    uint32_t entry; /* its place in the file's table */
    int64_t name;
} tt_tapenade_id;

typedef struct tt_tapenade_reader {
    tt_arena *arena;
    FILE *file;
    int64_t offset;              /* of what was read last */
    int64_t next_offset;         /* of what is read next */
    tt_paths names;              /* each once; a zero byte is spelled \x00 */
    TT_LIST(tt_tapenade_id) ids; /* rising, each once */
    const char *error;           /* "offset N: what is wrong"; or null */
} tt_tapenade_reader;

/* Reads the table of names. */
tt_tapenade_reader tt_tapenade_open(tt_arena *arena, FILE *file);

/* Reads an event, whose `id` becomes an index of `names`. Returns false at the end, and after an error. */
bool tt_tapenade_next(tt_tapenade_reader *reader, tt_tapenade_event *event);

/* Sets `error`, for what was read last. Returns false. */
bool tt_tapenade_reject(tt_tapenade_reader *reader, const char *reason);

#endif
