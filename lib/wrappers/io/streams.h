/* The calls of stdio. glibc reads and writes a stream's file out of any wrapper's sight, but its buffer shows
 * when it has, and how much. Only such a call is booked, with all its time and the bytes that went to or from
 * the kernel. One that stays in the buffer is the program's own work. */
#ifndef TT_IO_STREAMS_H
#define TT_IO_STREAMS_H

#include "wrappers/io/descriptors.h"

#include <stdio.h>

/* Among a FILE's flags. They are part of glibc's binary interface, but of no header. */
enum {
    TT_STREAM_IN_BACKUP = 0x100, /* it reads what ungetc pushed back */
    TT_STREAM_BY_LINES = 0x200,
    TT_STREAM_HAS_DESCRIPTOR = 0x2000
};

#define TT_UNKNOWN_SIZE INT64_MAX

TT_INLINE int tt_descriptor_of(const FILE *stream)
{
    return stream && (stream->_flags & TT_STREAM_HAS_DESCRIPTOR) ? stream->_fileno : -1;
}

TT_INLINE int64_t tt_unwritten(const FILE *stream)
{
    return stream->_IO_write_ptr - stream->_IO_write_base;
}

/* What it is sure to take without writing. */
TT_INLINE int64_t tt_room_in(const FILE *stream)
{
    return stream->_flags & TT_STREAM_BY_LINES ? 0 : stream->_IO_write_end - stream->_IO_write_ptr;
}

TT_INLINE const char *tt_end_of_buffered(const FILE *stream)
{
    return stream->_flags & TT_STREAM_IN_BACKUP ? stream->_IO_save_end : stream->_IO_read_end;
}

TT_INLINE int64_t tt_unread(const FILE *stream)
{
    bool is_in_backup = stream->_flags & TT_STREAM_IN_BACKUP;
    return stream->_IO_read_end - stream->_IO_read_ptr +
           (is_in_backup ? stream->_IO_save_end - stream->_IO_save_base : 0);
}

/* A call under way, with the stream as it was before. */
typedef struct tt_stream_call {
    FILE *stream;
    tt_file *file;
    bool has_lock;
    bool is_timed;
    tt_file_call call;
    int64_t unwritten;
    int64_t unread;
    const char *read_end;
    int64_t offset;
} tt_stream_call;

TT_INLINE tt_stream_call tt_stream_call_on(FILE *stream, tt_file *file, bool locks)
{
    if (locks) {
        flockfile(stream);
    }
    return (tt_stream_call){.stream = stream,
                            .file = file,
                            .has_lock = locks,
                            .unwritten = tt_unwritten(stream),
                            .unread = tt_unread(stream),
                            .read_end = tt_end_of_buffered(stream),
                            .offset = stream->_offset};
}

TT_INLINE void tt_stream_call_leave(const tt_stream_call *seen)
{
    if (seen->has_lock) {
        funlockfile(seen->stream);
    }
}

/* Begins a wrapper's body, which goes on only for a stream on a file of the program's. */
#define TT_STREAM_CALL(seen, stream, locks, forward)                                                         \
    tt_file *file = tt_file_of(tt_descriptor_of(stream));                                                    \
    if (!file) {                                                                                             \
        return forward;                                                                                      \
    }                                                                                                        \
    __attribute__((cleanup(tt_stream_call_leave))) tt_stream_call seen =                                     \
        tt_stream_call_on(stream, file, locks)

/* Reads the clock, unless a call that needs `size` bytes is sure to find them in the buffer's `room`. */
TT_INLINE void tt_stream_expect(tt_stream_call *seen, int64_t size, int64_t room)
{
    seen->is_timed = size > room;
    if (seen->is_timed) {
        seen->call = size == TT_UNKNOWN_SIZE ? tt_file_call_may_begin() : tt_file_call_begin();
    }
}

/* For a timed call, in which the stream took `given` bytes from the program, or gave it `taken`. */
void tt_stream_book(const tt_stream_call *seen, int64_t given, int64_t taken);

/* The same for a seek or a scan, which do not tell. Of what they read, only the last buffer is seen. */
void tt_stream_book_seek(const tt_stream_call *seen);
void tt_stream_book_scan(const tt_stream_call *seen);

/* Calls `flush` for each stream that has bytes for a file of the program's. Returns EOF if any call did. */
int tt_each_unwritten_stream(int (*flush)(FILE *));

/* At exit, which will write them. */
void tt_count_unwritten_streams(void);

#endif
