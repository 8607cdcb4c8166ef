/* Functions' names as their authors wrote them. */
#ifndef TT_WRAPPERS_FUNCTIONS_NAMES_H
#define TT_WRAPPERS_FUNCTIONS_NAMES_H

#include "calls/functions.h"
#include "symbols/source_names.h"

/* Thread-safe. It may take the dynamic linker's lock, so hold no other. */
tt_function_name tt_name_function(tt_arena *arena, const void *address);

#endif
