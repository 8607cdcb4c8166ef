#include "symbols/source_names.h"

#include "base/text.h"

#include <ticktree/ticktree.h>

#include <dlfcn.h>
#include <stdlib.h>

static const char gfortran_joint[] = "_MOD_";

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

/* "ocean::step" from a name that is `prefix`, the module, `joint`, the routine; or null. */
static const char *module_procedure(tt_arena *arena, char *name, const char *prefix, const char *joint)
{
    char *module = tt_after_prefix(name, prefix) ? name + strlen(prefix) : NULL;
    char *end = module ? strstr(module, joint) : NULL;
    if (!end) {
        return NULL;
    }
    *end = '\0';
    return TT_JOIN(arena, module, "::", end + strlen(joint));
}

const char *tt_source_name(tt_arena *arena, const char *symbol)
{
    char *name = tt_copy_text(arena, symbol);
    name[suffix_of(symbol) - symbol] = '\0';
    const char *qualified = module_procedure(arena, name, "__", gfortran_joint);
    qualified = qualified ? qualified : module_procedure(arena, name, "_QM", "P"); /* Flang's */
    if (qualified) {
        return qualified;
    }
    if (tt_is_external_fortran(name)) {
        name[strlen(name) - 1] = '\0';
    }
    return name;
}

/* The result is the caller's to free; null without a C++ runtime. A plug-in, such as a Python module, may
 * have brought one that only it can see. */
static char *demangle(const char *symbol)
{
    void *runtime = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_NOLOAD);
    void *found = dlsym(runtime ? runtime : RTLD_DEFAULT, "__cxa_demangle");
    (void)dlerror(); /* or the program would find our error */
    char *(*demangler)(const char *, char *, size_t *, int *) = NULL;
    memcpy((void *)&demangler, (void *)&found, sizeof demangler);
    char *readable = demangler ? demangler(symbol, NULL, NULL, &(int){0}) : NULL;
    if (runtime) {
        dlclose(runtime);
    }
    return readable;
}

const char *tt_readable_name(tt_arena *arena, const char *symbol)
{
    const char *name = tt_source_name(arena, symbol);
    char *readable = tt_after_prefix(name, "_Z") ? demangle(name) : NULL;
    if (readable && strlen(readable) <= TICKTREE_MAX_NAME) {
        name = tt_copy_text(arena, readable);
    }
    free(readable);
    return name;
}

size_t tt_length_before_parameters(const char *name)
{
    const char *at = strrchr(name, ')');
    if (!at || strstr(at, "::")) {
        return strlen(name);
    }
    for (int depth = 0; at > name; at--) {
        depth += (*at == ')') - (*at == '(');
        if (depth == 0) {
            return (size_t)(at - name);
        }
    }
    return strlen(name);
}

const char *tt_name_without_parameters(tt_arena *arena, const char *symbol)
{
    char *name = tt_copy_text(arena, tt_readable_name(arena, symbol));
    name[tt_length_before_parameters(name)] = '\0';
    return name;
}
