/* What the process has read and written, by file. Async-signal-safe, and free of locks. */
#ifndef TT_RECORD_FILE_TABLE_H
#define TT_RECORD_FILE_TABLE_H

#include "profile/profile.h"

#include <stdatomic.h>

typedef struct tt_file {
    _Atomic(const char *) name; /* set last */
    _Atomic int64_t calls;
    _Atomic int64_t bytes_read;
    _Atomic int64_t bytes_written;
    _Atomic int64_t ticks;
    _Atomic int64_t early_ns; /* from before the library started, and chose its clock */
} tt_file;

/* Once the table is full, new names share one entry. An entry lasts as long as the process. */
TT_SHARED tt_file *tt_file_named(const char *name);

/* Whether ticktree-io sees the process's calls. */
void tt_file_calls_are_wrapped(void);
bool tt_file_calls_wrapped(void);

void tt_file_table_reset(void);
void tt_file_table_capture(tt_arena *arena, tt_profile *profile);

#endif
