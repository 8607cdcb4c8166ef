/* The calls that read and write through a stream. */
#include "wrappers/io/next.h"
#include "wrappers/io/streams.h"

#include <string.h>

/* `size` is what the call is asked to move, and `moved` what it did, which may use `result`. */
#define WRITES(type, symbol, stream, locks, size, moved, parameters, ...)                                    \
    TT_WRAPPER(type, symbol, parameters)                                                                     \
    {                                                                                                        \
        TT_STREAM_CALL(seen, stream, locks, TT_NEXT(symbol)(__VA_ARGS__));                                   \
        tt_stream_expect(&seen, (int64_t)(size), tt_room_in(stream));                                        \
        type result = TT_NEXT(symbol)(__VA_ARGS__);                                                          \
        if (seen.is_timed) {                                                                                 \
            tt_stream_book(&seen, (int64_t)(moved), 0);                                                      \
        }                                                                                                    \
        return result;                                                                                       \
    }

#define READS(type, symbol, stream, locks, size, moved, parameters, ...)                                     \
    TT_WRAPPER(type, symbol, parameters)                                                                     \
    {                                                                                                        \
        TT_STREAM_CALL(seen, stream, locks, TT_NEXT(symbol)(__VA_ARGS__));                                   \
        tt_stream_expect(&seen, (int64_t)(size), seen.unread);                                               \
        type result = TT_NEXT(symbol)(__VA_ARGS__);                                                          \
        if (seen.is_timed) {                                                                                 \
            tt_stream_book(&seen, 0, (int64_t)(moved));                                                      \
        }                                                                                                    \
        return result;                                                                                       \
    }

#define PRINTS(symbol, parameters, ...)                                                                      \
    WRITES(int, symbol, stream, true, TT_UNKNOWN_SIZE, tt_max(result, 0), parameters, __VA_ARGS__)

#define READS_TO(type, symbol, locks, end, moved, parameters, ...)                                           \
    READS(type, symbol, stream, locks, size_up_to(stream, end), moved, parameters, __VA_ARGS__)

/* Each has a twin that takes no lock. */
#define WITH_TWINS(twin, locks)                                                                              \
    WRITES(size_t, fwrite##twin, stream, locks, size *n, size *result,                                       \
           (const void *from, size_t size, size_t n, FILE *stream), from, size, n, stream)                   \
    WRITES(int, fputs##twin, stream, locks, strlen(text), result < 0 ? 0 : strlen(text),                     \
           (const char *text, FILE *stream), text, stream)                                                   \
    WRITES(int, fputc##twin, stream, locks, 1, result != EOF, (int byte, FILE *stream), byte, stream)        \
    WRITES(int, putc##twin, stream, locks, 1, result != EOF, (int byte, FILE *stream), byte, stream)         \
    WRITES(int, putchar##twin, stdout, locks, 1, result != EOF, (int byte), byte)                            \
    READS(size_t, fread##twin, stream, locks, size *n, size *result,                                         \
          (void *to, size_t size, size_t n, FILE *stream), to, size, n, stream)                              \
    READS(size_t, __fread##twin##_chk, stream, locks, size *n, size *result,                                 \
          (void *to, size_t room, size_t size, size_t n, FILE *stream), to, room, size, n, stream)           \
    READS(int, fgetc##twin, stream, locks, 1, result != EOF, (FILE * stream), stream)                        \
    READS(int, getc##twin, stream, locks, 1, result != EOF, (FILE * stream), stream)                         \
    READS(int, getchar##twin, stdin, locks, 1, result != EOF, (void), )                                      \
    READS_TO(char *, fgets##twin, locks, '\n', result ? strlen(result) : 0,                                  \
             (char *to, int size, FILE *stream), to, size, stream)                                           \
    READS_TO(char *, __fgets##twin##_chk, locks, '\n', result ? strlen(result) : 0,                          \
             (char *to, size_t room, int size, FILE *stream), to, room, size, stream)

#define READS_DELIMITED(symbol)                                                                              \
    READS_TO(ssize_t, symbol, true, end, tt_max(result, 0),                                                  \
             (char **to, size_t *room, int end, FILE *stream), to, room, end, stream)

/* Each standard has a family of its own. */
#define SCANS(standard)                                                                                      \
    TT_WRAPPER(int, standard##vfscanf, (FILE * stream, const char *format, va_list values))                  \
    {                                                                                                        \
        TT_STREAM_CALL(seen, stream, true, TT_NEXT(standard##vfscanf)(stream, format, values));              \
        tt_stream_expect(&seen, TT_UNKNOWN_SIZE, 0);                                                         \
        int result = TT_NEXT(standard##vfscanf)(stream, format, values);                                     \
        tt_stream_book_scan(&seen);                                                                          \
        return result;                                                                                       \
    }                                                                                                        \
    TT_EXPORT(int, standard##vscanf, (const char *format, va_list values))                                   \
    {                                                                                                        \
        return wrap_##standard##vfscanf(stdin, format, values);                                              \
    }                                                                                                        \
    TT_VARIADIC(standard##fscanf, (FILE * stream, const char *format, ...), standard##vfscanf, stream,       \
                format)                                                                                      \
    TT_VARIADIC(standard##scanf, (const char *format, ...), standard##vfscanf, stdin, format)

/* No more than the buffer has, if `end` is in it. */
TT_INLINE int64_t size_up_to(const FILE *stream, int end)
{
    size_t buffered = (size_t)tt_max(stream->_IO_read_end - stream->_IO_read_ptr, 0);
    return buffered > 0 && memchr(stream->_IO_read_ptr, end, buffered) ? 0 : TT_UNKNOWN_SIZE;
}

// clang-format off
WITH_TWINS(, true)
WITH_TWINS(_unlocked, false)
WRITES(int, puts, stdout, true, strlen(text) + 1, result < 0 ? 0 : strlen(text) + 1, (const char *text), text)
READS_DELIMITED(getdelim)
READS_DELIMITED(__getdelim)
READS_TO(ssize_t, getline, true, '\n', tt_max(result, 0), (char **to, size_t *room, FILE *stream), to, room, stream)

/* What putc and getc were before glibc 2.28, and what their inline forms call at the buffer's end. */
WRITES(int, _IO_putc, stream, true, 1, result != EOF, (int byte, FILE *stream), byte, stream)
READS(int, _IO_getc, stream, true, 1, result != EOF, (FILE *stream), stream)
WRITES(int, __overflow, stream, false, TT_UNKNOWN_SIZE, byte != EOF && result != EOF, (FILE *stream, int byte), stream, byte)
READS(int, __uflow, stream, false, 1, result != EOF, (FILE *stream), stream)

PRINTS(vfprintf, (FILE *stream, const char *format, va_list values), stream, format, values)
PRINTS(__vfprintf_chk, (FILE *stream, int level, const char *format, va_list values), stream, level, format, values)
TT_VARIADIC(fprintf, (FILE *stream, const char *format, ...), vfprintf, stream, format)
TT_VARIADIC(printf, (const char *format, ...), vfprintf, stdout, format)
TT_VARIADIC(__fprintf_chk, (FILE *stream, int level, const char *format, ...), __vfprintf_chk, stream, level, format)
TT_VARIADIC(__printf_chk, (int level, const char *format, ...), __vfprintf_chk, stdout, level, format)

SCANS()
SCANS(__isoc99_)
SCANS(__isoc23_)
// clang-format on

TT_EXPORT(int, vprintf, (const char *format, va_list values))
{
    return wrap_vfprintf(stdout, format, values);
}

TT_EXPORT(int, __vprintf_chk, (int level, const char *format, va_list values))
{
    return wrap___vfprintf_chk(stdout, level, format, values);
}
