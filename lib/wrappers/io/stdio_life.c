/* The calls that open, flush, move and close a stream. */
#include "wrappers/io/next.h"
#include "wrappers/io/streams.h"

#define OPENS(symbol, parameters, ...)                                                                       \
    TT_WRAPPER(FILE *, symbol, parameters)                                                                   \
    {                                                                                                        \
        tt_file_call call = tt_file_call_begin();                                                            \
        FILE *opened = TT_NEXT(symbol)(__VA_ARGS__);                                                         \
        tt_end_opening(call, tt_descriptor_of(opened));                                                      \
        return opened;                                                                                       \
    }

#define REOPENS(symbol)                                                                                      \
    TT_WRAPPER(FILE *, symbol, (const char *path, const char *mode, FILE *stream))                           \
    {                                                                                                        \
        closing before = begin_closing(stream);                                                              \
        FILE *opened = TT_NEXT(symbol)(path, mode, stream);                                                  \
        tt_file_call_end(before.call, before.unwritten > 0 ? before.file : NULL, TT_FILE_WRITE,              \
                         before.unwritten);                                                                  \
        tt_end_opening(before.call, tt_descriptor_of(opened));                                               \
        return opened;                                                                                       \
    }

/* These may write out the buffer, and fill it. */
#define MOVES(symbol, parameters, ...)                                                                       \
    TT_WRAPPER(int, symbol, parameters)                                                                      \
    {                                                                                                        \
        TT_STREAM_CALL(seen, stream, true, TT_NEXT(symbol)(__VA_ARGS__));                                    \
        tt_stream_expect(&seen, 1, 0);                                                                       \
        int result = TT_NEXT(symbol)(__VA_ARGS__);                                                           \
        tt_stream_book_seek(&seen);                                                                          \
        return result;                                                                                       \
    }

#define FLUSHES(symbol, locks)                                                                               \
    TT_WRAPPER(int, symbol, (FILE * stream))                                                                 \
    {                                                                                                        \
        if (!stream) {                                                                                       \
            int of_files = tt_each_unwritten_stream(wrap_##symbol);                                          \
            return TT_NEXT(symbol)(NULL) == 0 ? of_files : EOF;                                              \
        }                                                                                                    \
        TT_STREAM_CALL(seen, stream, locks, TT_NEXT(symbol)(stream));                                        \
        tt_stream_expect(&seen, seen.unwritten, 0);                                                          \
        int result = TT_NEXT(symbol)(stream);                                                                \
        if (seen.is_timed) {                                                                                 \
            tt_stream_book(&seen, result == 0 ? 0 : -seen.unwritten, 0);                                     \
        }                                                                                                    \
        return result;                                                                                       \
    }

#define IN_BOTH_WIDTHS(bits)                                                                                 \
    OPENS(fopen##bits, (const char *path, const char *mode), path, mode)                                     \
    OPENS(tmpfile##bits, (void), )                                                                           \
    REOPENS(freopen##bits)                                                                                   \
    MOVES(fseeko##bits, (FILE * stream, off64_t offset, int from), stream, offset, from)                     \
    MOVES(fsetpos##bits, (FILE * stream, const void *place), stream, place)

typedef struct {
    tt_file *file;
    int64_t unwritten;
    tt_file_call call;
} closing;

static closing begin_closing(const FILE *stream)
{
    int descriptor = tt_descriptor_of(stream);
    tt_file *file = tt_file_of(descriptor);
    tt_forget(descriptor);
    return (closing){file, file ? tt_unwritten(stream) : 0, tt_file_call_begin()};
}

// clang-format off
IN_BOTH_WIDTHS()
IN_BOTH_WIDTHS(64)
FLUSHES(fflush, true)
FLUSHES(fflush_unlocked, false)
MOVES(fseek, (FILE *stream, long offset, int from), stream, offset, from)
MOVES(setvbuf, (FILE *stream, char *buffer, int mode, size_t size), stream, buffer, mode, size)
// clang-format on

/* One that has bytes left to write counts as a write. */
TT_WRAPPER(int, fclose, (FILE * stream))
{
    closing before = begin_closing(stream);
    int result = TT_NEXT(fclose)(stream);
    tt_file_call_end(before.call, before.file, before.unwritten > 0 ? TT_FILE_WRITE : TT_FILE_OPEN,
                     result == 0 ? before.unwritten : 0);
    return result;
}

TT_WRAPPER(void, rewind, (FILE * stream))
{
    if (tt_file_of(tt_descriptor_of(stream)) && tt_unwritten(stream) > 0) {
        wrap_fflush(stream); /* as it is about to; it reports no error either */
    }
    TT_NEXT(rewind)(stream);
}

TT_WRAPPER(FILE *, popen, (const char *command, const char *mode))
{
    FILE *opened = TT_NEXT(popen)(command, mode);
    tt_forget(tt_descriptor_of(opened));
    return opened;
}

TT_WRAPPER(int, pclose, (FILE * stream))
{
    tt_forget(tt_descriptor_of(stream));
    return TT_NEXT(pclose)(stream);
}
