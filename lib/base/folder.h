/* The entries of a folder, without opendir's heap memory. Async-signal-safe. */
#ifndef TT_BASE_FOLDER_H
#define TT_BASE_FOLDER_H

#include "base/arena.h"

typedef TT_LIST(const char *) tt_entries;

/* Their names, in no order; none if the folder cannot be read. */
tt_entries tt_list_folder(tt_arena *arena, const char *path);

#endif
