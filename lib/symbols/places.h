/* Where a piece of this process's code came from. */
#ifndef TT_SYMBOLS_PLACES_H
#define TT_SYMBOLS_PLACES_H

#include "base/arena.h"

typedef struct tt_code_place {
    uintptr_t address;
    const char *path;    /* that opens the program or library; null for code that is in no file */
    const char *object;  /* its name without the folder; or empty */
    uintptr_t in_object; /* as addr2line takes it, so the same on every rank */
    const char *symbol;  /* or null */
    uintptr_t in_symbol;
    const char *inlined; /* the symbol of the function that was inlined here; or null */
    const char *file;    /* without its folder; null without debugging data */
    int line;
} tt_code_place;

/* Given rising addresses, fills in the objects and symbols. Async-signal-safe. */
void tt_find_symbols(tt_arena *arena, tt_code_place *places, int64_t count);

/* The same for code that the loader brought. It is quicker when called often, but not for a handler. */
TT_SHARED void tt_find_loaded_symbols(tt_arena *arena, tt_code_place *places, int64_t count);

/* After that, fills in the rest, with texts that last. Code from the system's headers, such as std::vector's,
 * counts as the line that uses it. Thread-safe. sources_libdw.c is the real file and sources_null.c the null
 * one. */
TT_SHARED void tt_find_sources(tt_code_place *places, int64_t count);

/* Both, for one address. It reads files, so remember the result. */
TT_SHARED tt_code_place tt_place_of_code(tt_arena *arena, const void *code);

#endif
