#include "base/text.h"

#include "base/hash.h"

enum {
    LONGEST_GLANCE = 256 /* keeps the time linear for callers that take a long text in pieces */
};

static const char hex_digits[] = "0123456789abcdef";

/* Returns the bytes in the character at `text`, or 0 if it is not valid UTF-8. */
static size_t decode(const char *text, uint32_t *code)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return 0;
    }
    size_t size = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    *code &= 0xFFU >> (size + 1);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < lowest[size] || *code > 0x10FFFF || surrogate ? 0 : size;
}

static bool is_plain_ascii(char character)
{
    return character >= ' ' && character <= '~';
}

#define EACH_BYTE (UINT64_MAX / 0xFF)

/* Has a top bit set if any of the eight bytes is not plain. */
static uint64_t marks_of_unplain(uint64_t word)
{
    return ((word - EACH_BYTE * ' ') | (word + EACH_BYTE) | word) & EACH_BYTE * 0x80;
}

bool tt_is_plain(const char *bytes, size_t length)
{
    if (length < sizeof(uint64_t)) {
        size_t at = 0;
        while (at < length && is_plain_ascii(bytes[at])) {
            at++;
        }
        return at == length;
    }
    uint64_t marks = marks_of_unplain(tt_load64(bytes + length - sizeof marks));
    for (size_t at = 0; at + sizeof marks < length; at += sizeof marks) {
        marks |= marks_of_unplain(tt_load64(bytes + at));
    }
    return marks == 0;
}

/* Nearly all text is plain throughout. Of any other, this gives 0. */
static size_t plain_prefix(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    return tt_is_plain(text, length) ? length : 0;
}

/* The bytes at the start of `text` that can stay as they are. */
static size_t clean_prefix(const char *text, bool keep_controls)
{
    size_t at = plain_prefix(text, LONGEST_GLANCE);
    for (;;) {
        while (is_plain_ascii(text[at])) {
            at++;
        }
        uint32_t code = 0;
        size_t size = decode(text + at, &code);
        if (size == 0 || code == 0 || (code < 0xA0 && !keep_controls)) {
            return at;
        }
        at += size;
    }
}

static void spell_byte(tt_out *out, unsigned char byte)
{
    if (byte == '\n') {
        tt_out_text(out, "\\n");
    } else if (byte == '\t') {
        tt_out_text(out, "\\t");
    } else {
        char spelled[] = {'\\', 'x', hex_digits[byte >> 4], hex_digits[byte & 15]};
        tt_out_bytes(out, spelled, sizeof spelled);
    }
}

static const char *spell_out(tt_arena *arena, const char *text, bool keep_controls)
{
    if (text[clean_prefix(text, keep_controls)] == '\0') {
        return text;
    }
    tt_out out = tt_out_to_memory(arena);
    while (*text) {
        size_t clean = clean_prefix(text, keep_controls);
        tt_out_bytes(&out, text, clean);
        text += clean;
        if (*text) {
            spell_byte(&out, (unsigned char)*text++);
        }
    }
    return tt_out_string(&out);
}

const char *tt_valid_utf8(tt_arena *arena, const char *text)
{
    return spell_out(arena, text, true);
}

const char *tt_printable(tt_arena *arena, const char *text)
{
    return spell_out(arena, text, false);
}

/* wcwidth needs a UTF-8 locale, which a batch job seldom has and a signal handler cannot load. */
static int character_width(uint32_t code)
{
    static const struct {
        uint32_t first, last;
        int width;
    } ranges[] = {
        {0x0300, 0x036F, 0},   {0x1100, 0x115F, 2}, {0x200B, 0x200F, 0}, {0x20D0, 0x20FF, 0},
        {0x2E80, 0xA4CF, 2},   {0xAC00, 0xD7A3, 2}, {0xF900, 0xFAFF, 2}, {0xFE00, 0xFE0F, 0},
        {0xFE30, 0xFE6F, 2},   {0xFF00, 0xFF60, 2}, {0xFFE0, 0xFFE6, 2}, {0x1F300, 0x1FAFF, 2},
        {0x20000, 0x3FFFD, 2},
    };
    for (int64_t i = 0; i < TT_COUNT_OF(ranges) && code >= ranges[i].first; i++) {
        if (code <= ranges[i].last) {
            return ranges[i].width;
        }
    }
    return 1;
}

/* Advances over at most `columns`; stores the columns taken. */
static size_t advance(const char *text, int64_t columns, int64_t *taken)
{
    size_t at = plain_prefix(text, (size_t)tt_min(tt_max(columns, 0), LONGEST_GLANCE));
    int64_t width = (int64_t)at;
    while (text[at]) {
        uint32_t code = 0;
        size_t size = decode(text + at, &code);
        if (width + character_width(code) > columns) {
            break;
        }
        width += character_width(code);
        at += size ? size : 1;
    }
    *taken = width;
    return at;
}

int64_t tt_text_width(const char *text)
{
    int64_t width = 0;
    advance(text, INT32_MAX, &width);
    return width;
}

size_t tt_text_fit(const char *text, int64_t columns)
{
    int64_t width = 0;
    return advance(text, columns, &width);
}

void tt_out_wrapped(tt_out *out, const char *text, int64_t indent, int64_t width)
{
    for (;;) {
        size_t line = tt_text_fit(text, tt_max(width - indent, 2));
        const char *blank = text[line] ? memrchr(text, ' ', line + 1) : NULL;
        if (blank && blank > text) {
            line = (size_t)(blank - text);
        }
        tt_out_bytes(out, text, line);
        tt_out_char(out, '\n');
        text += line + strspn(text + line, " ");
        if (!*text) {
            return;
        }
        tt_out_repeat(out, ' ', indent);
    }
}

void tt_out_json_string(tt_out *out, const char *text)
{
    tt_out_char(out, '"');
    const char *pending = text;
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte >= ' ' && byte != '"' && byte != '\\') {
            continue;
        }
        tt_out_bytes(out, pending, (size_t)(text - pending));
        pending = text + 1;
        if (byte < ' ') {
            char escape[] = {'\\', 'u', '0', '0', hex_digits[byte >> 4], hex_digits[byte & 15]};
            tt_out_bytes(out, escape, sizeof escape);
        } else {
            tt_out_char(out, '\\');
            tt_out_char(out, *text);
        }
    }
    tt_out_bytes(out, pending, (size_t)(text - pending));
    tt_out_char(out, '"');
}

static bool same_letter(char a, char b)
{
    return (a | 0x20) == (b | 0x20);
}

int tt_edit_distance(const char *a, const char *b)
{
    enum {
        LONGEST = 40
    };
    size_t rows = strnlen(a, LONGEST);
    size_t columns = strnlen(b, LONGEST);
    int64_t edits[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int64_t best = (int64_t)(i + j);
            if (i > 0 && j > 0) {
                best = tt_min(edits[i - 1][j], edits[i][j - 1]) + 1;
                best = tt_min(best, edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                best = tt_min(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return (int)edits[rows][columns];
}

char *tt_join(tt_arena *arena, const char *const *texts)
{
    tt_out joined = tt_out_to_memory(arena);
    for (; *texts; texts++) {
        tt_out_text(&joined, *texts);
    }
    return tt_out_string(&joined);
}

char *tt_integer_text(tt_arena *arena, int64_t value, int64_t digits)
{
    char plain[TT_INTEGER_SIZE];
    int64_t length = tt_put_integer(plain, value) - plain;
    tt_out text = tt_out_to_memory(arena);
    tt_out_repeat(&text, '0', digits - length);
    tt_out_bytes(&text, plain, (size_t)length);
    return tt_out_string(&text);
}

int64_t tt_leading_number(const char *text)
{
    int64_t number = 0;
    for (; *text >= '0' && *text <= '9'; text++) {
        number = tt_clamp128((tt_int128)number * 10 + (*text - '0'));
    }
    return number;
}

const char *tt_after_prefix(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

int64_t tt_count_lines(const char *text)
{
    int64_t lines = 0;
    for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n')) {
        lines++;
    }
    return lines;
}

size_t tt_lines_fit(const char *text, int64_t lines)
{
    size_t length = 0;
    for (; text[length] && lines > 0; length++) {
        lines -= text[length] == '\n';
    }
    return length;
}
