#include "wrappers/symbols/source_names.h"

#include "base/out.h"

#include <ticktree/ticktree.h>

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

bool tt_is_external_fortran(const char *name)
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
    if (tt_is_external_fortran(name)) {
        name[strlen(name) - 1] = '\0';
    }
    return name;
}

const char *tt_readable_name(tt_arena *arena, const char *symbol)
{
    const char *name = tt_source_name(arena, symbol);
    int status = 0;
    char *readable = demangle && starts_with(name, "_Z") ? demangle(name, NULL, NULL, &status) : NULL;
    if (readable && strlen(readable) <= TICKTREE_MAX_NAME) {
        name = tt_copy_text(arena, readable);
    }
    free(readable);
    return name;
}
