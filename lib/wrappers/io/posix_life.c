/* The calls that give out descriptors, and take them back. */
#include "wrappers/io/descriptors.h"
#include "wrappers/io/next.h"
#include "wrappers/io/streams.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>

#define OPENS(symbol, parameters, ...)                                                                       \
    TT_WRAPPER(int, symbol, parameters)                                                                      \
    {                                                                                                        \
        tt_file_call call = tt_file_call_begin();                                                            \
        return tt_end_opening(call, TT_NEXT(symbol)(__VA_ARGS__));                                           \
    }

#define OPENS_WITH_MODE(symbol, parameters, ...)                                                             \
    TT_WRAPPER(int, symbol, parameters)                                                                      \
    {                                                                                                        \
        va_list rest;                                                                                        \
        va_start(rest, flags);                                                                               \
        mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;      \
        va_end(rest);                                                                                        \
        tt_file_call call = tt_file_call_begin();                                                            \
        return tt_end_opening(call, TT_NEXT(symbol)(__VA_ARGS__, mode));                                     \
    }

#define EACH_OPEN(bits)                                                                                      \
    OPENS_WITH_MODE(open##bits, (const char *path, int flags, ...), path, flags)                             \
    OPENS_WITH_MODE(openat##bits, (int folder, const char *path, int flags, ...), folder, path, flags)       \
    OPENS(__open##bits##_2, (const char *path, int flags), path, flags)                                      \
    OPENS(__openat##bits##_2, (int folder, const char *path, int flags), folder, path, flags)                \
    OPENS(creat##bits, (const char *path, mode_t mode), path, mode)                                          \
    OPENS(mkstemp##bits, (char *pattern), pattern)                                                           \
    OPENS(mkostemp##bits, (char *pattern, int flags), pattern, flags)

#define GIVES_ONE(symbol, parameters, ...)                                                                   \
    TT_WRAPPER(int, symbol, parameters)                                                                      \
    {                                                                                                        \
        int descriptor = TT_NEXT(symbol)(__VA_ARGS__);                                                       \
        tt_forget(descriptor);                                                                               \
        return descriptor;                                                                                   \
    }

#define DUPLICATES(symbol, parameters, ...)                                                                  \
    TT_WRAPPER(int, symbol, parameters)                                                                      \
    {                                                                                                        \
        int copy = TT_NEXT(symbol)(__VA_ARGS__);                                                             \
        tt_note_duplicate(from, copy);                                                                       \
        return copy;                                                                                         \
    }

#define GIVES_TWO(symbol, parameters, ...)                                                                   \
    TT_WRAPPER(int, symbol, parameters)                                                                      \
    {                                                                                                        \
        int result = TT_NEXT(symbol)(__VA_ARGS__);                                                           \
        if (result == 0) {                                                                                   \
            tt_forget(ends[0]);                                                                              \
            tt_forget(ends[1]);                                                                              \
        }                                                                                                    \
        return result;                                                                                       \
    }

// clang-format off
EACH_OPEN()
EACH_OPEN(64)
DUPLICATES(dup, (int from), from)
DUPLICATES(dup2, (int from, int to), from, to)
DUPLICATES(dup3, (int from, int to, int flags), from, to, flags)
GIVES_ONE(socket, (int domain, int type, int protocol), domain, type, protocol)
GIVES_ONE(accept, (int listener, void *address, void *size), listener, address, size)
GIVES_ONE(accept4, (int listener, void *address, void *size, int flags), listener, address, size, flags)
GIVES_TWO(pipe, (int *ends), ends)
GIVES_TWO(pipe2, (int *ends, int flags), ends, flags)
GIVES_TWO(socketpair, (int domain, int type, int protocol, int *ends), domain, type, protocol, ends)
// clang-format on

static TT_THREAD_LOCAL bool was_reached;

TT_WRAPPER(int, close, (int descriptor))
{
    was_reached = true;
    tt_file *file = tt_forget(descriptor);
    if (!file) {
        return TT_NEXT(close)(descriptor);
    }
    tt_file_call call = tt_file_call_begin();
    int result = TT_NEXT(close)(descriptor);
    tt_file_call_end(call, file, TT_FILE_OPEN, 0);
    return result;
}

TT_WRAPPER(int, close_range, (unsigned first, unsigned last, int flags))
{
    tt_forget_range(first, last);
    return TT_NEXT(close_range)(first, last, flags);
}

TT_WRAPPER(void, closefrom, (int first))
{
    tt_forget_range((unsigned)tt_max(first, 0), UINT_MAX);
    TT_NEXT(closefrom)(first);
}

/* Behind the C library, or opened with dlopen, the wrappers see nothing, which must not pass for no I/O. */
__attribute__((constructor)) static void at_load(void)
{
    int saved_errno = errno;
    int (*programs_close)(int) = NULL;
    void *definition = dlsym(RTLD_DEFAULT, "close");
    memcpy(&programs_close, &definition, sizeof programs_close);
    programs_close(-1);
    if (was_reached) {
        tt_file_calls_attach(tt_count_unwritten_streams);
    }
    errno = saved_errno;
}
