/* ftimings' rules for names. */
#ifndef TT_DROPIN_FTIMINGS_NAMES_H
#define TT_DROPIN_FTIMINGS_NAMES_H

#include "timer.h"

/* A Fortran string as the core takes it. A blank name is valid here, and becomes one blank. */
static inline tt_name ft_name_of(const char *bytes, size_t length)
{
    length = tt_trimmed_length(bytes, length > 0 ? strnlen(bytes, length) : 0);
    /* One byte past the limit is enough for the core to refuse it. */
    length = length <= TICKTREE_MAX_NAME ? length : TICKTREE_MAX_NAME + 1;
    return length > 0 ? tt_name_of(bytes, length) : tt_name_of(" ", 1);
}

static inline tt_name ft_name_in_path(const ft_path *path, int index)
{
    const char *bytes = path->text;
    for (int i = 0; i < index; i++) {
        bytes += path->lengths[i];
    }
    return ft_name_of(bytes, path->lengths[index]);
}

/* Whether the original took two names for the same. Programs rely on that, so it serves where no name
 * matches in full. */
static inline bool ft_names_begin_alike(tt_name a, tt_name b)
{
    size_t a_length = tt_trimmed_length(a.bytes, a.length < FT_NAME_LENGTH ? a.length : FT_NAME_LENGTH);
    size_t b_length = tt_trimmed_length(b.bytes, b.length < FT_NAME_LENGTH ? b.length : FT_NAME_LENGTH);
    return a_length == b_length && memcmp(a.bytes, b.bytes, a_length) == 0;
}

#endif
