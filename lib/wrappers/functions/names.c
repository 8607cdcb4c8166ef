#include "names.h"

#include "base/options.h"
#include "base/out.h"
#include "symbols.h"

#include <ticktree/ticktree.h>

#include <dlfcn.h>
#include <fnmatch.h>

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

/* "ocean::step(int)" is also known as "ocean::step" and as "step". */
static bool matches(tt_arena *arena, const char *patterns, const char *symbol, const char *readable)
{
    static const char separators[] = ",; \t\r\n";
    char *qualified = tt_copy_text(arena, readable);
    char *arguments = strrchr(qualified, '(');
    if (arguments) {
        *arguments = '\0';
    }
    const char *colon = strrchr(qualified, ':');
    const char *const spellings[] = {symbol, readable, qualified, colon ? colon + 1 : qualified};

    char *rest = tt_copy_text(arena, patterns);
    for (const char *pattern = strsep(&rest, separators); pattern; pattern = strsep(&rest, separators)) {
        for (int i = 0; *pattern && i < TT_COUNT_OF(spellings); i++) {
            if (fnmatch(pattern, spellings[i], FNM_CASEFOLD) == 0) {
                return true;
            }
        }
    }
    return false;
}

tt_function_name tt_name_function(tt_arena *arena, const void *address)
{
    const tt_symbol *symbol = tt_symbol_at((uintptr_t)address);
    const char *raw = symbol ? symbol->name : name_by_dynamic_linker(arena, address);
    const char *text = strchr(raw, '+') ? raw : tt_readable_name(arena, raw);
    bool is_excluded = matches(arena, tt_option_text(TT_OPTION_EXCLUDE), raw, text);
    if (symbol && symbol->has_namesake && symbol->file) {
        text = tt_format(arena, "%s (%s)", text, symbol->file);
    } else if (symbol && symbol->has_namesake && tt_is_external_fortran(raw)) {
        text = raw; /* the Fortran binding of a C function */
    }
    return (tt_function_name){tt_format(arena, "%.*s", TICKTREE_MAX_NAME, text), is_excluded};
}
