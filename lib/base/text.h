/* Users' names as text: valid, printable and of a known width, whatever the locale. Async-signal-safe. */
#ifndef TT_BASE_TEXT_H
#define TT_BASE_TEXT_H

#include "base/hash.h"
#include "base/out.h"

/* The length of text, such as a Fortran string, without its trailing blanks. */
TT_INLINE size_t tt_trimmed_length(const char *text, size_t length)
{
    /* Most Fortran names are literals, which one byte shows to need no trimming. */
    if (TT_LIKELY(length > 0 && text[length - 1] != ' ')) {
        return length;
    }
    while (length >= 8 && tt_load64(text + length - 8) == UINT64_C(0x2020202020202020)) {
        length -= 8;
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    return length;
}

/* In ASCII, whatever the locale. */
TT_INLINE char tt_upper_case(char letter)
{
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

/* The texts one after another, in the arena. */
#define TT_JOIN(arena, ...) tt_join(arena, (const char *const[]){__VA_ARGS__, NULL})
char *tt_join(tt_arena *arena, const char *const *texts);

/* With zeros in front, up to `digits`. */
char *tt_integer_text(tt_arena *arena, int64_t value, int64_t digits);

/* The value of the digits that `text` starts with, saturating; 0 if there are none. */
int64_t tt_leading_number(const char *text);

/* The rest of `text`; or null if it does not start with `prefix`. */
const char *tt_after_prefix(const char *text, const char *prefix);

/* Returns `text` if it is valid UTF-8, else a copy with each stray byte spelled \xNN. */
TT_SHARED const char *tt_valid_utf8(tt_arena *arena, const char *text);

/* As above, and control characters are spelled out too, so that it stays on its line of a terminal. */
TT_SHARED const char *tt_printable(tt_arena *arena, const char *text);

/* The terminal columns that printable text takes. */
TT_SHARED int64_t tt_text_width(const char *text);

/* The bytes in the longest start of printable text that takes at most `columns`. */
TT_SHARED size_t tt_text_fit(const char *text, int64_t columns);

/* Writes printable text from column `indent`, breaking it at blanks to end by column `width`. Later lines
 * are indented alike. Ends with a newline. */
void tt_out_wrapped(tt_out *out, const char *text, int64_t indent, int64_t width);

/* The newlines in text, and the bytes that its first `lines` lines take. */
int64_t tt_count_lines(const char *text);
size_t tt_lines_fit(const char *text, int64_t lines);

/* Writes valid UTF-8 as a JSON string, with its quotes. */
void tt_out_json_string(tt_out *out, const char *text);

/* The edits, a swap counting as one, between two short words; letter case aside. For "did you mean". */
int tt_edit_distance(const char *a, const char *b);

/* Whether all are printable ASCII, and so valid UTF-8 that is as wide as it is long. */
bool tt_is_plain(const char *bytes, size_t length);

#endif
