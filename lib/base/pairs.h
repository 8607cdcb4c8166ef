/* Lists such as "case=hires, flags=-O2 -march=native grid=360,180". Async-signal-safe.
 * A comma, a semicolon or a blank ends a value only where a key and "=" follow it, and never inside quotes.
 */
#ifndef TT_BASE_PAIRS_H
#define TT_BASE_PAIRS_H

#include "base/compiler.h"

enum {
    TT_MOST_PAIRS = 32
};

typedef struct tt_span {
    const char *bytes;
    size_t length;
} tt_span;

tt_span tt_span_without_blanks(const char *bytes, size_t length);

/* Reads one pair, and moves *text past it. Returns false at the end, and at what is no pair. */
bool tt_next_pair(const char **text, tt_span *key, tt_span *value);

/* Returns -1 for text that is not such a list, or has more than TT_MOST_PAIRS. */
int64_t tt_count_pairs(const char *text);

#endif
