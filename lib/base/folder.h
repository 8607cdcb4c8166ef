/* The entries of a folder, without opendir's heap memory. Async-signal-safe. */
#ifndef TT_BASE_FOLDER_H
#define TT_BASE_FOLDER_H

#include "base/arena.h"

typedef TT_LIST(const char *) tt_entries;

/* Their names, in no order; none if the folder cannot be read. */
tt_entries tt_list_folder(tt_arena *arena, const char *path);

/* The same, and in *links those of them that the file system lists as a link or a pipe. */
tt_entries tt_list_folder_and_links(tt_arena *arena, const char *path, tt_entries *links);

#endif
