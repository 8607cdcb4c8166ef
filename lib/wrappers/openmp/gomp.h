/* How libgomp's entry points are wrapped.
 *
 * Each wrapper has libgomp's version of its name, but not as the default one. So the linker never takes it
 * for the definition, and links the runtime as it would without us; only the loader does. */
#ifndef TT_WRAPPERS_OPENMP_GOMP_H
#define TT_WRAPPERS_OPENMP_GOMP_H

#include "calls/teams.h"

typedef void (*tt_gomp_function)(void);

/* The runtime's own definition, as the code at `caller` would have found it. Never null. */
tt_gomp_function tt_gomp_find(const char *symbol, const char *version, const void *caller);

/* Begins a wrapper's definition. Inside it, GOMP_NEXT(name) is the runtime's function. */
#define GOMP_WRAPPER(result, name, version, parameters)                                                      \
    TT_SHARED result tt_##name parameters;                                                                   \
    __asm__(".symver tt_" #name ", " #name "@" version);                                                     \
    static _Atomic(tt_gomp_function) next_##name;                                                            \
    static const char version_of_##name[] = version;                                                         \
    result tt_##name parameters

#define GOMP_NEXT(name)                                                                                      \
    ((__typeof__(tt_##name) *)tt_gomp_next(&next_##name, #name, version_of_##name,                           \
                                           __builtin_return_address(0)))

TT_INLINE tt_gomp_function tt_gomp_next(_Atomic(tt_gomp_function) *known, const char *symbol,
                                        const char *version, const void *caller)
{
    if (TT_UNLIKELY(!TT_GET(*known))) {
        TT_SET(*known, tt_gomp_find(symbol, version, caller));
    }
    return TT_GET(*known);
}

/* LLVM's runtime has libgomp's entry points too. Where it reports through OMPT, the wrappers only pass on. */
extern TT_HIDDEN _Atomic bool tt_ompt_is_active;
extern TT_HIDDEN _Atomic bool tt_ompt_was_offered;

/* There the wrappers still tell OMPT which construct this is: its return address would be one of ours. */
extern TT_HIDDEN TT_THREAD_LOCAL const void *tt_gomp_body;

#endif
