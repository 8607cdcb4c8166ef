#include "base/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    BATCH_ENTRIES = 128
};

typedef struct {
    int descriptor;
    tt_entries names;
    tt_entries *links;
} listing;

static void read_entries(tt_arena *arena, void *context)
{
    listing *folder = context;
    char *batch = (char *)TT_NEW(arena, struct dirent64, BATCH_ENTRIES);
    long size = 0;
    while ((size = syscall(SYS_getdents64, folder->descriptor, batch,
                           BATCH_ENTRIES * sizeof(struct dirent64))) > 0) {
        for (long at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(batch + at);
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
                *TT_PUSH(arena, &folder->names) = tt_copy_text(arena, entry->d_name);
            }
            if (entry->d_type == DT_LNK || entry->d_type == DT_FIFO) {
                *TT_PUSH(arena, folder->links) = tt_copy_text(arena, entry->d_name);
            }
            at += entry->d_reclen;
        }
    }
}

tt_entries tt_list_folder_and_links(tt_arena *arena, const char *path, tt_entries *links)
{
    listing folder = {.descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), .links = links};
    if (folder.descriptor >= 0) {
        bool is_whole = tt_arena_run(arena, read_entries, &folder);
        close(folder.descriptor);
        if (!is_whole) {
            tt_arena_give_up(arena);
        }
    }
    return folder.names;
}

tt_entries tt_list_folder(tt_arena *arena, const char *path)
{
    return tt_list_folder_and_links(arena, path, &(tt_entries){0});
}
