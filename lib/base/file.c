#include "base/file.h"

#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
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

static struct stat first_stderr;
static bool had_stderr = true;
static _Atomic int spare_stderr = -1;

__attribute__((constructor(101))) static void note_stderr(void)
{
    int saved_errno = errno;
    had_stderr = fstat(STDERR_FILENO, &first_stderr) == 0;
    errno = saved_errno;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* A program that sends it elsewhere looks the same as one that closed it and opened a file, unless that file
 * is open for appending, as logs are, or is standard output too. */
static bool is_still_stderr(int descriptor)
{
    struct stat now;
    struct stat output;
    if (!had_stderr || fstat(descriptor, &now) != 0) {
        return false;
    }
    return is_same_file(&now, &first_stderr) || (fcntl(descriptor, F_GETFL) & O_APPEND) ||
           (fstat(STDOUT_FILENO, &output) == 0 && is_same_file(&now, &output));
}

void tt_keep_spare_stderr(void)
{
    spare_stderr = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

int tt_write_to(int descriptor, void (*write)(tt_out *, const void *), const void *context)
{
    writing job = {descriptor, write, context, 0};
    if (descriptor != STDERR_FILENO) {
        return run_writing(job);
    }
    job.descriptor = is_still_stderr(STDERR_FILENO) ? STDERR_FILENO : spare_stderr;
    return is_still_stderr(job.descriptor) ? run_writing_without_sigpipe(job) : EBADF;
}

int tt_open(const char *path, int flags)
{
    bool was_own_work = tt_set_own_work(true);
    int descriptor = open(path, flags | O_CLOEXEC, 0666);
    tt_set_own_work(was_own_work);
    if (descriptor < 0 || descriptor > STDERR_FILENO) {
        return descriptor;
    }
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

static int write_path(const char *path, int flags, void (*write)(tt_out *, const void *), const void *context)
{
    int descriptor = tt_open(path, O_WRONLY | O_CREAT | flags);
    if (descriptor < 0) {
        return errno;
    }
    int error = tt_write_to(descriptor, write, context);
    if (close(descriptor) != 0 && !error) {
        error = errno;
    }
    return error;
}

int64_t tt_unique_number(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)(tt_hash_pair((uint64_t)now.tv_nsec, (uint64_t)getpid()) >> 24);
}

int tt_name_partial(char partial[TT_PARTIAL_PATH_SIZE], const char *path, int64_t number)
{
    if (strlen(path) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    *tt_put_integer(stpcpy(stpcpy(partial, path), TT_PARTIAL), number) = '\0';
    return 0;
}

int tt_replace_unseen(const char *path, void (*write)(tt_out *, const void *), const void *context)
{
    char partial[TT_PARTIAL_PATH_SIZE];
    int error = tt_name_partial(partial, path, tt_unique_number());
    if (error) {
        return error;
    }
    error = write_path(partial, O_EXCL, write, context);
    if (!error && rename(partial, path) != 0) {
        error = errno;
    }
    if (error) {
        unlink(partial);
    }
    return error;
}

int tt_replace_file(const char *path, void (*write)(tt_out *, const void *), const void *context)
{
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_path(path, O_TRUNC, write, context);
    }
    return tt_replace_unseen(path, write, context);
}

size_t tt_read_file_head(const char *path, char *head, size_t size)
{
    size_t length = 0;
    int descriptor = tt_open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor >= 0) {
        length = (size_t)tt_max(read(descriptor, head, size - 1), 0);
        close(descriptor);
    }
    head[length] = '\0';
    return length;
}

int64_t tt_read_at(int descriptor, char *bytes, int64_t size, int64_t offset)
{
    int64_t done = 0;
    while (done < size) {
        ssize_t more = pread(descriptor, bytes + done, (size_t)(size - done), offset + done);
        if (more == 0) {
            break;
        }
        if (more < 0 && errno != EINTR) {
            return -1;
        }
        done += tt_max(more, 0);
    }
    return done;
}

int tt_write_at(int descriptor, const char *bytes, int64_t size, int64_t offset)
{
    for (int64_t done = 0; done < size;) {
        ssize_t more = pwrite(descriptor, bytes + done, (size_t)(size - done), offset + done);
        if (more < 0 && errno != EINTR) {
            return errno;
        }
        done += tt_max(more, 0);
    }
    return 0;
}

bool tt_file_head_has(const char *path, const char *text)
{
    char head[TT_HEAD_SIZE];
    return tt_read_file_head(path, head, sizeof head) > 0 && strstr(head, text);
}

const char *tt_error_text(int error)
{
    static const char *const texts[] = {
        [EPERM] = "Operation not permitted",
        [ENOENT] = "No such file or directory",
        [EIO] = "Input/output error",
        [ENOMEM] = "Cannot allocate memory",
        [EACCES] = "Permission denied",
        [ENOTDIR] = "Not a directory",
        [EISDIR] = "Is a directory",
        [ENFILE] = "Too many open files in system",
        [EMFILE] = "Too many open files",
        [EFBIG] = "File too large",
        [ENOSPC] = "No space left on device",
        [EROFS] = "Read-only file system",
        [ENAMETOOLONG] = "File name too long",
        [ELOOP] = "Too many levels of symbolic links",
        [ETIMEDOUT] = "The file system does not answer",
        [ESTALE] = "Stale file handle",
        [EDQUOT] = "Disk quota exceeded",
    };
    return error > 0 && error < TT_COUNT_OF(texts) && texts[error] ? texts[error] : "The file system refused";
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
