#include "base/out.h"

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

static int count_digits(uint64_t number)
{
    int digits = 1;
    for (; number >= 10000; number /= 10000) {
        digits += 4;
    }
    return digits + (number >= 10) + (number >= 100) + (number >= 1000);
}

char *tt_put_integer(char *at, int64_t value)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    if (value >= 0 && value < 10) {
        *at = (char)('0' + value);
        return at + 1;
    }
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    if (value < 0) {
        *at++ = '-';
    }
    char *end = at + count_digits(magnitude);
    for (char *pair = end; magnitude >= 10; magnitude /= 100) {
        pair -= 2;
        memcpy(pair, &pairs[2 * (magnitude % 100)], 2);
    }
    if ((end - at) % 2 == 1) {
        *at = (char)('0' + magnitude);
    }
    return end;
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
