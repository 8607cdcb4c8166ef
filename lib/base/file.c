#include "base/file.h"

#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    int descriptor;
    void (*write)(tt_out *, const void *);
    const void *context;
    int error;
} writing;

static void write_and_flush(tt_arena *arena, void *context)
{
    writing *job = context;
    tt_out out = tt_out_to_descriptor(arena, job->descriptor);
    job->write(&out, job->context);
    job->error = tt_out_flush(&out);
}

static int run_writing(writing job)
{
    return tt_run_in_scratch(write_and_flush, &job) ? job.error : ENOMEM;
}

/* A message that has lost its reader must not end the program. */
static int run_writing_without_sigpipe(writing job)
{
    sigset_t broken_pipe;
    sigset_t programs;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &programs);
    int error = run_writing(job);
    if (error == EPIPE) {
        sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
    }
    pthread_sigmask(SIG_SETMASK, &programs, NULL);
    return error;
}

int tt_write_to(int descriptor, void (*write)(tt_out *, const void *), const void *context)
{
    writing job = {descriptor, write, context, 0};
    return descriptor == STDERR_FILENO ? run_writing_without_sigpipe(job) : run_writing(job);
}

static int write_path(const char *path, int flags, void (*write)(tt_out *, const void *), const void *context)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
    if (descriptor < 0) {
        return errno;
    }
    int error = tt_write_to(descriptor, write, context);
    if (close(descriptor) != 0 && !error) {
        error = errno;
    }
    return error;
}

/* Differs between hosts that share a folder, and between a handler and the write that it interrupted. */
static int64_t unique_number(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)(tt_hash_pair((uint64_t)now.tv_nsec, (uint64_t)getpid()) >> 24);
}

int tt_replace_file(const char *path, void (*write)(tt_out *, const void *), const void *context)
{
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_path(path, O_TRUNC, write, context);
    }
    if (strlen(path) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    char partial[PATH_MAX + sizeof ".part" + TT_INTEGER_SIZE];
    *tt_put_integer(stpcpy(stpcpy(partial, path), ".part"), unique_number()) = '\0';

    int error = write_path(partial, O_EXCL, write, context);
    if (!error && rename(partial, path) != 0) {
        error = errno;
    }
    if (error) {
        unlink(partial);
    }
    return error;
}

size_t tt_read_file_head(const char *path, char *head, size_t size)
{
    size_t length = 0;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor >= 0) {
        length = (size_t)tt_max(read(descriptor, head, size - 1), 0);
        close(descriptor);
    }
    head[length] = '\0';
    return length;
}

bool tt_file_head_has(const char *path, const char *text)
{
    char head[1024];
    return tt_read_file_head(path, head, sizeof head) > 0 && strstr(head, text);
}

int tt_make_folders(const char *path)
{
    if (mkdir(path, 0777) == 0 || errno == EEXIST) {
        return 0;
    }
    char prefix[PATH_MAX];
    size_t length = strlen(path);
    if (errno != ENOENT || length >= sizeof prefix) {
        return errno;
    }
    for (size_t end = 1; end <= length; end++) {
        if (path[end] == '/' || end == length) {
            memcpy(prefix, path, end);
            prefix[end] = '\0';
            if (mkdir(prefix, 0777) != 0 && errno != EEXIST) {
                return errno;
            }
        }
    }
    return 0;
}
