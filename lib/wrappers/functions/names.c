#include "names.h"

#include "base/options.h"
#include "base/out.h"
#include "symbols.h"

#include <ticktree/ticktree.h>

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdlib.h>

/* Present if the program has a C++ runtime. */
extern char *demangle(const char *symbol, char *buffer, size_t *size, int *status) __asm__("__cxa_demangle")
    __attribute__((weak, visibility("default")));

static const char gfortran_joint[] = "_MOD_";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* From the first dot that a compiler added. A submodule's name, before the joint, has one too. */
static const char *suffix_of(const char *symbol)
{
    const char *joint = strstr(symbol, gfortran_joint);
    return strchrnul(joint ? joint : symbol, '.');
}

bool tt_is_compilers_clone(const char *symbol)
{
    static const char *const marks[] = {".cold", ".part", ".isra", ".constprop", ".localalias", "._omp_"};
    for (int i = 0; i < TT_COUNT_OF(marks); i++) {
        if (strstr(suffix_of(symbol), marks[i])) {
            return true;
        }
    }
    return false;
}

static bool is_external_fortran(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return name[length] == '\0' && length > 1 && name[0] != '_' && name[length - 1] == '_';
}

const char *tt_source_name(tt_arena *arena, const char *symbol)
{
    char *name = tt_copy_text(arena, symbol);
    name[suffix_of(symbol) - symbol] = '\0';
    const char *joint = starts_with(name, "__") ? strstr(name + 2, gfortran_joint) : NULL;
    if (joint) {
        return tt_format(arena, "%.*s::%s", (int)(joint - name - 2), name + 2,
                         joint + strlen(gfortran_joint));
    }
    if (is_external_fortran(name)) {
        name[strlen(name) - 1] = '\0';
    }
    return name;
}

static const char *demangled(tt_arena *arena, const char *name)
{
    int status = 0;
    char *readable = demangle && starts_with(name, "_Z") ? demangle(name, NULL, NULL, &status) : NULL;
    if (readable && strlen(readable) <= TICKTREE_MAX_NAME) {
        name = tt_copy_text(arena, readable);
    }
    free(readable);
    return name;
}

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
    const char *text = strchr(raw, '+') ? raw : demangled(arena, tt_source_name(arena, raw));
    bool is_excluded = matches(arena, tt_option_text(TT_OPTION_EXCLUDE), raw, text);
    if (symbol && symbol->has_namesake && symbol->file) {
        text = tt_format(arena, "%s (%s)", text, symbol->file);
    } else if (symbol && symbol->has_namesake && is_external_fortran(raw)) {
        text = raw; /* the Fortran binding of a C function */
    }
    return (tt_function_name){tt_format(arena, "%.*s", TICKTREE_MAX_NAME, text), is_excluded};
}
