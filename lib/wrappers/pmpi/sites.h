/* The names of calls by where they were made: TICKTREE_SITES. */
#ifndef TT_PMPI_SITES_H
#define TT_PMPI_SITES_H

#include "record/node.h"

/* Its bytes last, and one text has one address. */
typedef struct tt_call_name {
    const char *bytes;
    size_t length;
} tt_call_name;

extern TT_HIDDEN _Atomic bool tt_sites_are_on;

/* Reads files at a site's first call. Without memory, it returns `call`. */
tt_call_name tt_name_with_site(tt_call_name call, const void *return_address);

#endif
