/* Files that are either whole or as they were. Async-signal-safe. */
#ifndef TT_BASE_FILE_H
#define TT_BASE_FILE_H

#include "base/out.h"

#include <limits.h>

/* Follows a file's name, before a number, while it is being written. */
#define TT_PARTIAL ".part"

enum {
    TT_HEAD_SIZE = 1024,
    TT_PARTIAL_PATH_SIZE = PATH_MAX + sizeof TT_PARTIAL + TT_INTEGER_SIZE
};

/* Differs between hosts that share a folder, and between a handler and the write that it interrupted. */
int64_t tt_unique_number(void);

/* The name under which `path` is written, by such a number. Returns 0 or an errno value. */
int tt_name_partial(char partial[TT_PARTIAL_PATH_SIZE], const char *path, int64_t number);

/* Calls write(out, context) on a file of another name, then renames that to `path`. Anything but a plain
 * file, such as /dev/stdout or a link, is written in place. Returns 0 or an errno value. `out->arena` is
 * scratch memory for the writer. Needs no tt_arena_run round it. */
TT_SHARED int tt_replace_file(const char *path, void (*write)(tt_out *, const void *), const void *context);

/* The same in one operation less: whatever has that name is replaced. */
int tt_replace_unseen(const char *path, void (*write)(tt_out *, const void *), const void *context);

/* The same for an open descriptor, such as standard error. That one is passed over, with EBADF, if the
 * program has closed it: the number may by now belong to a data file. */
TT_SHARED int tt_write_to(int descriptor, void (*write)(tt_out *, const void *), const void *context);

/* Makes a copy of standard error, which serves tt_write_to once the program has closed that. The copy cannot
 * go back on the old number, which another thread's open may hold for a moment. */
void tt_keep_spare_stderr(void);

/* As open, but never on the number of a standard stream that the program has closed and may still print to.
 * ticktree-io leaves the file out. */
TT_SHARED int tt_open(const char *path, int flags);

/* Reads the start of a file with one read, as those in /proc need, and terminates it within `size` bytes.
 * Returns its length: 0 if the file cannot be read. */
size_t tt_read_file_head(const char *path, char *head, size_t size);

/* As pread, but short only at the end of the file. Returns -1 after an error. */
int64_t tt_read_at(int descriptor, char *bytes, int64_t size, int64_t offset);

/* As pwrite, but never short. Returns 0 or an errno value. */
int tt_write_at(int descriptor, const char *bytes, int64_t size, int64_t offset);

/* Whether the first kilobyte of a file holds `text`: a look at a header without parsing the rest. */
bool tt_file_head_has(const char *path, const char *text);

/* As strerror, which takes locks and memory once the program has set a locale. */
const char *tt_error_text(int error);

/* As mkdir -p. Returns 0 or an errno value. */
int tt_make_folders(const char *path);

#endif
