/* Files that are either whole or as they were. Async-signal-safe. */
#ifndef TT_BASE_FILE_H
#define TT_BASE_FILE_H

#include "base/out.h"

/* Calls write(out, context) on a file of another name, then renames that to `path`. Anything but a plain
 * file, such as /dev/stdout or a link, is written in place. Returns 0 or an errno value. `out->arena` is
 * scratch memory for the writer. Needs no tt_arena_run round it. */
TT_SHARED int tt_replace_file(const char *path, void (*write)(tt_out *, const void *), const void *context);

/* The same for an open descriptor, such as standard error. */
TT_SHARED int tt_write_to(int descriptor, void (*write)(tt_out *, const void *), const void *context);

/* Reads the start of a file with one read, as those in /proc need, and terminates it within `size` bytes.
 * Returns its length: 0 if the file cannot be read. */
size_t tt_read_file_head(const char *path, char *head, size_t size);

/* Whether the first kilobyte of a file holds `text`: a look at a header without parsing the rest. */
bool tt_file_head_has(const char *path, const char *text);

/* As mkdir -p. Returns 0 or an errno value. */
int tt_make_folders(const char *path);

#endif
