#include "base/out.h"

#include "base/hash.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    FILE_BUFFER = 64 * 1024,
    FIRST_MEMORY_BUFFER = 128
};

static tt_out open_out(tt_arena *arena, int descriptor, int64_t capacity)
{
    return (tt_out){
        .arena = arena,
        .bytes = TT_NEW(arena, char, capacity),
        .capacity = (size_t)capacity,
        .descriptor = descriptor,
    };
}

tt_out tt_out_to_descriptor(tt_arena *arena, int descriptor)
{
    return open_out(arena, descriptor, FILE_BUFFER);
}

tt_out tt_out_to_memory(tt_arena *arena)
{
    return open_out(arena, -1, FIRST_MEMORY_BUFFER);
}

/* A write past `ulimit -f` would end the program with SIGXFSZ. */
static bool passes_file_size_limit(int descriptor, size_t size)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return false;
    }
    off_t offset = lseek(descriptor, 0, SEEK_CUR);
    return offset >= 0 && (rlim_t)offset + size > limit.rlim_cur;
}

int tt_out_flush(tt_out *out)
{
    if (out->descriptor < 0) {
        return 0;
    }
    if (!out->error && passes_file_size_limit(out->descriptor, out->used)) {
        out->error = EFBIG;
    }
    for (size_t done = 0; done < out->used && !out->error;) {
        /* Past ticktree-io, since the file may be the program's standard error. */
        ssize_t written = syscall(SYS_write, out->descriptor, out->bytes + done, out->used - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            out->error = errno;
        }
    }
    out->used = 0;
    return out->error;
}

char *tt_out_string(tt_out *out)
{
    out->bytes[out->used] = '\0';
    return out->bytes;
}

/* Always leaves a byte to spare, for a terminator. */
void tt_out_make_room(tt_out *out, size_t size)
{
    tt_out_flush(out);
    if (size >= out->capacity - out->used) {
        /* Pages cost nothing until they are touched, and each copy touches new ones. */
        size_t capacity = (out->capacity < FILE_BUFFER ? 2 : 4) * out->capacity + size;
        out->bytes = memcpy(TT_NEW(out->arena, char, (int64_t)capacity), out->bytes, out->used);
        out->capacity = capacity;
    }
}

void tt_out_repeat(tt_out *out, char character, int64_t count)
{
    size_t size = (size_t)tt_max(count, 0);
    memset(tt_out_room(out, size), character, size);
    out->used += size;
}

/* Below 10,000, with leading zeros, as they lie in memory. */
static uint32_t four_digits(uint32_t number)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    char digits[4];
    memcpy(digits, &pairs[2 * (number / 100)], 2);
    memcpy(digits + 2, &pairs[2 * (number % 100)], 2);
    return (uint32_t)tt_load32(digits);
}

static char *put_digits(char *at, uint64_t number)
{
    if (number >= 10000) {
        at = put_digits(at, number / 10000);
        memcpy(at, &(uint32_t){four_digits((uint32_t)(number % 10000))}, 4);
        return at + 4;
    }
    int zeros = (number < 10) + (number < 100) + (number < 1000);
    uint32_t digits = four_digits((uint32_t)number);
    digits = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? digits >> 8 * zeros : digits << 8 * zeros;
    memcpy(at, &digits, 4);
    return at + 4 - zeros;
}

char *tt_put_long_integer(char *at, int64_t value)
{
    *at = '-';
    return put_digits(at + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void tt_out_integer(tt_out *out, int64_t value)
{
    const char *end = tt_put_integer(tt_out_room(out, TT_INTEGER_SIZE), value);
    out->used = (size_t)(end - out->bytes);
}

/* Returns the size that the text needs. The host program may have set a decimal-comma locale. */
TT_PRINTF(2, 0) static size_t print_in_c_locale(tt_out *out, const char *format, va_list arguments)
{
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t hosts = uselocale(c_locale);
    int size = vsnprintf(out->bytes + out->used, out->capacity - out->used, format, arguments);
    uselocale(hosts);
    freelocale(c_locale);
    return (size_t)tt_max(size, 0);
}

void tt_out_vprintf(tt_out *out, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = print_in_c_locale(out, format, arguments);
    if (size >= out->capacity - out->used) {
        tt_out_make_room(out, size);
        print_in_c_locale(out, format, again);
    }
    va_end(again);
    out->used += size;
}

void tt_out_printf(tt_out *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tt_out_vprintf(out, format, arguments);
    va_end(arguments);
}

char *tt_format(tt_arena *arena, const char *format, ...)
{
    tt_out out = tt_out_to_memory(arena);
    va_list arguments;
    va_start(arguments, format);
    tt_out_vprintf(&out, format, arguments);
    va_end(arguments);
    return tt_out_string(&out);
}
