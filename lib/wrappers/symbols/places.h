/* Where a piece of code came from. places_libdw.c is the real file and places_null.c the null one. */
#ifndef TT_WRAPPERS_SYMBOLS_PLACES_H
#define TT_WRAPPERS_SYMBOLS_PLACES_H

#include "base/arena.h"

#include <dlfcn.h>
#include <string.h>

typedef struct tt_code_place {
    const char *object; /* the program or library, without its folder */
    uintptr_t in_object;
    const char *symbol; /* or null */
    uintptr_t in_symbol;
    const char *file; /* without its folder; null without debugging data */
    int line;
} tt_code_place;

/* Reads files, so remember the result. Thread-safe. */
tt_code_place tt_place_of_code(tt_arena *arena, const void *code);

/* What the dynamic linker knows, which is only the exported names. */
TT_INLINE tt_code_place tt_exported_place_of_code(const void *code)
{
    Dl_info found = {0};
    bool is_known = dladdr(code, &found) && found.dli_fname;
    return (tt_code_place){is_known ? basename(found.dli_fname) : "",
                           (uintptr_t)code - (uintptr_t)found.dli_fbase,
                           found.dli_sname,
                           (uintptr_t)code - (uintptr_t)found.dli_saddr,
                           NULL,
                           0};
}

#endif
