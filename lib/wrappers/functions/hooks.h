#ifndef TT_WRAPPERS_FUNCTIONS_HOOKS_H
#define TT_WRAPPERS_FUNCTIONS_HOOKS_H

#include <stdint.h>

/* The calling thread is about to go on with this stack pointer: the functions below it end now. */
void tt_functions_unwind_to(uintptr_t stack_pointer);

#endif
