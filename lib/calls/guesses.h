/* Whether a caller's name is that of the node which was guessed. False only means "not known to be": the
 * slower paths decide. The caller's pointer is never trusted to mean the same name, since buffers are reused.
 */
#ifndef TT_CALLS_GUESSES_H
#define TT_CALLS_GUESSES_H

#include "record/detours.h"
#include "record/tree.h"

#if defined(__SSE2__) && !defined(TT_SANITIZED)
#include <emmintrin.h>

TT_INLINE __m128i tt_block_at(const char *bytes, size_t at)
{
    return _mm_loadu_si128((const void *)(bytes + at));
}

/* A bit for each byte of a block that is the same in both names. */
TT_INLINE uint64_t tt_equal_bytes(const tt_node *node, const char *name, size_t at)
{
    const __m128i *own = (const void *)(node->name + at);
    return (uint64_t)(unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(tt_block_at(name, at), *own)) << at;
}

/* As strcmp does, it reads whole blocks, past the name's end but never past its page's. Calling strcmp would
 * cost half as much again. */
TT_INLINE bool tt_is_surely_named(const tt_node *node, const char *name)
{
    /* The subtraction makes a null pointer, too, look like the end of a page. */
    if (TT_UNLIKELY((((uintptr_t)name - 1) & (TT_SMALLEST_PAGE - 1)) >=
                    TT_OWN(tt_detours.readable_offsets))) {
        return false;
    }
    uint64_t equal =
        tt_equal_bytes(node, name, 0) | tt_equal_bytes(node, name, 16) | tt_equal_bytes(node, name, 32);
    return TT_LIKELY((unsigned)__builtin_ctzll(equal + 1) > node->length);
}

/* For as many bytes as the node's name has. */
TT_INLINE bool tt_starts_with_name_of(const tt_node *node, const char *bytes, size_t length)
{
    size_t last = length - 16;
    if (TT_UNLIKELY(last > 32)) {
        return tt_same_bytes(node->name, bytes, length);
    }
    __m128i first = _mm_cmpeq_epi8(tt_block_at(bytes, 0), *(const __m128i *)(const void *)node->name);
    __m128i middle = _mm_cmpeq_epi8(tt_block_at(bytes, last / 2), tt_block_at(node->name, last / 2));
    __m128i end = _mm_cmpeq_epi8(tt_block_at(bytes, last), tt_block_at(node->name, last));
    return TT_LIKELY(_mm_movemask_epi8(_mm_and_si128(_mm_and_si128(first, middle), end)) == 0xFFFF);
}
#else
TT_INLINE bool tt_is_surely_named(const tt_node *node, const char *name)
{
    return name && strcmp(node->name, name) == 0;
}

TT_INLINE bool tt_starts_with_name_of(const tt_node *node, const char *bytes, size_t length)
{
    return tt_same_bytes(node->name, bytes, length);
}
#endif

/* For a Fortran string of at least 16 bytes more than the node's name. */
TT_INLINE bool tt_has_blanks_after(const char *bytes, size_t from, size_t length)
{
    const tt_block blanks = {UINT64_C(0x2020202020202020), UINT64_C(0x2020202020202020)};
    const char *spaces = (const char *)&blanks;
    size_t last = length - 16;
    /* Three blocks cover up to 48 bytes with no branch that depends on the length. */
    tt_block difference = tt_differ16(bytes + from, spaces, 0) |
                          tt_differ16(bytes + (from + last) / 2, spaces, 0) |
                          tt_differ16(bytes + last, spaces, 0);
    if (TT_UNLIKELY(last - from > 32)) {
        for (size_t at = from + 16; at < last; at += 16) {
            difference |= tt_differ16(bytes + at, spaces, 0);
        }
    }
    return tt_is_zero(difference);
}

/* For a Fortran string, whose trailing blanks do not count. */
TT_INLINE bool tt_is_surely_named_padded(const tt_node *node, const char *bytes, size_t length)
{
    size_t own = node->length;
    if (TT_UNLIKELY(!(node->spelling & TT_SPELLED_TRIMMED))) {
        return false;
    }
    if (TT_LIKELY(length == own) || (length >= own + 16 && tt_has_blanks_after(bytes, own, length))) {
        return tt_starts_with_name_of(node, bytes, own);
    }
    return false;
}

#endif
