/* Starts and stops by a Fortran name, with no copy of it and no call into the compiler's library. */
#include "dropin/dropin.h"

/* For the module alone, which declares them in ticktree_c_calls.f90. */
int tt_fortran_start(const char *name, size_t length);
int tt_fortran_stop(const char *name, size_t length);

/* Most names are literals, which one byte shows to need no trimming. */
TT_INLINE size_t name_length(const char *name, size_t length)
{
    return TT_LIKELY(length > 0 && name[length - 1] != ' ') ? length : tt_trimmed_length(name, length);
}

int tt_fortran_start(const char *name, size_t length)
{
    return ticktree_start_n(name, name_length(name, length));
}

int tt_fortran_stop(const char *name, size_t length)
{
    return ticktree_stop_n(name, name_length(name, length));
}
