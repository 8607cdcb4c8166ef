/* With call sites, an MPI call has a row for each, named "MPI_Send in halo (halo.f90:120)". */
#ifndef TT_PROFILE_SITES_H
#define TT_PROFILE_SITES_H

#include "base/compiler.h"

#include <string.h>

#define TT_BEFORE_SITE " in "

/* For the name of a region that is an MPI call. */
TT_INLINE size_t tt_length_without_site(const char *name)
{
    const char *site = strstr(name, TT_BEFORE_SITE);
    return site ? (size_t)(site - name) : strlen(name);
}

#endif
