/* Hashing and comparing of names, inline because they are on the recording path. */
#ifndef TT_BASE_HASH_H
#define TT_BASE_HASH_H

#include "base/compiler.h"

#include <string.h>

#define TT_GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

TT_INLINE uint64_t tt_load64(const char *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

TT_INLINE uint64_t tt_load32(const char *bytes)
{
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* One word from two; the order matters. */
TT_INLINE uint64_t tt_hash_pair(uint64_t a, uint64_t b)
{
    tt_uint128 product = (tt_uint128)(a ^ TT_GOLDEN_RATIO) * (b ^ UINT64_C(0xD6E8FEB86659FD93));
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Every byte counts, as names often share long prefixes. Reads nothing outside the name. */
TT_INLINE uint64_t tt_hash_bytes(const char *bytes, size_t length)
{
    const char *end = bytes + length;
    uint64_t hash = ~length * TT_GOLDEN_RATIO; /* never the ratio itself, which tt_hash_pair turns into 0 */
    if (TT_LIKELY(length >= 16)) {
        for (; end - bytes > 16; bytes += 16) {
            hash = tt_hash_pair(tt_load64(bytes) ^ hash, tt_load64(bytes + 8));
        }
        return tt_hash_pair(tt_load64(end - 16) ^ hash, tt_load64(end - 8));
    }
    if (length >= 8) {
        return tt_hash_pair(tt_load64(bytes) ^ hash, tt_load64(end - 8));
    }
    if (length >= 4) {
        return tt_hash_pair(tt_load32(bytes) ^ hash, tt_load32(end - 4));
    }
    uint64_t word = 0;
    for (; bytes < end; bytes++) {
        word = word << 8 | (unsigned char)*bytes;
    }
    return tt_hash_pair(hash, word);
}

TT_INLINE uint64_t tt_hash_text(const char *text)
{
    return tt_hash_bytes(text, strlen(text));
}

typedef uint64_t tt_block __attribute__((vector_size(16)));

TT_INLINE tt_block tt_differ16(const char *a, const char *b, size_t at)
{
    tt_block left;
    tt_block right;
    memcpy(&left, a + at, sizeof left);
    memcpy(&right, b + at, sizeof right);
    return left ^ right;
}

TT_INLINE bool tt_is_zero(tt_block block)
{
    return TT_LIKELY((block[0] | block[1]) == 0);
}

/* memcmp(a, b, length) == 0, in overlapping pieces and without a call. */
TT_INLINE bool tt_same_bytes(const char *a, const char *b, size_t length)
{
    if (TT_LIKELY(length >= 16)) {
        /* Three blocks cover up to 48 bytes with no branch that depends on the length. */
        size_t last = length - 16;
        tt_block difference = tt_differ16(a, b, 0) | tt_differ16(a, b, last / 2) | tt_differ16(a, b, last);
        if (TT_UNLIKELY(length > 48)) {
            for (size_t at = 16; at < last; at += 16) {
                difference |= tt_differ16(a, b, at);
            }
        }
        return tt_is_zero(difference);
    }
    if (length >= 8) {
        return tt_load64(a) == tt_load64(b) && tt_load64(a + length - 8) == tt_load64(b + length - 8);
    }
    if (length >= 4) {
        return tt_load32(a) == tt_load32(b) && tt_load32(a + length - 4) == tt_load32(b + length - 4);
    }
    return length == 0 || (a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1]);
}

#endif
