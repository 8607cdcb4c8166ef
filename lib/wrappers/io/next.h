/* How a wrapper is declared, and where it passes its call on: to the next definition of a name, which is
 * another tool's or the C library's. */
#ifndef TT_IO_NEXT_H
#define TT_IO_NEXT_H

#include "calls/file_calls.h"

#include <stdarg.h>

typedef void (*tt_function)(void);

/* Null if nothing defines it. Leaves errno alone. */
tt_function tt_look_up_next(const char *symbol);

/* A call that nothing defines ends the process, as it does without the wrappers. */
tt_function tt_require_next(const char *symbol);

/* Begins a wrapper's definition. It goes by another name in C, since the library's headers make macros,
 * inline functions or aliases of the real ones, depending on the compiler's flags. */
#define TT_EXPORT(type, symbol, parameters)                                                                  \
    TT_SHARED type wrap_##symbol parameters __asm__(#symbol);                                                \
    type wrap_##symbol parameters

/* The same for a wrapper that uses TT_NEXT(symbol). A signal handler cannot look that up, so it is done at
 * load; or at the call, if that comes from an earlier constructor. */
#define TT_WRAPPER(type, symbol, parameters)                                                                 \
    static _Atomic(tt_function) next_##symbol;                                                               \
    __attribute__((constructor)) static void look_up_##symbol(void)                                          \
    {                                                                                                        \
        TT_SET(next_##symbol, tt_look_up_next(#symbol));                                                     \
    }                                                                                                        \
    TT_EXPORT(type, symbol, parameters)

/* A wrapper whose last named parameter is `format`, in terms of the one that takes a va_list. */
#define TT_VARIADIC(symbol, parameters, twin, ...)                                                           \
    TT_EXPORT(int, symbol, parameters)                                                                       \
    {                                                                                                        \
        va_list values;                                                                                      \
        va_start(values, format);                                                                            \
        int result = wrap_##twin(__VA_ARGS__, values);                                                       \
        va_end(values);                                                                                      \
        return result;                                                                                       \
    }

#define TT_NEXT(symbol) ((__typeof__(wrap_##symbol) *)tt_next(&next_##symbol, #symbol))

TT_INLINE tt_function tt_next(_Atomic(tt_function) *next, const char *symbol)
{
    if (TT_UNLIKELY(!TT_PEEK(*next))) {
        TT_SET(*next, tt_require_next(symbol));
    }
    return TT_PEEK(*next);
}

#endif
