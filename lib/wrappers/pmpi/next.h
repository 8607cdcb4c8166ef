/* Where a wrapper passes its call on: to the next definition of its own name. That is another tool's, if one
 * is loaded behind us, or else MPI's. It is looked up at the first call, so a name that this MPI lacks does
 * not stop a program from loading. */
#ifndef TT_PMPI_NEXT_H
#define TT_PMPI_NEXT_H

#include "record/node.h"

typedef void (*tt_function)(void);

/* In a statically linked MPI there is no next definition, and the wrapper needs the profiling name. */
#ifdef TT_WRAPPERS_ARE_STATIC
#define TT_LAST_RESORT(twin) ((tt_function)(twin))
#else
#define TT_LAST_RESORT(twin) NULL
#endif

/* Never null: a call that nothing defines ends the process, as it does without the wrappers. */
tt_function tt_find_next(const char *symbol, tt_function last_resort);

#define TT_QUOTED(symbol) #symbol

/* Begins the wrapper `symbol`, which may then call TT_NEXT(symbol). */
#define TT_FIND_NEXT(symbol, twin)                                                                           \
    static _Atomic(tt_function) next;                                                                        \
    if (TT_UNLIKELY(!TT_PEEK(next))) {                                                                       \
        TT_SET(next, tt_find_next(TT_QUOTED(symbol), TT_LAST_RESORT(twin)));                                 \
    }
#define TT_NEXT(symbol) ((__typeof__(symbol) *)TT_PEEK(next))

#endif
