/* Two functions of ftimings' time.c that ELPA binds itself. They are alone in this file, so that a program
 * that keeps its own links as well, with the static library too. */
#include "dropin/dropin.h"

TICKTREE_API int64_t ftimings_microseconds_since_epoch(void);
TICKTREE_API double seconds(void);

static int64_t loaded_at_ns;

__attribute__((constructor)) static void note_time_of_loading(void)
{
    loaded_at_ns = tt_unix_time_ns();
}

int64_t ftimings_microseconds_since_epoch(void)
{
    return tt_unix_time_ns() / 1000;
}

double seconds(void)
{
    return (double)(tt_unix_time_ns() - loaded_at_ns) / 1e9;
}
