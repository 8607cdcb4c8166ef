#include "dropin/kokkos/names.h"

#include "base/out.h"
#include "symbols/source_names.h"

#include <fnmatch.h>

/* One label may serve several of these. */
enum {
    REGION = 1,
    KERNEL,
    FENCE,
    COPY
};

static const char *or_unnamed(const char *label)
{
    return label && *label ? label : "(unnamed)";
}

/* Only what is marked by hand or launched is reported, so none of it is dropped for being tiny. */
static tt_function_name kept(const char *text)
{
    return (tt_function_name){.text = text, .is_never_dropped = true};
}

static tt_function_name name_region(tt_arena *arena, const void *label)
{
    (void)arena;
    return kept(label);
}

/* A short label can be a mangled type by chance, as "f" is float and "2d1" a class d1. */
static const char *readable_type(tt_arena *arena, const char *text)
{
    static const char preface[] = "typeinfo name for ";
    if (fnmatch("[NZ1-9]????*", text, 0) != 0 || strchr(text, '.')) {
        return text;
    }
    const char *readable = tt_readable_name(arena, tt_format(arena, "_ZTS%s", text));
    return strncmp(readable, preface, strlen(preface)) == 0 ? readable + strlen(preface) : text;
}

/* Without a label it comes as its functor's mangled type, and perhaps a slash and its tag's. */
static tt_function_name name_kernel(tt_arena *arena, const void *label)
{
    char *tag = tt_copy_text(arena, label);
    const char *mangled = strsep(&tag, "/");
    const char *functor = readable_type(arena, mangled);
    if (functor == mangled) {
        return kept(label);
    }
    return kept(tag ? tt_format(arena, "%s/%s", functor, readable_type(arena, tag)) : functor);
}

static tt_function_name name_fence(tt_arena *arena, const void *label)
{
    return kept(tt_format(arena, "fence [%s]", (const char *)label));
}

static tt_function_name name_copy(tt_arena *arena, const void *subject)
{
    const char *const *views = subject;
    return kept(tt_format(arena, "deep_copy [%s to %s]", views[0], views[1]));
}

TT_INLINE tt_function *labelled(const char *label, uint64_t kind, tt_function_namer namer)
{
    label = or_unnamed(label);
    return tt_function_for(tt_hash_text(label) + kind, namer, label);
}

tt_function *tt_kokkos_region(const char *label)
{
    return labelled(label, REGION, name_region);
}

tt_function *tt_kokkos_kernel(const char *label)
{
    return labelled(label, KERNEL, name_kernel);
}

tt_function *tt_kokkos_fence(const char *label)
{
    return labelled(label, FENCE, name_fence);
}

tt_function *tt_kokkos_copy(const char *source, const char *target)
{
    const char *const views[] = {or_unnamed(source), or_unnamed(target)};
    uint64_t key = tt_hash_pair(tt_hash_text(views[0]), tt_hash_text(views[1])) + COPY;
    return tt_function_for(key, name_copy, (const void *)views);
}
