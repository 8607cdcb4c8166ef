#include "names.h"

#include "base/out.h"
#include "calls/left_out.h"
#include "symbols.h"

#include <dlfcn.h>

/* For want of a symbol: the file and the offset in it, which addr2line takes. */
static const char *name_by_dynamic_linker(tt_arena *arena, const void *address)
{
    Dl_info found;
    if (!dladdr(address, &found)) {
        return tt_format(arena, "%p", address);
    }
    if (found.dli_sname && found.dli_saddr == address) {
        return found.dli_sname;
    }
    return tt_format(arena, "%s+0x%tx", basename(found.dli_fname),
                     (const char *)address - (const char *)found.dli_fbase);
}

tt_function_name tt_name_function(tt_arena *arena, const void *address)
{
    const tt_symbol *symbol = tt_symbol_at((uintptr_t)address);
    const char *raw = symbol ? symbol->name : name_by_dynamic_linker(arena, address);
    const char *text = strchr(raw, '+') ? raw : tt_readable_name(arena, raw);
    bool is_excluded = tt_is_excluded(arena, raw) || tt_is_excluded(arena, text);
    if (symbol && symbol->has_namesake && symbol->file) {
        text = tt_format(arena, "%s (%s)", text, symbol->file);
    } else if (symbol && symbol->has_namesake && tt_is_external_fortran(raw)) {
        text = raw; /* the Fortran binding of a C function */
    }
    return (tt_function_name){.text = text, .is_excluded = is_excluded};
}
