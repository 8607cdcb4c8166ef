#include "base/kept_file.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The program may have given the number to a file of its own, which may even have a removed one's inode. */
bool tt_is_kept_open(const tt_kept_file *file)
{
    struct stat status;
    return file->descriptor > 0 && fstat(file->descriptor, &status) == 0 && status.st_dev == file->device &&
           status.st_ino == file->inode && (fcntl(file->descriptor, F_GETFL) & O_NONBLOCK);
}

static bool has_a_name(int descriptor)
{
    /* Without this, NFS would answer fstat and the next read from a cache that may be a minute old. */
    int refresh = AT_EMPTY_PATH | AT_STATX_FORCE_SYNC;
    if (statx(descriptor, "", refresh, STATX_BASIC_STATS, &(struct statx){0}) != 0 && errno == ESTALE) {
        return false;
    }
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_nlink > 0;
}

void tt_close_kept(tt_kept_file *file)
{
    if (tt_is_kept_open(file)) {
        close(file->descriptor);
    }
    file->descriptor = 0;
}

int tt_kept_descriptor(tt_kept_file *file)
{
    if (tt_is_kept_open(file) && has_a_name(file->descriptor)) {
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
