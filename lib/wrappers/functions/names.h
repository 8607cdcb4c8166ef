/* Functions' names as their authors wrote them, and the list of those not to time. */
#ifndef TT_WRAPPERS_FUNCTIONS_NAMES_H
#define TT_WRAPPERS_FUNCTIONS_NAMES_H

#include "base/arena.h"

typedef struct tt_function_name {
    const char *text; /* the same on every rank */
    bool is_excluded;
} tt_function_name;

/* Thread-safe. It may take the dynamic linker's lock, so hold no other. */
tt_function_name tt_name_function(tt_arena *arena, const void *address);

/* Undoes what Fortran compilers and optimisers add: "__ocean_MOD_step" is "ocean::step", and both "step_"
 * and "step.3" are "step". */
const char *tt_source_name(tt_arena *arena, const char *symbol);

/* Whether a symbol is a piece or a special copy of a function, such as "step.cold". */
bool tt_is_compilers_clone(const char *symbol);

#endif
