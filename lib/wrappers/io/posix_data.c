/* The calls that read, write and sync through a descriptor. */
#include "wrappers/io/descriptors.h"
#include "wrappers/io/next.h"

#include <aio.h>
#include <sys/uio.h>

/* `parameters` name the descriptor `fd`. `bytes` may use `result`. */
#define ON_DESCRIPTOR(type, symbol, action, bytes, parameters, ...)                                          \
    TT_WRAPPER(type, symbol, parameters)                                                                     \
    {                                                                                                        \
        tt_file *file = tt_file_of(fd);                                                                      \
        if (!file) {                                                                                         \
            return TT_NEXT(symbol)(__VA_ARGS__);                                                             \
        }                                                                                                    \
        tt_file_call call = tt_file_call_begin();                                                            \
        type result = TT_NEXT(symbol)(__VA_ARGS__);                                                          \
        tt_file_call_end(call, file, TT_FILE_##action, result < 0 ? 0 : (int64_t)(bytes));                   \
        return result;                                                                                       \
    }

#define MOVES(symbol, action, parameters, ...)                                                               \
    ON_DESCRIPTOR(ssize_t, symbol, action, result, parameters, __VA_ARGS__)
#define MOVES_NOTHING(symbol, action, parameters, ...)                                                       \
    ON_DESCRIPTOR(int, symbol, action, 0, parameters, __VA_ARGS__)

/* The time goes to the file that is written, if that is one. */
#define COPIES(symbol, parameters, ...)                                                                      \
    TT_WRAPPER(ssize_t, symbol, parameters)                                                                  \
    {                                                                                                        \
        tt_file_call call = tt_file_call_begin();                                                            \
        ssize_t result = TT_NEXT(symbol)(__VA_ARGS__);                                                       \
        tt_file_call_end(call, tt_file_of(fd), TT_FILE_WRITE, tt_max(result, 0));                            \
        tt_file_call_end(call, tt_file_of(from), TT_FILE_READ, tt_max(result, 0));                           \
        return result;                                                                                       \
    }

/* The C library's threads do the work out of sight, so these have the bytes asked for, and next to no time.
 */
#define QUEUES(symbol, action, block)                                                                        \
    TT_WRAPPER(int, symbol, (struct block * request))                                                        \
    {                                                                                                        \
        tt_file *file = tt_file_of(request->aio_fildes);                                                     \
        int64_t bytes = (int64_t)request->aio_nbytes; /* the request may be gone by the end */               \
        tt_file_call call = tt_file_call_begin();                                                            \
        int result = TT_NEXT(symbol)(request);                                                               \
        tt_file_call_end(call, result == 0 ? file : NULL, TT_FILE_##action, bytes);                          \
        return result;                                                                                       \
    }

/* All that take an offset, which has 64 bits in every build. */
#define WITH_OFFSETS(bits)                                                                                   \
    MOVES(pread##bits, READ, (int fd, void *to, size_t size, off64_t at), fd, to, size, at)                  \
    MOVES(__pread##bits##_chk, READ, (int fd, void *to, size_t size, off64_t at, size_t room), fd, to, size, \
          at, room)                                                                                          \
    MOVES(pwrite##bits, WRITE, (int fd, const void *from, size_t size, off64_t at), fd, from, size, at)      \
    MOVES(preadv##bits, READ, (int fd, const struct iovec *parts, int n, off64_t at), fd, parts, n, at)      \
    MOVES(pwritev##bits, WRITE, (int fd, const struct iovec *parts, int n, off64_t at), fd, parts, n, at)    \
    COPIES(sendfile##bits, (int fd, int from, off64_t *at, size_t size), fd, from, at, size)                 \
    MOVES_NOTHING(ftruncate##bits, WRITE, (int fd, off64_t size), fd, size)                                  \
    MOVES_NOTHING(posix_fallocate##bits, WRITE, (int fd, off64_t at, off64_t size), fd, at, size)            \
    QUEUES(aio_read##bits, READ, aiocb##bits)                                                                \
    QUEUES(aio_write##bits, WRITE, aiocb##bits)

#define WITH_FLAGS(symbol, action)                                                                           \
    MOVES(symbol, action, (int fd, const struct iovec *parts, int n, off64_t at, int flags), fd, parts, n,   \
          at, flags)

#define PRINTS(symbol, parameters, ...) ON_DESCRIPTOR(int, symbol, WRITE, result, parameters, __VA_ARGS__)

_Static_assert(sizeof(off_t) == sizeof(off64_t), "the two forms of a call take the same arguments");

// clang-format off
WITH_OFFSETS()
WITH_OFFSETS(64)
WITH_FLAGS(preadv2, READ)
WITH_FLAGS(preadv64v2, READ)
WITH_FLAGS(pwritev2, WRITE)
WITH_FLAGS(pwritev64v2, WRITE)
MOVES(read, READ, (int fd, void *to, size_t size), fd, to, size)
MOVES(__read_chk, READ, (int fd, void *to, size_t size, size_t room), fd, to, size, room)
MOVES(readv, READ, (int fd, const struct iovec *parts, int n), fd, parts, n)
MOVES(write, WRITE, (int fd, const void *from, size_t size), fd, from, size)
MOVES(writev, WRITE, (int fd, const struct iovec *parts, int n), fd, parts, n)
COPIES(copy_file_range, (int from, off64_t *from_at, int fd, off64_t *at, size_t size, unsigned flags),
       from, from_at, fd, at, size, flags)
MOVES_NOTHING(fsync, SYNC, (int fd), fd)
MOVES_NOTHING(fdatasync, SYNC, (int fd), fd)
MOVES_NOTHING(sync_file_range, SYNC, (int fd, off64_t at, off64_t size, unsigned flags), fd, at, size, flags)
PRINTS(vdprintf, (int fd, const char *format, va_list values), fd, format, values)
PRINTS(__vdprintf_chk, (int fd, int level, const char *format, va_list values), fd, level, format, values)

TT_VARIADIC(dprintf, (int fd, const char *format, ...), vdprintf, fd, format)
TT_VARIADIC(__dprintf_chk, (int fd, int level, const char *format, ...), __vdprintf_chk, fd, level, format)
// clang-format on
