/* Buffered output to a descriptor or to memory, without stdio's locks, heap or locale.
 * The first error sticks, so a writer checks once, at the end. */
#ifndef TT_BASE_OUT_H
#define TT_BASE_OUT_H

#include "base/arena.h"

#include <stdarg.h>
#include <string.h>

typedef struct tt_out {
    tt_arena *arena;
    char *bytes;
    size_t used;
    size_t capacity;
    int descriptor; /* -1 for memory */
    int error;      /* an errno value, or 0 */
} tt_out;

tt_out tt_out_to_descriptor(tt_arena *arena, int descriptor);
TT_SHARED tt_out tt_out_to_memory(tt_arena *arena);

/* Returns 0, or the errno value of the first write that failed. */
int tt_out_flush(tt_out *out);

/* All that was written to memory so far, terminated. */
TT_SHARED char *tt_out_string(tt_out *out);

TT_SHARED void tt_out_make_room(tt_out *out, size_t size);

/* Where up to `size` more bytes may be put. The caller adds those that count to `used`. */
TT_INLINE char *tt_out_room(tt_out *out, size_t size)
{
    if (size >= out->capacity - out->used) {
        tt_out_make_room(out, size);
    }
    return out->bytes + out->used;
}

TT_INLINE void tt_out_bytes(tt_out *out, const void *bytes, size_t size)
{
    memcpy(tt_out_room(out, size), bytes, size);
    out->used += size;
}

TT_INLINE void tt_out_text(tt_out *out, const char *text)
{
    tt_out_bytes(out, text, strlen(text));
}

TT_INLINE void tt_out_char(tt_out *out, char character)
{
    tt_out_bytes(out, &character, 1);
}

/* Writes nothing for a count below 1. */
TT_SHARED void tt_out_repeat(tt_out *out, char character, int64_t count);
void tt_out_integer(tt_out *out, int64_t value);

/* As printf in the C locale. Unlike the calls above, these are not strictly async-signal-safe. */
TT_SHARED void tt_out_printf(tt_out *out, const char *format, ...) TT_PRINTF(2, 3);
void tt_out_vprintf(tt_out *out, const char *format, va_list arguments) TT_PRINTF(2, 0);
TT_SHARED char *tt_format(tt_arena *arena, const char *format, ...) TT_PRINTF(2, 3);

enum {
    TT_INTEGER_SIZE = 21
};

TT_SHARED char *tt_put_long_integer(char *at, int64_t value);

/* Writes the digits, unterminated, and returns their end. Needs TT_INTEGER_SIZE bytes. */
TT_INLINE char *tt_put_integer(char *at, int64_t value)
{
    if (value < 0 || value >= 10) {
        return tt_put_long_integer(at, value);
    }
    *at = (char)('0' + value);
    return at + 1;
}

#endif
