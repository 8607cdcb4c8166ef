#include "base/kept_file.h"

#include "base/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The program may have given the number to a file of its own. */
static bool is_still_open(const tt_kept_file *file)
{
    struct stat status;
    return file->descriptor > 0 && fstat(file->descriptor, &status) == 0 && status.st_dev == file->device &&
           status.st_ino == file->inode;
}

/* Without the flag, NFS would answer this and the next read from a cache that may be a minute old. */
static bool has_a_name(int descriptor)
{
    struct statx status;
    int flags = AT_EMPTY_PATH | AT_STATX_FORCE_SYNC;
    return statx(descriptor, "", flags, STATX_BASIC_STATS, &status) == 0 && status.stx_nlink > 0;
}

void tt_close_kept(tt_kept_file *file)
{
    if (is_still_open(file)) {
        close(file->descriptor);
    }
    file->descriptor = 0;
}

int tt_kept_descriptor(tt_kept_file *file)
{
    if (is_still_open(file) && has_a_name(file->descriptor)) {
        return file->descriptor;
    }
    tt_close_kept(file);
    int descriptor = tt_open(file->path, file->flags | O_NONBLOCK);
    struct stat status;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0) {
        file->device = status.st_dev;
        file->inode = status.st_ino;
        file->descriptor = descriptor;
    }
    return descriptor;
}

size_t tt_read_kept_head(tt_kept_file *file, char *head, size_t size)
{
    int descriptor = tt_kept_descriptor(file);
    size_t length = descriptor < 0 ? 0 : (size_t)tt_max(pread(descriptor, head, size - 1, 0), 0);
    head[length] = '\0';
    return length;
}
