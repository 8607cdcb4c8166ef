/* Symbols as the functions' authors wrote them. */
#ifndef TT_SYMBOLS_SOURCE_NAMES_H
#define TT_SYMBOLS_SOURCE_NAMES_H

#include "base/arena.h"

/* Undoes what Fortran compilers and optimisers add: "__ocean_MOD_step" is "ocean::step", and both "step_"
 * and "step.3" are "step". Async-signal-safe. */
TT_SHARED const char *tt_source_name(tt_arena *arena, const char *symbol);

/* Whether a symbol is a piece or a special copy of a function, such as "step.cold". */
TT_SHARED bool tt_is_compilers_clone(const char *symbol);

/* As tt_source_name, and C++ names are demangled. */
TT_SHARED const char *tt_readable_name(tt_arena *arena, const char *symbol);

/* The same for a place that a line tells from its overloads. C++ parameters would swamp a table. */
TT_SHARED const char *tt_name_without_parameters(tt_arena *arena, const char *symbol);

/* Of a readable name; all of it if it has none, as in "(anonymous namespace)::Fill". */
size_t tt_length_before_parameters(const char *name);

/* Whether it is spelled as a Fortran routine outside any module is. */
TT_SHARED bool tt_is_external_fortran(const char *name);

#endif
