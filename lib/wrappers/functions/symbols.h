/* The symbol tables of the program and its libraries. symbols_libdw.c is the real file and symbols_null.c
 * the null one. */
#ifndef TT_WRAPPERS_FUNCTIONS_SYMBOLS_H
#define TT_WRAPPERS_FUNCTIONS_SYMBOLS_H

#include "base/arena.h"

typedef struct tt_symbol {
    uintptr_t address;
    const char *name;
    const char *file;  /* the source of a static function, if known; else null */
    bool has_namesake; /* another function of that program or library would get the same readable name */
} tt_symbol;

/* The function that starts at an address, or null. It lasts for ever. Thread-safe. */
const tt_symbol *tt_symbol_at(uintptr_t address);

#endif
