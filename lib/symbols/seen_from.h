/* For wrappers. A plug-in, such as a Python module, may bring libraries that RTLD_NEXT does not search. */
#ifndef TT_SYMBOLS_SEEN_FROM_H
#define TT_SYMBOLS_SEEN_FROM_H

#include "base/compiler.h"

#include <dlfcn.h>

/* Searches the library that holds `address`, and those that it needs. The library then stays loaded. */
TT_INLINE void *tt_symbol_seen_from(const void *address, const char *symbol)
{
    Dl_info place;
    void *library = dladdr(address, &place) ? dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    return library ? dlsym(library, symbol) : NULL;
}

#endif
