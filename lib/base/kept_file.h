/* A file that stays open, which spares a shared file system the look-ups of its name. If the program closes
 * the descriptor, or the file is removed, the name is opened anew. Async-signal-safe. */
#ifndef TT_BASE_KEPT_FILE_H
#define TT_BASE_KEPT_FILE_H

#include "base/compiler.h"

typedef struct tt_kept_file {
    const char *path;
    int flags;      /* as open takes them */
    int descriptor; /* 0 while closed, which tt_open never returns */
    uint64_t device;
    uint64_t inode;
} tt_kept_file;

/* Reads see what other hosts wrote before this call. Returns -1 if the file cannot be opened. */
int tt_kept_descriptor(tt_kept_file *file);

/* As tt_read_file_head. */
size_t tt_read_kept_head(tt_kept_file *file, char *head, size_t size);

/* Whether `descriptor` is still this file's. */
bool tt_is_kept_open(const tt_kept_file *file);

/* A later use opens it again. */
void tt_close_kept(tt_kept_file *file);

#endif
