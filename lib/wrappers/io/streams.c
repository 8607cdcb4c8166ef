#include "wrappers/io/streams.h"

#include <pthread.h>

/* glibc's list of open streams. */
void lock_list(void) __asm__("_IO_list_lock");
void unlock_list(void) __asm__("_IO_list_unlock");
FILE *first_stream(void) __asm__("_IO_iter_begin");

static void book(const tt_stream_call *seen, int64_t given, int64_t read)
{
    int64_t written = seen->unwritten + given - tt_unwritten(seen->stream);
    if (written > 0) {
        tt_file_call_end(seen->call, seen->file, TT_FILE_WRITE, written);
    }
    if (read > 0) {
        tt_file_call_end(seen->call, seen->file, TT_FILE_READ, read); /* with what time the write has left */
    }
    if (written <= 0 && read <= 0) {
        tt_file_call_end(seen->call, NULL, TT_FILE_READ, 0);
    }
}

void tt_stream_book(const tt_stream_call *seen, int64_t given, int64_t taken)
{
    book(seen, given, taken > 0 ? taken + tt_unread(seen->stream) - seen->unread : 0);
}

static int64_t in_buffer(const FILE *stream)
{
    return stream->_IO_read_end - stream->_IO_read_base;
}

void tt_stream_book_seek(const tt_stream_call *seen)
{
    book(seen, 0, seen->stream->_offset != seen->offset ? in_buffer(seen->stream) : 0);
}

void tt_stream_book_scan(const tt_stream_call *seen)
{
    const FILE *stream = seen->stream;
    bool has_refilled = tt_unread(stream) > seen->unread || tt_end_of_buffered(stream) != seen->read_end;
    book(seen, 0, has_refilled ? in_buffer(stream) : 0);
}

int tt_each_unwritten_stream(int (*flush)(FILE *))
{
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    lock_list();
    int result = 0;
    for (FILE *stream = first_stream(); stream; stream = stream->_chain) {
        if (tt_unwritten(stream) > 0 && tt_file_of(tt_descriptor_of(stream)) && flush(stream) != 0) {
            result = EOF;
        }
    }
    unlock_list();
    pthread_setcancelstate(cancel_state, NULL);
    return result;
}

static int count_unwritten(FILE *stream)
{
    tt_file *file = tt_file_of(tt_descriptor_of(stream));
    tt_file_call_end(tt_file_call_begin(), file, TT_FILE_WRITE, tt_unwritten(stream));
    return 0;
}

void tt_count_unwritten_streams(void)
{
    tt_each_unwritten_stream(count_unwritten);
}
