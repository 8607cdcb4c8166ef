/* Functions' names as their authors wrote them, and the list of those not to time. */
#ifndef TT_WRAPPERS_FUNCTIONS_NAMES_H
#define TT_WRAPPERS_FUNCTIONS_NAMES_H

#include "symbols/source_names.h"

typedef struct tt_function_name {
    const char *text; /* the same on every rank */
    bool is_excluded;
} tt_function_name;

/* Thread-safe. It may take the dynamic linker's lock, so hold no other. */
tt_function_name tt_name_function(tt_arena *arena, const void *address);

#endif
